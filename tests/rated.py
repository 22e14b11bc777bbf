"""A player's past at rated puzzles, stored without playing them."""

from datetime import timedelta

from django.utils import timezone

from games.models import Deal, Game, Purpose, Rating, RatingChange, Source
from tests.puzzling import stock


def add_rated(player_id, results):
    """`results` holds each puzzle's kind of reasoning, and whether it was solved."""
    rating, now = 1000, timezone.now()
    for number, (puzzle, (kind, is_solve)) in enumerate(
        zip(stock(count=len(results)), results, strict=True)
    ):
        puzzle.reasoning = kind
        puzzle.save()
        game = Game.objects.create(
            player_id=player_id,
            kind="word-code",
            purpose=Purpose.PUZZLE,
            edition_id=puzzle.edition_id,
            secret=puzzle.secret,
            status="won" if is_solve else "lost",
            played_at=now - timedelta(minutes=len(results) - number),
        )
        Deal.objects.create(game=game, puzzle=puzzle, is_opened=True, source=Source.RATED)
        before, rating = rating, rating + (20 if is_solve else -30)
        RatingChange.objects.create(
            game=game,
            before=before,
            after=rating,
            is_solve=is_solve,
            expected=0.75,
            puzzle_rating=before,
            puzzle_deviation=150,
        )
    Rating.objects.create(player_id=player_id, value=rating, played=len(results))
