"""The three steps of a hint."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import ngettext

from games.coach import facts, reasons, showing
from games.coach.positions import Position
from games.engine import deduction
from games.engine.deduction import Tile


@dataclass(frozen=True, kw_only=True)
class Step:
    name: ClassVar[str]
    telling: Sequence[str] = ()
    """The facts that this step tells, for `play.take_hint` to remember."""


@dataclass(frozen=True)
class FactStep(Step):
    name = "fact"
    facts: list[str]
    reasons: list[str]
    by_logic: bool
    rows: tuple[int, ...]
    tiles: tuple[Tile, ...]
    wrong_notes: tuple[Tile, ...]
    correction: str


@dataclass(frozen=True)
class NoFactStep(Step):
    name = "fact"
    told: list[str]


@dataclass(frozen=True)
class CountStep(Step):
    name = "count"
    candidates: int
    answers: int


@dataclass(frozen=True)
class GuessStep(Step):
    name = "guess"
    advice: showing.Advice


def fact(position: Position) -> FactStep | NoFactStep:
    hint = deduction.next_fact(
        position.rows,
        position.notes,
        _candidates(position),
        answers=position.answers,
        told=position.told,
    )
    if hint is None:
        return NoFactStep(facts.sentences(deduction.without_redundant(position.told)))
    return FactStep(
        facts=facts.sentences(hint.facts),
        reasons=reasons.explain(hint),
        by_logic=hint.by_logic,
        rows=hint.rows,
        tiles=hint.tiles,
        wrong_notes=hint.corrects,
        correction=_correction(hint.corrects),
        telling=[facts.stored(each) for each in hint.facts],
    )


def count(position: Position) -> CountStep:
    return CountStep(len(_candidates(position)), len(position.answers))


def guess(position: Position) -> GuessStep:
    [best] = position.solver.suggest(position.rows, position.options(), count=1)
    return GuessStep(showing.advice(best, position.lexicon))


def first(position: Position) -> FactStep | CountStep:
    """The least help that is any help: a player gives up their record for it."""
    step = fact(position)
    return step if isinstance(step, FactStep) else count(position)


STEPS: dict[str, Callable[[Position], Step]] = {
    "first": first,
    "fact": fact,
    "count": count,
    "guess": guess,
}


def _candidates(position: Position) -> tuple[str, ...]:
    return position.solver.candidates(position.rows, position.options()).words


def _correction(tiles: Sequence[Tile]) -> str:
    rows = sorted({tile.row for tile in tiles})
    if not rows:
        return ""
    return ngettext(
        "Your notes in row %(rows)s say otherwise. Correct them, then ask again.",
        "Your notes in rows %(rows)s say otherwise. Correct them, then ask again.",
        len(rows),
    ) % {"rows": facts.listed(rows)}
