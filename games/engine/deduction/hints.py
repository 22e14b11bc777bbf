"""Choose the fact to tell a player next."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction import reasons
from games.engine.deduction.dictionary import Answers
from games.engine.deduction.explain import Explanation, most_useful, simplest
from games.engine.deduction.facts import POSITIONS, Cell, Fact, FactKind, common_facts, follows_from
from games.engine.deduction.logic import Logic, RowSet, row_numbers, row_sets
from games.engine.deduction.notes import Colouring, Notes
from games.engine.rules import Counts, Row


@dataclass(frozen=True)
class Hint:
    facts: tuple[Fact, ...]
    """All that the reason proves at once, the most useful first."""
    reason: reasons.Reason
    rows: tuple[int, ...]
    """The rows that prove the facts. No fewer rows prove any one of them."""
    tiles: tuple[Cell, ...]
    """The tiles in those rows to highlight."""
    corrects: tuple[Cell, ...]
    """The tiles, in any row, whose notes the facts contradict."""

    @property
    def by_logic(self) -> bool:
        """True if the facts hold for any five letters, False if they rest on the dictionary."""
        return not isinstance(self.reason, reasons.EveryCandidate)


def next_fact(
    rows: Sequence[Row],
    notes: Notes,
    candidates: Sequence[str],
    *,
    answers: Sequence[str] = (),
    told: Collection[Fact] | None = None,
    alphabet: Alphabet = A_TO_Z,
) -> Hint | None:
    """The most useful thing that `rows` prove and the board does not show, if there is one.

    Logic comes before the dictionary; within each, a fact that corrects a note comes first, then
    the fewest rows, then the simplest reason. Rows that contradict each other give None.

    `answers` is the list that the candidates came from. Without it, a fact that rests on the
    dictionary cites every row. `told` holds the facts of earlier hints, which are not repeated
    unless a note contradicts them. Without it, Word Code gets only facts that a note can record,
    since any other would come back for ever.
    """
    logic, board = Logic(rows, alphabet=alphabet), Colouring(rows, notes)
    example = logic.example(logic.all_rows)
    if not rows or not example:
        return None
    true = common_facts(candidates or [example], rows)
    seen = board.shown().union(told or ()).intersection(true)
    wrong = [fact for fact in true if board.against(fact)] if notes else []
    unseen = [fact for fact in true if fact not in seen and not follows_from(fact, seen)]
    if told is None and isinstance(rows[0].clue, Counts):
        unseen = [fact for fact in unseen if board.tiles_about(fact)]
    for facts in (wrong, unseen):
        if proofs := _smallest_proofs(logic, facts, logic.proves):
            return _hint(simplest(logic, proofs, seen), board)
    if not candidates:
        return None
    dictionary = Answers(answers, rows)
    if answers:
        # On the easy level no letter repeats, so "exactly once" is no news.
        unseen = [f for f in unseen if f.kind is not FactKind.ONCE or dictionary.repeat(f.letter)]
    if facts := wrong or unseen:
        proofs = _smallest_proofs(logic, facts, dictionary.proves) if answers else {}
        return _hint(_by_dictionary(proofs or {logic.all_rows: facts}), board)
    return None


def _smallest_proofs(
    logic: Logic, facts: Sequence[Fact], proves: Callable[[RowSet, Fact], bool]
) -> dict[RowSet, list[Fact]]:
    """The smallest choices of rows that prove any of `facts`, each with those that it proves."""
    facts = [fact for fact in facts if proves(logic.all_rows, fact)]
    for size in range(1, len(logic.rows) + 1) if facts else ():
        proofs = {
            rows: proved
            for rows in row_sets(len(logic.rows), size)
            if (proved := [fact for fact in facts if proves(rows, fact)])
        }
        if proofs:
            return proofs
    return {}


def _by_dictionary(proofs: dict[RowSet, list[Fact]]) -> Explanation:
    reason = reasons.EveryCandidate()
    ways = (Explanation(rows, most_useful(facts), reason) for rows, facts in proofs.items())
    return min(ways, key=Explanation.effort)


def _hint(explanation: Explanation, board: Colouring) -> Hint:
    _, facts, reason = explanation
    rows = row_numbers(explanation.rows)
    tiles = {tile for fact in facts for tile in board.tiles_about(fact) if tile.row in rows}
    if isinstance(reason, reasons.OneLetterChanged):
        tiles |= {Cell(row, reason.position) for row in (reason.first, reason.second)}
    if not tiles:
        letters = [Fact(fact.kind, fact.letter) for fact in facts]
        tiles = {tile for fact in letters for tile in board.tiles_about(fact) if tile.row in rows}
    tiles = tiles or {Cell(row, position) for row in rows for position in POSITIONS}
    corrects = {tile for fact in facts for tile in board.against(fact)}
    return Hint(facts, reason, rows, tuple(sorted(tiles)), tuple(sorted(corrects)))
