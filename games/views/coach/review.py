from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games import play, players
from games.coach import reviews
from games.display import board
from games.models import Purpose
from games.views.coach.turns import take_turn


@require_safe
def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = players.game(request, game_id)
    if not game.is_over or game.purpose == Purpose.PUZZLE:  # Its board has the walk-through.
        return redirect(game)
    play.require_coach(game)
    report = take_turn(request, partial(reviews.of, game, with_solver="solver" in request.GET))
    return render(request, "coach/review.html", {"board": board.of(game), "report": report})
