"""The tiles on the board that a step speaks of."""

from collections.abc import Iterable, Iterator, Sequence

from games.engine.deduction import reasons
from games.engine.deduction.facts import POSITIONS, Cell, Claim
from games.engine.deduction.knowledge import Among, Statement
from games.engine.deduction.steps import Deduction
from games.engine.rules import Row


def named_by(step: Deduction, rows: Sequence[Row]) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """The tiles of its conclusion, and the other tiles of its reason."""
    concluded = set(_of(step.statements, step.rows, rows))
    cited = {*_of(step.given, step.rows, rows), *_argued(step, rows)}
    return tuple(sorted(concluded)), tuple(sorted(cited - concluded))


def showing(claim: Claim, read: Sequence[int], rows: Sequence[Row]) -> list[Cell]:
    """The letter's tiles in the rows being read, or else in the last row that has it.

    A tile in the claim's own place is preferred to one elsewhere.
    """
    every = [
        Cell(number, at)
        for number, row in enumerate(rows, 1)
        for at in POSITIONS
        if row.word[at] == claim.letter
    ]
    near = [tile for tile in every if tile.row in read]
    placed = [tile for tile in near or every if tile.position == claim.position] or near or every
    return placed if near else [tile for tile in placed if tile.row == placed[-1].row]


def _of(about: Iterable[Statement], read: Sequence[int], rows: Sequence[Row]) -> Iterator[Cell]:
    for each in about:
        for claim in each.claims if isinstance(each, Among) else [Claim(*each[1:])]:
            yield from showing(claim, read, rows)


def _argued(step: Deduction, rows: Sequence[Row]) -> Iterable[Cell]:
    """What the argument names besides its premises."""
    read = [Cell(number, at) for number in step.rows for at in POSITIONS]
    match reason := step.reason:
        case reasons.OneLetterChanged(position=position):
            return (tile for tile in read if tile.position == position)
        case reasons.PlacesChanged(positions=positions) if len(positions) < len(POSITIONS):
            return (tile for tile in read if tile.position in positions)
        case reasons.LettersSwapped(dropped=dropped, added=added):
            return (
                tile for tile in read if rows[tile.row - 1].word[tile.position] in dropped + added
            )
        case reasons.FiveBetweenThem(shared=shared):
            return (tile for tile in read if rows[tile.row - 1].word[tile.position] in shared)
        case reasons.Supposing():
            forced = (fact for each in reason.steps for fact in each.forced)
            return _of([reason.supposed, *forced], step.rows, rows)
        case reasons.OthersRuledOut() | reasons.OnlyGreensLeft() | reasons.TooFewOthers():
            return read  # Each of its letters is named, as ruled out or as left.
    return ()
