"""Choosing a puzzle or a run, and their links."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django import forms
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import limits
from games.coach import reasoning_names
from games.coach.views.turns import take_turn
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.engine.topics import Reasoning
from games.forms import cleaned
from games.models import Course, Deal, Game, Grade, Puzzle, Source, Stage
from games.models.puzzles import PROVISIONAL_FOR
from games.play import board, players
from games.puzzles import deals, estimates, grades, progress, ratings, runs, supply

RECENT = 10  # Results on the page.


class GradeForm(forms.Form):
    grade = forms.ChoiceField(choices=Grade)


class KindForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind.value, kind.value) for kind in Reasoning])


class RunForm(forms.Form):
    run = forms.IntegerField(min_value=1, required=False)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    players.keep_alive(request)
    dictionary, dictionaries = players.dictionaries(request)
    lexicon, player_id = editions.latest(dictionary), players.find(request)
    standing = progress.standing(player_id)
    context = {
        "dictionary": dictionary,
        "dictionaries": dictionaries,
        "cards": grades.cards(player_id) if supply.is_possible(lexicon) else [],
        "suggestion": grades.suggestion(player_id),
        "standing": standing,
        "provisional_for": PROVISIONAL_FOR,
        "recent": list(progress.changes(player_id).reverse()[:RECENT])[::-1],
        "kinds": {kind.value: reasoning_names.of(kind) for kind in Reasoning},
        "last_run": progress.last_run(player_id),
    }
    supply.restock(lexicon, player_id, rating=standing.rating - estimates.AIM_BELOW)
    return render(request, "puzzles/page.html", context)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    """An unrated puzzle, of a grade or of a kind of reasoning."""
    if "kind" in request.POST:
        kind = cleaned(KindForm(request.POST))["kind"]
        lexicon = lexicon_for(request)
        return _deal(request, partial(ratings.next_of_kind, lexicon=lexicon, kind=kind))
    grade = Grade(cleaned(GradeForm(request.POST))["grade"])
    lexicon, player_id = lexicon_for(request), _charge_new_game(request)
    while not (game := deals.next_puzzle(player_id=player_id, lexicon=lexicon, grade=grade)):
        take_turn(request, partial(supply.make_of_grade, lexicon, player_id, grade))
    supply.restock(lexicon, player_id)
    return redirect(game)


@require_POST
def rated(request: HttpRequest) -> HttpResponse:
    return _deal(request, partial(ratings.next_rated, lexicon=lexicon_for(request)))


@require_POST
def play_run(request: HttpRequest) -> HttpResponse:
    if run_id := cleaned(RunForm(request.POST))["run"]:
        players.require(request)
        return _deal(request, partial(runs.resume, run_id=run_id))
    return _deal(request, partial(runs.play, lexicon=lexicon_for(request)))


@require_POST
def skip(request: HttpRequest, game_id: UUID) -> HttpResponse:
    run = runs.skip(player_id=players.require(request), game_id=game_id)
    return _deal(request, partial(runs.resume, run_id=run.pk))


@require_http_methods(["GET", "HEAD", "POST"])
def link(request: HttpRequest, token: str) -> HttpResponse:
    """Looking starts nothing."""
    puzzle = get_object_or_404(Puzzle, token=token)
    if request.method == "POST":
        return redirect(deals.take_puzzle(player_id=_charge_new_game(request), puzzle=puzzle))
    lexicon = editions.load(puzzle.edition_id)
    mine = Deal.objects.of(players.find(request)).filter(puzzle=puzzle, is_opened=True).first()
    context = {
        "grade": Grade(puzzle.grade),
        "lexicon": lexicon,
        "lines": board.lines(puzzle.rows, lexicon.alphabet),
        "game_url": mine and mine.game.get_absolute_url(),
    }
    return render(request, "puzzles/link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def run_link(request: HttpRequest, token: str) -> HttpResponse:
    """Looking starts nothing, and shows no puzzle."""
    first = get_object_or_404(Stage.objects.select_related("course"), course__token=token, number=1)
    course: Course = first.course
    if request.method == "POST":
        return _deal(request, partial(runs.follow, course=course))
    player_id = players.find(request)
    context = {
        "lexicon": editions.load(first.edition_id),
        "furthest": course.runs.aggregate(most=Max("solved"))["most"],
        "mine": player_id and course.runs.filter(player=player_id).order_by("started_at").last(),
    }
    return render(request, "puzzles/run_link.html", context)


def lexicon_for(request: HttpRequest) -> Lexicon:
    return editions.latest(players.dictionaries(request)[0])


def _charge_new_game(request: HttpRequest) -> int:
    """Returns the player's id."""
    player_id = players.find_or_create(request)
    limits.NEW_GAMES.spend(player_id)
    return player_id


def _deal(request: HttpRequest, deal: Callable[..., Game]) -> HttpResponse:
    """Goes to the game that `deal` gives the player, and has more like it made ahead."""
    player_id = _charge_new_game(request)
    while True:
        try:
            game = deal(player_id=player_id)
            break
        except deals.OutOfStock as lack:
            job = partial(supply.make_near, lack.lexicon, player_id, lack.rating, lack.kind)
            take_turn(request, job)
    puzzle = game.deal.puzzle
    kind = puzzle.reasoning if game.deal.source == Source.KIND else None
    stage = game.deal.stage
    # On a thin stock a run gets ahead of its aim, and its next puzzle must be harder still.
    rating = max(runs.aim(stage + 1), puzzle.rating) if stage else ratings.aim(player_id)
    supply.restock(editions.load(game.edition_id), player_id, rating=rating, reasoning=kind)
    return redirect(game)
