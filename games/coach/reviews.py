"""The review of a finished game, ready for its page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach import (
    chart,
    claims,
    course,
    facts,
    figures,
    mistake_names,
    mistakes,
    noted,
    positions,
    probes,
    reasons,
    showing,
    skill,
)
from games.coach.claims import Sentence, join
from games.coach.positions import GameSoFar
from games.coach.sentences import say
from games.display import board
from games.engine import probing
from games.engine.deduction import Fact, FactKind, without_redundant
from games.engine.deduction.facts import joined
from games.engine.deduction.knowledge import Knowledge
from games.engine.hindsight import Hindsight, Moment
from games.engine.rules import Row
from games.engine.skill import Choice
from games.engine.topics import Topic
from games.engine.word_sets import WordSets
from games.models import Game
from games.play import practising

# What a new fact is worth, in choosing the row that taught the most.
_WORTH = {FactKind.AT: 6, FactKind.ELSEWHERE: 4, FactKind.PRESENT: 4, FactKind.TWICE: 4}


@dataclass(frozen=True)
class Turn:
    """One of the player's rows."""

    line: board.Line
    won: bool
    before: int
    left: showing.Listing
    asked: Sentence
    proved: list[Sentence]
    worth: int
    mistake: str
    """Its kind, or ""."""
    blame: list[Sentence]
    lesson: course.Entry | None
    """The one for its mistake."""
    figures: figures.Figures | None
    is_given: bool = False
    """It was on the board when a practice game began."""

    @property
    def headline(self) -> str:
        if self.is_given:
            return _("From your earlier game")
        if self.mistake:
            return mistake_names.of(self.mistake)
        if self.won:
            return _("Found")
        if self.proved:
            return self.proved[0]
        if self.left.total == 1 < self.before:
            return _("It left only one answer.")
        return _("It narrowed the field.") if self.left.total < self.before else _("Nothing new.")


class WayStep(NamedTuple):
    facts: Sentence
    reason: Sentence


class Rival(NamedTuple):
    spelling: str
    row: int
    """The first whose clue it would not give."""


@dataclass(frozen=True)
class Way:
    """How to get to the word from the row after which it was the only answer left."""

    row: int
    steps: list[WayStep]
    known: Sentence
    agreeing: int
    """The answers that agree with `known`, the secret among them."""
    rivals: list[Rival]
    """The others, if they are few."""
    test: board.Line | None
    test_asks: Sentence


@dataclass(frozen=True)
class Report:
    secret: board.Line
    skill: skill.Skill | None
    turns: list[Turn]
    way: Way | None
    notes: int
    wrong_notes: list[noted.NotedRow]
    solver_rows: list[figures.SolverRow]
    """Empty without the solver."""
    chart: chart.Chart
    last_open_row: int
    """Practice can go on from this row, and from those above it."""

    @property
    def own_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if not turn.is_given]

    @property
    def mistakes(self) -> int:
        return sum(bool(turn.mistake) for turn in self.turns)

    @property
    def turning_point(self) -> Turn | None:
        """The first mistake; or the row after which the word was there to find; or the best."""
        if first := next((turn for turn in self.turns if turn.mistake), None):
            return first
        if self.way and not self.turns[-1].won:
            return self.turns[self.way.row - 1]
        return max(self.own_turns, key=lambda t: (t.worth, t.before / t.left.total), default=None)


def of(game: Game, *, with_solver: bool = True) -> Report:
    if not game.is_over:
        raise ValueError("A review would give away the secret of a game under way.")
    played, secret = positions.of(game), game.secret
    sets, choices = skill.judge(game).sets, skill.choices(game)
    hindsight, given = _hindsight(played, secret, choices), practising.given_rows(game)
    view = figures.of(played, secret) if with_solver else figures.SolversView([], [])
    turns = [
        _turn(played, secret, number, sets, choice, hindsight, view)
        for number, choice in enumerate(choices, 1)
    ]
    turns[:given] = map(_as_given, turns[:given])
    start = len(sets.words)
    solver_left = [start, *(row.left for row in view.path)] if with_solver else []
    return Report(
        secret=showing.found(secret, played.lexicon),
        skill=skill.from_choices(game, choices[given:]) if choices[given:] else None,
        turns=turns,
        way=_way(played, secret, turns, sets, hindsight),
        notes=len(played.notes),
        wrong_notes=noted.wrong_rows(played, secret),
        solver_rows=view.path,
        chart=chart.of([start, *(turn.left.total for turn in turns)], solver_left),
        last_open_row=practising.last_open_row(game),
    )


