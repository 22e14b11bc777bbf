"""A finished game as its player could have seen it: what each row proved, and which were mistakes.

A guess is a mistake only if the rows before it showed that, by steps that a person can take. Being
worse than the solver's choice is none.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from games.engine.deduction.facts import Fact, FactKind, letter_claims, place_claims
from games.engine.deduction.knowledge import Among, Knowledge, shown_by_colours
from games.engine.deduction.steps import Deduction, Reasoner
from games.engine.probing import looks_like_a_try
from games.engine.review import gamble
from games.engine.rules import Row
from games.engine.solver import Comparison, Options, Solver

GOOD_AS_A_TEST = 0.85
"""A guess with this share of the best progress is no mistake, whatever it looks like."""
_QUIET = (FactKind.NOT_AT, FactKind.ONCE)


class Mistake(NamedTuple):
    kind: Literal["contradiction", "missed-fact", "idle", "gamble"]
    misfits: Sequence[int] = ()
    """The rows that a try at the word contradicts."""
    missed: Deduction | None = None
    """The step that it went against, cut to the facts in question."""
    safer: Comparison | None = None


class Moment(NamedTuple):
    """A row, and what could be known around it."""

    before: Knowledge
    after: Knowledge
    steps: list[Deduction]
    """The notable steps that it made possible."""
    mistake: Mistake | None

    @property
    def proved(self) -> list[Fact]:
        """The new certainties, with those that Secret Word's colours show."""
        reasoned = {fact for step in self.steps for fact in step.notable}
        newly_in = set(self.after.unplaced) - set(self.before.found)
        return [
            fact
            for fact in self.after.certain
            if fact in reasoned
            or (fact.kind is FactKind.NOT_AT and fact.letter in newly_in)
            or (fact.kind not in _QUIET and self.before.unsettled(fact.claims()))
        ]

    @property
    def narrowed(self) -> Among | None:
        """The narrowest new choice between letters that it left open."""
        fresh = (
            among
            for among in self.after.amongs
            if among not in self.before.statements
            and among.claims[0].position is None
            and self.after.leaves_open(among)
        )
        return min(fresh, key=lambda among: len(among.claims), default=None)


class Hindsight:
    def __init__(
        self, solver: Solver, rows: Sequence[Row], shares: Sequence[float], options: Options
    ) -> None:
        """`shares` are those of `skill.Judge.choices`."""
        self._solver, self._options = solver, options
        self._reasoner = Reasoner([], Knowledge(alphabet=solver.alphabet, no_repeats=options.easy))
        self.moments: list[Moment] = []
        for number, (row, share) in enumerate(zip(rows, shares, strict=True)):
            before = self._reasoner.knowledge.copy()
            mistake = self._mistake(rows[:number], row.word, share, before)
            self._reasoner.add(row)
            self._reasoner.knowledge.learn(shown_by_colours([row]))
            steps = list(self._reasoner.steps())
            self.moments.append(Moment(before, self._reasoner.knowledge.copy(), steps, mistake))

    def way_to(self, facts: Sequence[Fact]) -> list[Deduction]:
        """The steps that prove those facts, and no others."""
        goals = [step for step in self._reasoner.taken if set(step.notable) & set(facts)]
        return self._reasoner.leading_to(goals)

    def _mistake(
        self, earlier: Sequence[Row], word: str, share: float, known: Knowledge
    ) -> Mistake | None:
        rules = self._solver.rules
        misfits = rules.misfits(word, earlier)
        is_last = len(earlier) + 1 == rules.max_guesses
        if misfits and (is_last or (looks_like_a_try(word, known) and share < GOOD_AS_A_TEST)):
            return self._bad_try(word, misfits)
        if misfits and not known.unsettled((*letter_claims(word), *place_claims(word))):
            return Mistake("idle")
        if safer := gamble(self._solver, earlier, word, self._options):
            return Mistake("gamble", safer=safer)
        return None

    def _bad_try(self, word: str, misfits: list[int]) -> Mistake:
        """It missed a fact if that took some reasoning. One row's plain word is a contradiction."""
        against = [
            replace(step, facts=broken)
            for step in self._reasoner.taken
            if (broken := tuple(fact for fact in step.notable if not fact.holds(word)))
        ]
        step = min(against, key=Deduction.effort, default=None)
        took_reasoning = step and (step.given or len(step.rows) > 1)
        return Mistake("missed-fact" if took_reasoning else "contradiction", misfits, step)
