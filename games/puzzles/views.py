"""Choosing a puzzle, and its link."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import limits, pool
from games.coach.views.turns import take_turn
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.forms import cleaned
from games.models import Deal, Grade, Puzzle
from games.play import board, players
from games.puzzles import deals, summary, supply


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
        "cards": summary.cards(player_id) if supply.is_possible(lexicon) else [],
        "standing": summary.standing(player_id),
    }
    restock(lexicon, player_id)
    return render(request, "puzzles/page.html", context)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    grade = Grade(cleaned(GradeForm(request.POST))["grade"])
    lexicon, player_id = lexicon_for(request), players.find_or_create(request)
    limits.NEW_GAMES.spend(player_id)
    while not (game := deals.next_puzzle(player_id=player_id, lexicon=lexicon, grade=grade)):
        take_turn(request, partial(supply.require_one, lexicon, player_id, grade))
    restock(lexicon, player_id)
    return redirect(game)


@require_http_methods(["GET", "HEAD", "POST"])
def link(request: HttpRequest, token: str) -> HttpResponse:
    """Looking starts nothing."""
    puzzle = get_object_or_404(Puzzle, token=token)
    if request.method == "POST":
        player_id = players.find_or_create(request)
        limits.NEW_GAMES.spend(player_id)
        return redirect(deals.take_puzzle(player_id=player_id, puzzle=puzzle))
    lexicon = editions.load(puzzle.edition_id)
    mine = Deal.objects.of(players.find(request)).filter(puzzle=puzzle, is_opened=True).first()
    context = {
        "grade": Grade(puzzle.grade),
        "lexicon": lexicon,
        "lines": board.lines(puzzle.rows, lexicon.alphabet),
        "game_url": mine and mine.game.get_absolute_url(),
    }
    return render(request, "puzzles/link.html", context)


def lexicon_for(request: HttpRequest) -> Lexicon:
    return editions.latest(players.dictionaries(request)[0])


def restock(lexicon: Lexicon, player_id: int | None) -> None:
    if supply.is_possible(lexicon) and supply.lacking(lexicon, player_id):
        pool.run_ahead(("puzzles", lexicon.digest), partial(supply.add_one, lexicon, player_id))
