"""Runs: puzzles that get harder until the first failure."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.models import Course, Deal, Dictionary, Game, Puzzle, Run, Source, Stage, Status
from games.play.locks import finish, lock_game, lock_player, require_under_way
from games.puzzles import deals, progress, supply
from games.refusals import Conflict

FIRST_STAGE, STEP = 500, 120  # Puzzles' ratings.


@transaction.atomic
def play(*, player_id: int, lexicon: Lexicon) -> Game:
    """The run under way, or else a new one."""
    lock_player(player_id)
    run = progress.open_run(player_id) or Run.objects.create(
        player_id=player_id, course=Course.objects.create()
    )
    return _current(run, lexicon)


@transaction.atomic
def resume(*, player_id: int, run_id: int) -> Game:
    """The puzzle that this run has reached, or the one that ended it."""
    lock_player(player_id)
    return _current(get_object_or_404(Run, player=player_id, pk=run_id))


@transaction.atomic
def follow(*, player_id: int, course: Course) -> Game:
    """By its link. Anyone can look at such a run first as another guest, so it sets no best."""
    lock_player(player_id)
    run = course.runs.filter(player=player_id, ended_at=None).first()
    return _current(run or Run.objects.create(player_id=player_id, course=course, is_known=True))


@transaction.atomic
def skip(*, player_id: int, game_id: UUID) -> Run:
    """A second request for the same puzzle changes nothing."""
    game = lock_game(player_id, game_id)
    run = Run.objects.select_for_update(no_key=True, of=["self"]).filter(deals=game_id).first()
    if run is None:
        raise Http404
    if run.skipped != game.deal.stage:
        require_under_way(game)
        if not can_skip(run, game):
            raise Conflict(_("This puzzle cannot be skipped."))
        finish(game, Status.GIVEN_UP)
        run.skipped = game.deal.stage
        run.save(update_fields=["skipped"])
    return run


def aim(stage: int) -> int:
    return FIRST_STAGE + STEP * (stage - 1)


def can_skip(run: Run, game: Game) -> bool:
    return not (run.skipped or game.assisted or game.is_over)


def count_result(deal: Deal) -> None:
    """In the transaction that ends its game, which is locked."""
    run = Run.objects.filter(deals=deal)
    if deal.game.status == Status.WON and not deal.is_missed:
        run.update(solved=F("solved") + 1)
    else:
        run.update(ended_at=timezone.now())


def _current(run: Run, lexicon: Lexicon | None = None) -> Game:
    if deal := run.deals.filter(stage=run.stage).first():
        return deal.game
    puzzle = _puzzle(run, lexicon)
    if deal := deals.staked_copy(run.player_id, puzzle):
        return deal.game
    return deals.begin(run.player_id, puzzle, Source.RUN, run)


def _puzzle(run: Run, lexicon: Lexicon | None) -> Puzzle:
    """Of the stage that the run has reached. The first player to get there draws it."""
    course = Course.objects.select_for_update(no_key=True).get(pk=run.course_id)
    stages = course.stages.select_related("puzzle")
    last = stages.filter(number__lte=run.stage).order_by("number").last()
    if last and last.number == run.stage:
        return last.puzzle
    if last:
        lexicon = _newest(editions.load(last.edition_id))
    if lexicon is None:
        raise Http404
    puzzle = _harder(lexicon, run, than=last.puzzle.rating if last else 0)
    Stage.objects.create(
        course=course, number=run.stage, puzzle=puzzle, edition_id=puzzle.edition_id
    )
    return puzzle


def _harder(lexicon: Lexicon, run: Run, *, than: float) -> Puzzle:
    """Where the stock is thin, the nearest may be easier than the last, so it looks further up."""
    for steps in range(4):
        puzzle = deals.draw_near(lexicon, run.player_id, max(aim(run.stage), than) + STEP * steps)
        if puzzle.rating > than:
            break
    return puzzle


def _newest(lexicon: Lexicon) -> Lexicon:
    """A run keeps its language, even when that dictionary has been emptied or deleted."""
    with suppress(Dictionary.DoesNotExist):
        if supply.is_possible(current := editions.current(lexicon.language)):
            return current
    return lexicon
