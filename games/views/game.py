"""The board. Each action works as a plain form, and answers a script with parts of the board."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import limits, play, players
from games.coach import skill
from games.dictionaries import editions, unknown_words
from games.display import board, puzzles
from games.models import Assistant, Game, Purpose
from games.refusals import BadWord, Conflict, Refusal, UnknownWord
from games.views import forms
from games.views.puzzles import board_parts as puzzle_parts


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _guess(request, game_id)
    players.keep_alive(request)
    return _show(request, players.game(request, game_id))


def _guess(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player_id = players.require(request)
    number, text = forms.guess(request.POST)
    if "note" in request.POST:  # A page that is closing cannot wait to send one after the other.
        with suppress(Conflict):  # The guess gets the same answer, unless it is a repeat.
            _note(request, player_id, game_id)
    try:
        game, is_new = play.guess(player_id=player_id, game_id=game_id, number=number, text=text)
    except (BadWord, Conflict) as refusal:
        limits.WASTED_GUESSES.spend(player_id)
        if isinstance(refusal, UnknownWord):
            unknown_words.count(language=refusal.language, word=refusal.word)
        return _refuse(request, game_id, refusal, typed=text)
    if not is_new:
        limits.WASTED_GUESSES.spend(player_id)
    if game.purpose == Purpose.PUZZLE and not game.is_over:
        response = _show(request, game, message=puzzles.verdict(game, text), typed=text)
        response.status_code = BadWord.status
        return response
    if not _from_script(request):
        return redirect(game)
    if game.is_over or not is_new:
        return _show(request, game)
    shown = board.of(game)
    return _parts(board=shown, lines=shown.played[-1:], keys=shown.rules.shows_colours)


@require_POST
def notes(request: HttpRequest, game_id: UUID) -> HttpResponse:
    try:
        game = _note(request, players.require(request), game_id)
    except Conflict as refusal:
        return _refuse(request, game_id, refusal)
    if _from_script(request) and Assistant.CHECK_NOTES not in game.assistants:
        return HttpResponse(status=204)
    return _done(request, game)


def _note(request: HttpRequest, player_id: int, game_id: UUID) -> Game:
    changes, stamp = forms.notes(request.POST), forms.stamp(request.POST)
    dark_row = forms.dark_row(request.POST)
    limits.NOTES.spend(player_id)
    return play.note(
        player_id=player_id, game_id=game_id, notes=changes, stamp=stamp, dark_row=dark_row
    )


@require_POST
def give_up(request: HttpRequest, game_id: UUID) -> HttpResponse:
    try:
        game = play.give_up(player_id=players.require(request), game_id=game_id)
    except Conflict as refusal:
        return _refuse(request, game_id, refusal)
    return _done(request, game)


@require_POST
def offline_play(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """What a kept puzzle's board has ruled on by itself."""
    player_id = players.require(request)
    limits.WASTED_GUESSES.spend(player_id)
    words, gave_up = request.POST.getlist("word"), "gave_up" in request.POST
    game = play.settle_puzzle(player_id=player_id, game_id=game_id, words=words, gave_up=gave_up)
    return _done(request, game)


@require_POST
def assistants(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player_id = players.require(request)
    chosen = set(forms.cleaned(forms.AssistantsForm(request.POST))["assistant"])
    limits.NOTES.spend(player_id)
    try:
        game = play.set_assistants(
            player_id=player_id, game_id=game_id, assistants=chosen, stamp=forms.stamp(request.POST)
        )
    except Conflict as refusal:
        return _refuse(request, game_id, refusal)
    return _done(request, game)


@require_safe
def fit(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """The assistant that tries a typed word against the rows, as the player could on paper."""
    game = players.game(request, game_id)
    if Assistant.CHECK_FIT not in game.assistants:
        raise Refusal(_("That assistant is switched off."))
    lexicon = editions.load(game.edition_id)
    word = lexicon.fold(forms.word(request.GET))
    play.require_letters(word, lexicon.alphabet, game.length)
    context = {"word": lexicon.alphabet.show(word), "misfits": game.rules.misfits(word, game.rows)}
    return HttpResponse(render_to_string("games/board/fit.html", context))


def _from_script(request: HttpRequest) -> bool:
    return request.META.get("HTTP_X_REQUESTED_WITH") == "fetch"


def _done(request: HttpRequest, game: Game) -> HttpResponse:
    return _show(request, game) if _from_script(request) else redirect(game)


def _refuse(request: HttpRequest, game_id: UUID, refusal: Refusal, typed: str = "") -> HttpResponse:
    if _from_script(request) and isinstance(refusal, BadWord):
        response = _parts(message=str(refusal))
    else:
        response = _show(request, players.game(request, game_id), message=str(refusal), typed=typed)
    response.status_code = refusal.status
    return response


def _show(request: HttpRequest, game: Game, **context: str) -> HttpResponse:
    shown = board.of(game)
    parts: dict[str, Any] = {"board": shown, "lines": shown.lines, **context}
    is_puzzle = game.purpose == Purpose.PUZZLE
    if is_puzzle:
        parts |= puzzle_parts(game) | context
    elif game.is_over:
        parts |= {"ending": board.ending(game), "skill": skill.of(game)}
    if _from_script(request):
        return _parts(**parts, keys=True, whole=True, csrf_token=request.META.get("CSRF_COOKIE"))
    page = {
        "is_newcomer": not players.games(request).filter(kind=game.kind).finished().exists(),
        "wrong_length": play.wrong_length(game.length),
    }
    return render(request, "puzzles/board.html" if is_puzzle else "games/game.html", parts | page)


def _parts(**context: Any) -> HttpResponse:
    return HttpResponse(render_to_string("games/board/parts.html", context))