def mistakes_in(game: Game, choices: Sequence[Choice]) -> list[tuple[str, Topic]]:
    """The kind and the lesson of each mistake, without the rest of a review."""
    played = positions.of(game)
    return [
        (mistake.kind, mistakes.lesson(mistake, played.rows[number].word, played.rows))
        for number, moment in enumerate(_hindsight(played, game.secret, choices).moments)
        if (mistake := moment.mistake)
    ]


def _hindsight(played: GameSoFar, secret: str, choices: Sequence[Choice]) -> Hindsight:
    # The winning row proves everything, and is left out.
    misses = [row for row in played.rows if row.word != secret]
    shares = [choice.share for choice in choices[: len(misses)]]
    return Hindsight(played.solver, misses, shares, replace(played.options(), extra=secret))


def _as_given(turn: Turn) -> Turn:
    """The review of the earlier game has judged it."""
    return replace(turn, is_given=True, mistake="", blame=[], lesson=None, figures=None)


def _turn(
    game: GameSoFar,
    secret: str,
    number: int,
    sets: WordSets,
    choice: Choice,
    hindsight: Hindsight,
    view: figures.SolversView,
) -> Turn:
    word, earlier = game.rows[number - 1].word, game.rows[: number - 1]
    moment = None if word == secret else hindsight.moments[number - 1]
    proved = _proved(moment, game.rows[:number]) if moment else ()
    narrowed = [moment.narrowed] if moment and moment.narrowed else []
    mistake = moment.mistake if moment else None
    size = choice.before.bit_count()
    asked = probes.asks(word, earlier, moment.before) if moment else Sentence()
    if moment and size > 2 and len(sets.split(game.rules, word, choice.before)) == size:
        told_apart = _("Each of the %(number)s words left would give it a different clue.")
        apart = say(told_apart, claims.TellsApart(word, size), alphabet=game.alphabet)
        asked = join([asked, apart])
    blame = []
    if moment and mistake:
        blame = list(mistakes.explain(mistake, word, earlier, moment.before, game.lexicon))
    line = showing.true_line(game.rules, secret, word, game.lexicon)
    return Turn(
        line=replace(line, number=number),
        won=word == secret,
        before=size,
        left=showing.if_few(game.alphabet.in_order(sets.members(choice.after)), game.lexicon),
        asked=asked,
        proved=facts.sentences(proved, game.alphabet) + facts.sentences(narrowed, game.alphabet),
        worth=sum(_WORTH.get(fact.kind, 1) for fact in proved),
        mistake=mistake.kind if mistake else "",
        blame=blame,
        lesson=course.entry(mistakes.lesson(mistake, word, earlier)) if mistake else None,
        figures=view.figures[number - 1] if view.figures else None,
    )


def _proved(moment: Moment, rows: Sequence[Row]) -> tuple[Fact, ...]:
    """A long list of letters that were never played would bury the rest."""
    played = "".join(row.word for row in rows)
    new = joined([fact for fact in moment.proved if fact.letter in played])
    return without_redundant(
        new, (f for f in moment.before.certain if f.kind is not FactKind.NOT_AT)
    )


def _way(
    game: GameSoFar, secret: str, turns: list[Turn], sets: WordSets, hindsight: Hindsight
) -> Way | None:
    """None if the word was never the only answer left, or was played as soon as it was."""
    row = next((turn.line.number for turn in turns if turn.left.total == 1), 0)
    if not row or any(turn.won for turn in turns[row - 1 : row + 1]):
        return None
    rows, knowledge, alphabet = game.rows[:row], hindsight.moments[row - 1].after, game.alphabet
    known = without_redundant(
        joined([f for moment in hindsight.moments[:row] for f in moment.proved])
    )
    agreeing = sets.members(probing.fitting(sets, Knowledge(known, alphabet=alphabet)))
    others = [w for w in agreeing if w != secret and w not in game.lexicon.never_suggested]
    is_few = len(agreeing) <= showing.FEW
    test = "" if is_few else probing.readable_test(game.solver, rows, knowledge, [secret])
    return Way(
        row,
        steps=[
            WayStep(
                facts.text(step.statements, alphabet),
                join(reasons.explain(step, rows, alphabet)),
            )
            for step in hindsight.way_to([fact for fact in known if fact.kind in _WORTH])
        ],
        known=facts.text(known, alphabet),
        agreeing=len(agreeing),
        rivals=[
            Rival(game.lexicon.display(word), game.rules.misfits(word, rows)[0])
            for word in (others if is_few else ())
        ],
        test=board.line(0, test, alphabet=alphabet) if test else None,
        test_asks=probes.asks(test, rows, knowledge) if test else Sentence(),
    )
