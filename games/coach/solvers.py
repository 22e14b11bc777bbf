"""The solver for an edition."""

from games.dictionaries import editions, memory, pruning
from games.engine.rules import RULES, WORD_CODE, Rules
from games.engine.solver import Solver


def for_edition(rules: Rules, digest: str) -> Solver:
    """The shared solver for a game's own edition."""
    return _build(digest)[rules]


def for_language(rules: Rules, language: str) -> Solver:
    """The shared solver for a language's dictionary as it stands now."""
    return for_edition(rules, editions.current(language).digest)


@memory.per_edition(lambda solvers: solvers[WORD_CODE].footprint())
def _build(digest: str) -> dict[Rules, Solver]:
    lexicon = editions.load(digest)
    solver = Solver(
        WORD_CODE,
        lexicon.answers,
        lexicon.suggestible,
        pruning.openers_folder(),
        alphabet=lexicon.alphabet,
        label=digest,
        everyday=lexicon.everyday,
    )
    return {rules: solver.for_game(rules) for rules in RULES.values()}
