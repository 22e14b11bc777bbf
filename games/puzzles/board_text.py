"""What a puzzle's board says: what is at stake, why a word is wrong, and what came of it."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import reasoning_names
from games.dictionaries import editions
from games.engine.rules import WORD_CODE
from games.models import Deal, Game, Grade, Rating, RatingChange, Run, Source
from games.puzzles import progress, runs

DAY = 24 * 60 * 60


def price_of_help(game: Game) -> str:
    if game.deal.source == Source.RATED:
        return _("With help, your rating falls even if you solve it.")
    if game.deal.source == Source.RUN:
        return _("With help, your run ends at this puzzle.")
    return ""


def price_of_giving_up(game: Game) -> str:
    if game.deal.source == Source.RATED:
        return _("Your rating will fall.")
    if game.deal.source == Source.RUN:
        return _("Your run will end.")
    return ""


def _reminder(game: Game) -> str:
    """For the line under the rows."""
    deal = game.deal
    if deal.source == Source.RATED and deal.is_missed:
        return _("Your rating will fall, but you can still solve it.")
    if deal.source == Source.RATED:
        return _("Only one word fits every row. Find it first time to raise your rating.")
    if deal.is_missed:
        return price_of_help(game)
    return _("Only one word fits every row.")


class PuzzleState(NamedTuple):
    grade: Grade
    source: str
    kind: str
    """Of reasoning, if the player asked for it."""
    link: str
    """Blank while something is at stake: another guest could open it, and give up."""
    reminder: str
    wrong_words: list[str]
    tries: str
    """Blank while a rating hangs on the first: the others could not save it."""
    is_clean: bool


def state(game: Game) -> PuzzleState:
    deal = game.deal
    return PuzzleState(
        grade=Grade(deal.puzzle.grade),
        source=deal.source,
        kind=deal.puzzle.reasoning if deal.source == Source.KIND else "",
        link="" if deal.has_stakes and not game.is_over else deal.puzzle.get_absolute_url(),
        reminder=_reminder(game),
        wrong_words=deal.wrong_words,
        tries="" if deal.source == Source.RATED and not deal.is_missed else tries(deal.tries_left),
        is_clean=deal.is_clean,
    )


def verdict(game: Game, text: str) -> str:
    """On a wrong word that the game has taken. Only the secret fits every row."""
    lexicon = editions.load(game.edition_id)
    word = lexicon.fold(text)
    row = WORD_CODE.misfits(word, game.rows)[0]
    said = misfit(lexicon.alphabet.show(word), row)
    return f"{said} {tries(left)}" if (left := game.deal.tries_left) else said


def misfit(word: object, row: object) -> str:
    return _("%(word)s does not fit row %(row)s.") % {"word": word, "row": row}


def tries(left: int) -> str:
    return ngettext("%(tries)d try left.", "%(tries)d tries left.", left) % {"tries": left}


class RunState(NamedTuple):
    run: Run
    can_skip: bool = False
    is_over: bool = False
    ended_here: bool = False
    has_another: bool = False
    """The player has another run under way."""
    is_new_best: bool = False


def run_state(game: Game) -> RunState | None:
    run = game.deal.run
    if run is None:
        return None
    if not game.is_over:
        return RunState(run, can_skip=runs.can_skip(run, game))
    is_over = run.ended_at is not None
    can_be_best = is_over and not run.is_known
    return RunState(
        run,
        is_over=is_over,
        ended_here=is_over and game.deal.stage == run.stage,
        has_another=is_over and progress.open_run(game.player_id) is not None,
        is_new_best=can_be_best and run.solved > progress.best_run(game.player_id, but=run),
    )


class Outcome(NamedTuple):
    time: str
    """Blank if it is not known, or the puzzle was left for over a day."""
    reasoning: str
    lesson_url: str
    change: RatingChange | None
    is_provisional: bool


def outcome(deal: Deal) -> Outcome:
    kind, change, rating = deal.puzzle.reasoning, None, None
    if deal.source == Source.RATED:
        change = RatingChange.objects.filter(pk=deal.pk).first()
        rating = Rating.objects.filter(pk=deal.game.player_id).first()
    return Outcome(
        time=_clock(deal.seconds) if deal.seconds is not None and deal.seconds < DAY else "",
        reasoning=reasoning_names.of(kind) if kind else "",
        lesson_url=reasoning_names.lesson_url(kind) if kind else "",
        change=change,
        is_provisional=bool(rating and rating.is_provisional),
    )


def _clock(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
