from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games import limits, play, players
from games.dictionaries import editions
from games.display import board
from games.engine.rules import RULES, WORD_CODE
from games.groups import mine
from games.models import Kind, Level
from games.models.games import GameQuerySet
from games.views import forms

MOST_OTHERS = 3  # Unfinished games listed beside the one to continue.
# The name, as a game won in two.
LOGO = [
    board.line(1, "word", WORD_CODE.clue("code", "word")),
    board.line(2, "code", WORD_CODE.clue("code", "code"), notes=["green"] * 4),
]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    players.keep_alive(request)
    dictionary, dictionaries = players.dictionaries(request)
    games = players.games(request)
    context = {
        "cards": [_card(kind, games.filter(kind=kind)) for kind in Kind],
        "logo": LOGO,
        "groups": mine.groups_of(players.find(request)),
        "levels": Level,
        "dictionary": dictionary,
        "dictionaries": dictionaries,
    }
    return render(request, "games/start.html", context)


def _card(kind: Kind, games: GameQuerySet) -> dict[str, Any]:
    shown = ("id", "guesses_used", "level", "is_challenge", "edition__language", "edition__name")
    unfinished = list(games.unfinished().values(*shown)[: MOST_OTHERS + 2])
    # An untouched game of one's own is no more than a new one.
    others = [game for game in unfinished[1:] if game["guesses_used"] or game["is_challenge"]]
    return {
        "kind": kind,
        "rules": RULES[kind],
        "saved": unfinished[0] if unfinished else None,
        "others": others[:MOST_OTHERS],
        "has_more": len(others) > MOST_OTHERS,
        "record": games.best_first().values_list("guesses_used", flat=True).first(),
    }


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    data = forms.cleaned(forms.StartForm(request.POST))
    level = data["level"] or Level.STANDARD
    dictionary, _ = players.dictionaries(request)
    player_id = players.find_or_create(request)
    limits.NEW_GAMES.spend(player_id)
    try:
        game = play.start(
            player_id=player_id,
            kind=data["game"],
            lexicon=editions.latest(dictionary),
            level=level,
            giving_up=data["giving_up"],
        )
    except play.WouldGiveUp as question:
        return redirect(reverse("start-anew", args=[question.saved.pk], query={"level": level}))
    return redirect(game)


@require_safe
def start_anew(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """The question is a page of its own, so that the Back button can return to it."""
    saved = players.game(request, game_id)
    if saved.is_over:
        return redirect("start")
    context = {"board": board.of(saved), "level": request.GET.get("level", "")}
    return render(request, "games/start_anew.html", context)
