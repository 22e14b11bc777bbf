"""Choosing a puzzle, its link, and what its board shows."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import limits, play, players, pool
from games.coach import walkthrough
from games.dictionaries import editions, stock
from games.dictionaries.editions import Lexicon
from games.display import board, puzzles
from games.models import Deal, Game, Grade, Puzzle, Status
from games.views.coach.turns import take_turn
from games.views.forms import cleaned


class GradeForm(forms.Form):
    grade = forms.ChoiceField(choices=Grade)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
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
    grade = Grade(cleaned(GradeForm(request.POST))["grade"])
    lexicon, player_id = lexicon_for(request), players.find_or_create(request)
    limits.NEW_GAMES.spend(player_id)
    while not (game := play.next_puzzle(player_id=player_id, lexicon=lexicon, grade=grade)):
        take_turn(request, partial(stock.require_one, lexicon, player_id, grade))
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
        parts |= {
            "steps": walkthrough.of(game),
            "ending": board.ending(game),
            "standing": puzzles.standing(game.player_id),
        }
    if game.status == Status.LOST:
        parts["verdict"] = parts["message"] = puzzles.verdict(game, game.deal.wrong_words[-1])
    return parts


def lexicon_for(request: HttpRequest) -> Lexicon:
    return editions.latest(players.dictionaries(request)[0])


def restock(lexicon: Lexicon, player_id: int | None) -> None:
    if stock.is_possible(lexicon) and stock.lacking(lexicon, player_id):
        pool.run_ahead(("puzzles", lexicon.digest), partial(stock.add_one, lexicon, player_id))
