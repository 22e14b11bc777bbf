from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.coach import assistance, reviews
from games.coach.views.turns import take_turn
from games.play import board, modes, players


@require_safe
def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = players.game(request, game_id)
    if not game.is_over or not modes.of(game).has_review:
        return redirect(game)
    assistance.require_coach(game)
    report = take_turn(request, partial(reviews.of, game, with_solver="solver" in request.GET))
    return render(request, "coach/review.html", {"board": board.of(game), "report": report})
