"""The three steps of a hint."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import ngettext

from games.coach import facts, reasons, showing
from games.coach.positions import GameSoFar
from games.engine import deduction
from games.engine.deduction import Cell


@dataclass(frozen=True, kw_only=True)
class HintStep:
    name: ClassVar[str]
    telling: Sequence[str] = ()
    """The facts that this step tells, for `play.take_hint` to remember."""


@dataclass(frozen=True)
class FactStep(HintStep):
    name = "fact"
    facts: list[str]
    reasons: list[str]
    by_logic: bool
    rows: tuple[int, ...]
    tiles: tuple[Cell, ...]
    wrong_notes: tuple[Cell, ...]
    correction: str


@dataclass(frozen=True)
class NoFactStep(HintStep):
    name = "fact"
    told: list[str]


@dataclass(frozen=True)
class CountStep(HintStep):
    name = "count"
    candidates: int
    answers: int


@dataclass(frozen=True)
class GuessStep(HintStep):
    name = "guess"
    advice: showing.Advice


def fact(position: GameSoFar) -> FactStep | NoFactStep:
    hint = deduction.next_fact(
        position.rows,
        position.notes,
        _candidates(position),
        answers=position.answers,
        told=position.told,
        alphabet=position.alphabet,
    )
    if hint is None:
        return NoFactStep(
            facts.sentences(deduction.without_redundant(position.told), position.alphabet)
        )
    return FactStep(
        facts=facts.sentences(hint.facts, position.alphabet),
        reasons=reasons.explain(hint, position.alphabet),
        by_logic=hint.by_logic,
        rows=hint.rows,
        tiles=hint.tiles,
        wrong_notes=hint.corrects,
        correction=_correction(hint.corrects),
        telling=[facts.stored(each) for each in hint.facts],
    )


def count(position: GameSoFar) -> CountStep:
    return CountStep(len(_candidates(position)), len(position.answers))


def guess(position: GameSoFar) -> GuessStep:
    [best] = position.solver.suggest(position.rows, position.options(), count=1)
    return GuessStep(showing.advice(best, position.lexicon))


def first(position: GameSoFar) -> FactStep | CountStep:
    """The least help that is any help: a player gives up their record for it."""
    step = fact(position)
    return step if isinstance(step, FactStep) else count(position)


STEPS: dict[str, Callable[[GameSoFar], HintStep]] = {
    "first": first,
    "fact": fact,
    "count": count,
    "guess": guess,
}


def _candidates(position: GameSoFar) -> tuple[str, ...]:
    return position.solver.candidates(position.rows, position.options()).words


def _correction(tiles: Sequence[Cell]) -> str:
    rows = sorted({tile.row for tile in tiles})
    if not rows:
        return ""
    return ngettext(
        "Your notes in row %(rows)s say otherwise. Correct them, then ask again.",
        "Your notes in rows %(rows)s say otherwise. Correct them, then ask again.",
        len(rows),
    ) % {"rows": facts.listed(rows)}
