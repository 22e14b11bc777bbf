"""The review of a finished game, ready for its page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach import (
    chart,
    claims,
    display,
    facts,
    figures,
    mistake_names,
    mistakes,
    noted,
    positions,
    replay,
)
from games.coach.claims import NOTHING, Sentence
from games.coach.figures import Figures
from games.coach.positions import GameSoFar
from games.coach.remarks import Remarks
from games.coach.sentences import say
from games.coach.skill import MarkedGame, MarkedRow, Skill
from games.engine import marks
from games.engine.deduction import Fact, FactKind, without_redundant
from games.engine.deduction.facts import joined
from games.engine.hindsight import Moment
from games.engine.marks import Play
from games.engine.rules import Row
from games.engine.topics import Topic
from games.models import Game
from games.play import board


class Better(NamedTuple):
    line: board.Line
    why: Sentence


class Blame(NamedTuple):
    kind: str
    name: str
    more: list[Sentence]
    """What there is to say beyond the row's own line."""
    lesson: Topic


@dataclass(frozen=True)
class Turn:
    """One of the player's rows."""

    line: board.Line
    won: bool
    before: int
    left: display.Listing
    proved: list[Sentence]
    remark: Sentence
    contrast: Sentence = NOTHING
    """Follows a weak row's remark, where the better word is not shown beside it."""
    marked: MarkedRow | None = None
    """None if it was on the board when a practice game began."""
    is_weak: bool = False
    is_costly: bool = False
    mistake: Blame | None = None
    better: Better | None = None
    figures: Figures | None = None

    @property
    def _counts(self) -> tuple[claims.AnswersLeft, claims.AnswersLeft]:
        row = self.line.number
        return claims.AnswersLeft(row - 1, self.before), claims.AnswersLeft(row, self.left.total)

    @property
    def narrowing(self) -> Sentence:
        before, after = self._counts
        if before.number == 1:
            return say(_("Only one answer was left."), before)
        if before.number == after.number:
            return say(_("It ruled out no answer."), before, after)
        said = _("It took the answers left from %(before)s to %(after)s.")
        return say(said, before=before, after=after)

    @property
    def odds(self) -> Sentence:
        """For the row that won."""
        before, _after = self._counts
        return say(_("The chance of a win was 1 in %(number)s."), before)


@dataclass(frozen=True)
class Report:
    secret: board.Line
    skill: Skill | None
    turns: list[Turn]
    opening: Turn | None
    """The costliest row or, if none cost anything, the best."""
    replay: list[replay.Step]
    notes: int
    wrong_notes: list[noted.NotedRow]
    solver_rows: list[figures.SolverRow]
    """Empty without the solver."""
    chart: chart.Chart
    last_open_row: int
    """Practice can go on from this row, and from those above it."""


def of(game: Game, *, with_solver: bool = True) -> Report:
    if not game.is_over:
        raise ValueError("A review would give away the secret of a game under way.")
    played, secret, marked = positions.of(game), game.secret, MarkedGame(game)
    view = figures.of(played, secret) if with_solver else figures.SolversView([], [])
    turns = [_turn(played, secret, play, marked) for play in marked.plays]
    for play in marked.own:
        at = play.number - 1
        turns[at] = _with_its_mark(turns[at], played, secret, play)
        if view.figures:
            turns[at] = replace(turns[at], figures=view.figures[at])
    opening = (marks.costliest(marked.own) or marks.finest(marked.own)) if marked.own else None
    start = len(marked.judge.sets.words)
    solver_left = [start, *(row.left for row in view.path)] if with_solver else []
    return Report(
        secret=display.found(secret, played.lexicon),
        skill=marked.skill(),
        turns=turns,
        opening=turns[opening.number - 1] if opening else None,
        replay=replay.of(played, secret, marked),
        notes=len(played.notes),
        wrong_notes=noted.wrong_rows(played, secret),
        solver_rows=view.path,
        chart=chart.of([start, *(turn.left.total for turn in turns)], solver_left),
        last_open_row=game.last_open_row,
    )


def _turn(game: GameSoFar, secret: str, play: Play, marked: MarkedGame) -> Turn:
    word, moment = play.guess.word, marked.hindsight.moments[play.number - 1]
    proved = _proved(moment, game.rows[: play.number])
    narrowed = [moment.narrowed] if moment.narrowed else []
    left = game.alphabet.in_order(marked.judge.sets.members(play.after))
    return Turn(
        line=replace(display.true_line(game.rules, secret, word, game.lexicon), number=play.number),
        won=play.won,
        before=play.before.size,
        left=display.if_few(left, game.lexicon),
        proved=facts.sentences(proved, game.alphabet) + facts.sentences(narrowed, game.alphabet),
        remark=say(_("From your earlier game")),
    )


def _with_its_mark(turn: Turn, game: GameSoFar, secret: str, play: Play) -> Turn:
    now, guess, lexicon = play.before, play.guess, game.lexicon
    blame, better, contrast = None, None, NOTHING
    if mistake := guess.mistake:
        _line, *more = mistakes.explain(mistake, guess.word, now, lexicon)
        lesson = mistakes.lesson(mistake, guess.word, now.rows)
        blame = Blame(mistake.kind, mistake_names.of(mistake.kind), more, lesson)
    other = now.better_than(guess, avoiding=secret)
    if other and other.word not in lexicon.never_suggested:
        line = board.line(0, other.word, alphabet=game.alphabet)
        remarks = Remarks(other, now, lexicon)
        better, contrast = Better(line, remarks.beside(guess)), remarks.contrast(guess)
    return replace(
        turn,
        remark=Remarks(guess, now, lexicon).line(),
        contrast=contrast,
        marked=MarkedRow(play.number, guess.mark),
        is_weak=guess.is_weak,
        is_costly=play.is_costly,
        mistake=blame,
        better=better,
    )


def _proved(moment: Moment, rows: Sequence[Row]) -> tuple[Fact, ...]:
    """A long list of letters that were never played would bury the rest."""
    played = "".join(row.word for row in rows)
    new = joined([fact for fact in moment.proved if fact.letter in played])
    return without_redundant(
        new, (f for f in moment.before.certain if f.kind is not FactKind.NOT_AT)
    )
