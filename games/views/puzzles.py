"""Choosing a puzzle, its link, and what its board shows."""

from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import background, limits, play, players
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.display import board, puzzles
from games.models import Deal, Game, Grade, Puzzle, Status
from games.views.coach.turns import turn
from games.views.forms import cleaned


class GradeForm(forms.Form):
    grade = forms.ChoiceField(choices=Grade)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    from games.dictionaries import stock

    players.keep_alive(request)
    dictionary, dictionaries = players.dictionaries(request)
    lexicon, player_id = editions.latest(dictionary), players.find(request)
    context = {
        "dictionary": dictionary,
        "dictionaries": dictionaries,
        "cards": puzzles.cards(player_id) if stock.is_possible(lexicon) else [],
        "standing": puzzles.standing(player_id),
    }
    restock(lexicon, player_id)
    return render(request, "puzzles/page.html", context)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    from games.dictionaries import stock

    grade = Grade(cleaned(GradeForm(request.POST))["grade"])
    lexicon, player_id = lexicon_for(request), players.find_or_create(request)
    limits.NEW_GAMES.spend(player_id)
    while not (game := play.next_puzzle(player_id=player_id, lexicon=lexicon, grade=grade)):
        with turn(request):
            stock.require_one(lexicon, player_id, grade)
    restock(lexicon, player_id)
    return redirect(game)


@require_http_methods(["GET", "HEAD", "POST"])
def link(request: HttpRequest, token: str) -> HttpResponse:
    """Looking starts nothing."""
    puzzle = get_object_or_404(Puzzle, token=token)
    if request.method == "POST":
        player_id = players.find_or_create(request)
        limits.NEW_GAMES.spend(player_id)
        return redirect(play.take_puzzle(player_id=player_id, puzzle=puzzle))
    lexicon = editions.load(puzzle.edition_id)
    mine = Deal.objects.of(players.find(request)).filter(puzzle=puzzle, is_opened=True).first()
    context = {
        "grade": Grade(puzzle.grade),
        "lexicon": lexicon,
        "lines": board.lines(puzzle.rows, lexicon.alphabet),
        "game_url": mine and mine.game.get_absolute_url(),
    }
    return render(request, "puzzles/link.html", context)


def board_parts(game: Game) -> dict[str, Any]:
    """What a puzzle's board shows beyond a game's."""
    parts: dict[str, Any] = {"puzzle": puzzles.state(game)}
    if game.is_over:
        parts |= solution(game) | {"standing": puzzles.standing(game.player_id)}
    if game.status == Status.LOST:
        parts["verdict"] = parts["message"] = puzzles.verdict(game, game.deal.wrong_words[-1])
    return parts


def solution(game: Game) -> dict[str, Any]:
    from games.coach import walkthrough

    alphabet = editions.load(game.edition_id).alphabet
    steps = walkthrough.steps(game.secret, game.deal.puzzle.rows, alphabet)
    return {"steps": list(steps), "ending": board.ending(game)}


def lexicon_for(request: HttpRequest) -> Lexicon:
    return editions.latest(players.dictionaries(request)[0])


def restock(lexicon: Lexicon, player_id: int | None) -> None:
    from games.dictionaries import stock

    wanted = stock.lacking(lexicon, player_id, ahead=settings.PUZZLES_AHEAD)
    if wanted and stock.is_possible(lexicon):
        background.submit(("puzzles", lexicon.digest), partial(stock.make, lexicon, wanted))
