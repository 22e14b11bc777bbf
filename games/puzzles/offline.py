"""The puzzles that a device keeps, each with its solution. No other page holds a secret early."""

from copy import copy
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from games import limits, play
from games.coach.views.turns import take_turn
from games.models import Game, NotedGuess, Status
from games.models.puzzles import TRIES
from games.play import board, players
from games.play.views import done
from games.puzzles import board_text, deals, grades, supply, walkthrough
from games.puzzles import views as puzzle_views

AT_ONCE = 5  # Each has to be solved, so the rest wait for the next request.


@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    """Says which boards to keep, and draws some of those that the device does not `have`."""
    if players.find(request) is None:
        # A newcomer's other requests wait for this one, which only brings their session.
        players.find_or_create(request)
        return JsonResponse({"owner": players.tag(request), "grades": {}, "pages": {}})
    lexicon, player_id = puzzle_views.lexicon_for(request), players.find_or_create(request)
    limits.KEPT_PUZZLES.spend(player_id)
    kept = deals.keep_puzzles(
        player_id=player_id,
        lexicon=lexicon,
        wanted=grades.suggestion(player_id).to_keep,
        pay=partial(limits.PUZZLES_SET_ASIDE.spend, limits.address(request)),
    )
    is_complete = len(kept) == grades.KEPT
    supply.restock(lexicon, player_id)
    boards = {deal.game.get_absolute_url(): deal for deal in (*grades.under_way(player_id), *kept)}
    lacking = [path for path in boards if path not in request.POST.getlist("have")]
    games = {path: boards[path].game for path in lacking[:AT_ONCE]}
    solved = take_turn(request, partial(walkthrough.of_each, [*games.values()])) if games else []
    pages = {
        path: _page(request, game, steps)
        for (path, game), steps in zip(games.items(), solved, strict=True)
    }
    return JsonResponse(
        {
            "owner": players.tag(request),
            "grades": {path: deal.puzzle.grade for path, deal in boards.items()},
            "pages": pages,
            "is_complete": is_complete and len(pages) == len(lacking),
        }
    )


@require_POST
def settle(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """What a kept puzzle's board has ruled on by itself."""
    player_id = players.require(request)
    limits.WASTED_GUESSES.spend(player_id)
    words, gave_up = request.POST.getlist("word"), "gave_up" in request.POST
    game = deals.settle_puzzle(player_id=player_id, game_id=game_id, words=words, gave_up=gave_up)
    return done(request, game)


def _page(request: HttpRequest, game: Game, steps: list[walkthrough.Step]) -> str:
    shown = board.of(game)
    solution = {
        "steps": steps,
        "ending": board.ending(game),
        "outcome": board_text.outcome(game.deal),
    }
    context = {
        "board": shown,
        "lines": shown.lines,
        "puzzle": board_text.state(game),
        "wrong_length": play.wrong_length(game.length),
        "misfit": board_text.misfit("{word}", "{row}"),
        "tries": [board_text.tries(left) for left in range(TRIES)],
        "endings": {
            status: _ending(game, status, solution) for status in (Status.WON, Status.LOST)
        },
    }
    return render_to_string("puzzles/board.html", context, request)


def _ending(game: Game, status: Status, solution: dict[str, Any]) -> str:
    """The parts that the server would send, were the puzzle to end so. Nothing is stored."""
    is_won, ended = status == Status.WON, copy(game)
    ended.status, ended.moves = status, game.moves + [NotedGuess(0, game.secret)] * is_won
    shown, state = board.of(ended), board_text.state(game)._replace(is_clean=is_won)
    context = {"board": shown, "lines": shown.lines, "whole": True, "puzzle": state, **solution}
    return render_to_string("games/board/parts.html", context | {"csrf_token": "set by site.js"})
