"""Rated puzzles: dealing the next, counting its result, and joining two ratings at sign-in."""

from itertools import chain

from django.db import transaction

from games.dictionaries.editions import Lexicon
from games.models import Deal, Game, Puzzle, Rating, RatingChange, Source
from games.models.puzzles import FIRST_RATING
from games.play.locks import lock_player
from games.puzzles import deals, estimates, progress
from games.puzzles.estimates import Estimate


@transaction.atomic
def next_rated(*, player_id: int, lexicon: Lexicon) -> Game:
    """One that is under way comes first, in whatever language: leaving it dodges nothing."""
    lock_player(player_id)
    waiting = Deal.objects.of(player_id).at_stake().filter(source=Source.RATED)
    if deal := waiting.order_by("game__started_at").first():
        return deal.game
    puzzle = deals.draw_near(lexicon, player_id, aim(player_id))
    return deals.begin(player_id, puzzle, Source.RATED)


@transaction.atomic
def next_of_kind(*, player_id: int, lexicon: Lexicon, kind: str) -> Game:
    """Unrated, but as near to the player's rating as that kind comes."""
    lock_player(player_id)
    puzzle = deals.draw_near(lexicon, player_id, aim(player_id), kind)
    return deals.begin(player_id, puzzle, Source.KIND)


def aim(player_id: int) -> float:
    """The rating of the puzzle that suits the player."""
    return (progress.stored_rating(player_id) or Rating()).value - estimates.AIM_BELOW


def count_result(deal: Deal) -> None:
    """In the transaction that ends its game, which is locked."""
    rating, _ = Rating.objects.select_for_update().get_or_create(player_id=deal.game.player_id)
    puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=deal.puzzle_id)
    change = RatingChange(
        game_id=deal.pk,
        is_solve=deal.is_clean,
        puzzle_rating=puzzle.rating,
        puzzle_deviation=puzzle.deviation,
    )
    # Most newcomers are stronger than their first rating, and would drag every puzzle down.
    is_fit_to_judge = not rating.is_provisional
    puzzle.rating, puzzle.deviation = _apply(change, rating)
    change.save(force_insert=True)
    rating.save()
    if is_fit_to_judge:
        puzzle.save(update_fields=["rating", "deviation"])


def _apply(change: RatingChange, rating: Rating) -> Estimate:
    """Moves the rating, and writes that into the change. Returns the puzzle's new estimate."""
    player = Estimate(rating.value, rating.deviation)
    puzzle = Estimate(change.puzzle_rating, change.puzzle_deviation)
    (rating.value, rating.deviation), refined = estimates.after(
        player, puzzle, is_solve=change.is_solve
    )
    rating.played += 1
    change.before, change.after = player.value, rating.value
    change.expected = estimates.chance(player, puzzle)
    return refined


def merge(*, guest_id: int, player_id: int) -> None:
    """The guest's results join the account's only if they are more.

    Otherwise a player could sign out before each puzzle, and sign in only after a solve.
    """
    found = Rating.objects.in_bulk([guest_id, player_id])
    guest, account = found.get(guest_id, Rating()), found.get(player_id)
    theirs = Deal.objects.of(guest_id).filter(source=Source.RATED)
    if account and account.played >= max(guest.played, 1):
        progress.changes(guest_id).delete()
        theirs.update(source=Source.CHOSEN)
    elif guest_id in found:
        seen = Deal.objects.of(player_id).filter(is_opened=True).values("puzzle__words")
        solves = progress.changes(guest_id).filter(is_solve=True)
        solves.filter(game__deal__puzzle__words__in=seen).delete()
        _replay(player_id, [each for each in (account, guest) if each])


def _replay(player_id: int, ratings: list[Rating]) -> None:
    """All of their results in the order played, from the first starting value that 1.1.0 gave."""
    histories = [list(progress.changes(each.pk).select_related("game")) for each in ratings]
    starts = (h[0].before if h else each.value for each, h in zip(ratings, histories, strict=True))
    start = next((value for value in starts if value != FIRST_RATING), FIRST_RATING)
    joined = Rating(player_id=player_id, value=start)
    moved = []
    for change in sorted(chain(*histories), key=lambda change: change.game.played_at):
        was = change.before, change.after
        _apply(change, joined)
        if was != (change.before, change.after):
            moved.append(change)
    RatingChange.objects.bulk_update(moved, ["before", "after", "expected"], batch_size=100)
    joined.save()
