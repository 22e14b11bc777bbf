"""A finished game as its player could have seen it: what each row proved, and how."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.alphabets import Alphabet
from games.engine.deduction.facts import Claim, Fact, FactKind
from games.engine.deduction.knowledge import Among, Knowledge, shown_by_colours
from games.engine.deduction.steps import Deduction, Reasoner, merged
from games.engine.rules import GREEN, GREY, YELLOW, Row

UNKNOWN = "."
"""A tile's colour, while it is not proved."""
_QUIET = (FactKind.NOT_AT, FactKind.ONCE)


class Moment(NamedTuple):
    """A row, and what could be known around it."""

    before: Knowledge
    after: Knowledge
    steps: list[Deduction]
    """All the steps that it made possible, notable or not."""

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
            and all(claim.position is None and claim.copies == 1 for claim in among.claims)
            and self.after.leaves_open(among)
        )
        return min(fresh, key=lambda among: len(among.claims), default=None)


class Hindsight:
    def __init__(
        self, secret: str, rows: Sequence[Row], alphabet: Alphabet, *, no_repeats: bool
    ) -> None:
        """The winning row is taken to prove nothing, since it leaves nothing to reason about."""
        self.rows = rows
        self.moments: list[Moment] = []
        self._reasoner = reasoner = Reasoner(
            [], Knowledge(alphabet=alphabet, no_repeats=no_repeats)
        )
        before = reasoner.knowledge.copy()
        for row in rows:
            taken = len(reasoner.taken)
            if row.word != secret:
                reasoner.add(row)
                reasoner.knowledge.learn(shown_by_colours([row]))
                reasoner.finish()
            after = reasoner.knowledge.copy()
            self.moments.append(Moment(before, after, reasoner.taken[taken:]))
            before = after

    def told(self) -> Iterator[list[Deduction]]:
        """For each row, its notable steps, after any untold step that they need."""
        seen: set[object] = set()
        for moment in self.moments:
            way = self._reasoner.leading_to([step for step in moment.steps if step.notable])
            fresh = [step for step in way if (step.reason, step.among, step.notable) not in seen]
            seen |= {(step.reason, step.among, step.notable) for step in fresh}
            yield merged(fresh)


def proved_colours(word: str, known: Knowledge) -> str:
    """For each tile, the colour that is certain, or UNKNOWN."""
    return "".join(_proved_colour(word, place, known) for place in range(len(word)))


def _proved_colour(word: str, place: int, known: Knowledge) -> str:
    letter, here = word[place], Claim(word[place], place)
    if known.giving(here):
        return GREEN
    if not known.giving(here.denied()):
        return UNKNOWN
    # A tile is yellow if the secret has a copy for it, each earlier tile and each later green.
    later = [Claim(letter, at) for at in range(place + 1, len(word)) if word[at] == letter]
    least = word[: place + 1].count(letter) + sum(bool(known.giving(each)) for each in later)
    if known.giving(Claim(letter, copies=least + len(known.unsettled(later)))):
        return YELLOW
    return GREY if known.giving(Claim(letter, copies=least, true=False)) else UNKNOWN
