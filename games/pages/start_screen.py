from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine.rules import RULES, WORD_CODE
from games.groups import mine
from games.models import Kind, Level, Purpose
from games.models.games import GameQuerySet
from games.pages import next_step
from games.play import board, players
from games.puzzles import progress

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
    player_id = players.find(request)
    cards = [_card(kind, games.filter(kind=kind)) for kind in Kind]
    context: dict[str, Any] = {
        "cards": cards,
        "logo": LOGO,
        "levels": Level,
        "dictionary": dictionary,
        "dictionaries": dictionaries,
        # A visitor has no player until their first game, puzzle or lesson.
        "is_newcomer": player_id is None,
    }
    if player_id is not None:
        groups, standing = mine.groups_of(player_id), progress.standing(player_id)
        step = next_step.choose(
            player_id,
            groups=groups,
            begun=[card["kind"] for card in cards if card["saved"] and _is_begun(card["saved"])],
            has_record=any(card["record"] for card in cards),
            standing=standing,
        )
        context |= {"groups": groups, "standing": standing, "step": step}
    return render(request, "games/start.html", context)


def _card(kind: Kind, games: GameQuerySet) -> dict[str, Any]:
    shown = ("id", "guesses_used", "level", "edition__language", "edition__name")
    unfinished = list(
        games.unfinished().values(*shown, is_own=Q(purpose=Purpose.GAME))[: MOST_OTHERS + 2]
    )
    others = [game for game in unfinished[1:] if _is_begun(game)]
    return {
        "kind": kind,
        "rules": RULES[kind],
        "saved": unfinished[0] if unfinished else None,
        "others": others[:MOST_OTHERS],
        "has_more": len(others) > MOST_OTHERS,
        "record": games.best_first().values_list("guesses_used", flat=True).first(),
    }


def _is_begun(game: dict[str, Any]) -> bool:
    """An untouched game of one's own is no more than a new one."""
    return bool(game["guesses_used"] or not game["is_own"])
