"""The board. Each action works as a plain form, and answers a script with parts of the board."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import limits, play, preferences
from games.dictionaries import editions, unknown_words
from games.forms import cleaned
from games.models import Assistant, Game, Level
from games.play import board, forms, players, reports
from games.refusals import BadWord, Conflict, Refusal, UnknownWord, WrongWord


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    data = cleaned(forms.StartForm(request.POST))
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
    response = redirect(game)
    if data["level"]:
        preferences.remember(request, response, level=level)
    return response


@require_safe
def start_anew(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """The question is a page of its own, so that the Back button can return to it."""
    saved = players.game(request, game_id)
    if saved.is_over:
        return redirect("start")
    context = {"board": board.of(saved), "level": request.GET.get("level", "")}
    return render(request, "games/start_anew.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _guess(request, game_id)
    players.keep_alive(request)
    return _show(request, _with_usual_assistants(request, players.game(request, game_id)))


def _with_usual_assistants(request: HttpRequest, game: Game) -> Game:
    """A board of any kind opens with the free assistants that the player last had on."""
    usual = _free(preferences.of(request).assistants.split(".")) - {*game.assistants}
    if not usual or game.rules.shows_colours or game.is_over:
        return game
    with suppress(Conflict):  # It has just ended.
        return play.set_assistants(
            player_id=game.player_id,
            game_id=game.pk,
            assistants=usual | {*game.assistants},
            stamp=game.notes_stamp,
        )
    return game


def _free(names: list[str]) -> set[str]:
    return {each.value for each in Assistant if each in names and not each.checks}


def _guess(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player_id = players.require(request)
    number, text = forms.row(request.POST), forms.word(request.POST)
    if "note" in request.POST:  # A page that is closing cannot wait to send one after the other.
        with suppress(Conflict):  # The guess gets the same answer, unless it is a repeat.
            _note(request, player_id, game_id)
    try:
        game, is_new = play.guess(player_id=player_id, game_id=game_id, number=number, text=text)
    except (BadWord, Conflict) as refusal:
        limits.WASTED_GUESSES.spend(player_id)
        if isinstance(refusal, UnknownWord):
            unknown_words.count(language=refusal.language, word=refusal.word)
        if isinstance(refusal, WrongWord) and refusal.ends_game:
            return done(request, players.game(request, game_id))
        return refuse(request, game_id, refusal, typed=text)
    if not is_new:
        limits.WASTED_GUESSES.spend(player_id)
    if not _from_script(request):
        return redirect(game)
    if game.is_over or not is_new:
        return _show(request, game)
    shown = board.of(game)
    row = {"board": shown, "lines": shown.played[-1:], **shown.mode.row_parts(game)}
    return _parts(**row, keys=shown.rules.shows_colours, csrf_token=request.META.get("CSRF_COOKIE"))


@require_POST
def notes(request: HttpRequest, game_id: UUID) -> HttpResponse:
    try:
        game = _note(request, players.require(request), game_id)
    except Conflict as refusal:
        return refuse(request, game_id, refusal)
    if _from_script(request) and Assistant.CHECK_NOTES not in game.assistants:
        return HttpResponse(status=204)
    return done(request, game)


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
        return refuse(request, game_id, refusal)
    return done(request, game)


@require_POST
def assistants(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player_id = players.require(request)
    chosen = set(cleaned(forms.AssistantsForm(request.POST))["assistant"])
    limits.NOTES.spend(player_id)
    try:
        game = play.set_assistants(
            player_id=player_id, game_id=game_id, assistants=chosen, stamp=forms.stamp(request.POST)
        )
    except Conflict as refusal:
        return refuse(request, game_id, refusal)
    response = done(request, game)
    free = ".".join(sorted(_free(game.assistants)))
    preferences.remember(request, response, assistants=free or "none")
    return response


@require_POST
def report(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player_id = players.require(request)
    limits.REPORTS.spend(player_id)
    limits.REPORTS_BY_ADDRESS.spend(limits.address(request))
    return redirect(reports.report(player_id=player_id, game_id=game_id))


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


def done(request: HttpRequest, game: Game) -> HttpResponse:
    return _show(request, game) if _from_script(request) else redirect(game)


def refuse(request: HttpRequest, game_id: UUID, refusal: Refusal, typed: str = "") -> HttpResponse:
    if (
        _from_script(request)
        and isinstance(refusal, BadWord)
        and not isinstance(refusal, WrongWord)
    ):
        response = _parts(message=str(refusal))
    else:
        response = _show(request, players.game(request, game_id), message=str(refusal), typed=typed)
    response.status_code = refusal.status
    return response


def _show(request: HttpRequest, game: Game, **context: str) -> HttpResponse:
    shown = board.of(game)
    parts = {"board": shown, "lines": shown.lines, **context}
    parts |= shown.mode.row_parts(game) | shown.mode.board_parts(game)
    if game.is_over:
        parts["ending"] = board.ending(game)
    if _from_script(request):
        return _parts(**parts, keys=True, whole=True, csrf_token=request.META.get("CSRF_COOKIE"))
    page = {
        "is_newcomer": not players.games(request).filter(kind=game.kind).finished().exists(),
        "wrong_length": play.wrong_length(game.length),
        **shown.mode.page_parts(game),
    }
    return render(request, shown.mode.page_template, parts | page)


def _parts(**context: Any) -> HttpResponse:
    return HttpResponse(render_to_string("games/board/parts.html", context))
