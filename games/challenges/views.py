import re
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games import limits, names, news, nicknames, preferences
from games.challenges import actions, results
from games.challenges.forms import ChallengeForm
from games.challenges.live import Results
from games.dictionaries import editions
from games.engine.rules import RULES
from games.forms import NicknameForm
from games.models import Challenge, Game, Level
from games.play import players, share
from games.preferences import Palette

_TOKEN = re.compile(r"[0-9a-f]{20}")


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    usual, dictionaries = players.dictionaries(request)
    chosen = request.POST.get("language") or request.GET.get("language")
    dictionary = next((each for each in dictionaries if each.language == chosen), usual)
    lexicon = editions.latest(dictionary)
    data = request.POST if request.method == "POST" else None
    form = ChallengeForm(data, lexicon=lexicon, game=request.GET.get("game", ""))
    if form.is_valid():
        player_id = players.find_or_create(request)
        limits.CHALLENGES.spend(player_id)
        word, kind = form.cleaned_data["word"], form.cleaned_data["game"]
        return redirect(
            actions.challenge_with_word(player_id=player_id, kind=kind, lexicon=lexicon, word=word)
        )
    context = {
        "form": form,
        "dictionary": dictionary,
        "dictionaries": dictionaries,
        "made": results.made_by(players.find(request)),
    }
    return render(request, "challenges/new.html", context, status=422 if form.errors else 200)


@require_POST
def from_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = players.game(request, game_id)
    if game.challenge_id is None:
        limits.CHALLENGES.spend(game.player_id)
    nickname = nicknames.latest(game.player_id)
    return redirect(
        actions.challenge_from_game(player_id=game.player_id, game_id=game.pk, nickname=nickname)
    )


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, token: str = "") -> HttpResponse:
    """Looking starts nothing. A POST starts the player's game, or renames it."""
    whole = _TOKEN.match(token)
    found = Challenge.objects.filter(token=whole[0]).first() if whole else None
    if not found:
        return render(request, "challenges/missing.html", status=404)
    if request.path != found.get_absolute_url():  # A chat program added or dropped a character.
        return redirect(found)
    players.keep_alive(request)
    mine = players.games(request).filter(challenge=found).first()
    form = NicknameForm(
        request.POST if request.method == "POST" else None,
        initial={"nickname": mine.nickname if mine else nicknames.latest(players.find(request))},
    )
    if form.is_valid():
        try:
            return _enter(request, found, mine, form.cleaned_data["nickname"])
        except names.BadName as refusal:
            form.add_error("nickname", str(refusal))
    return _show(request, found, mine, form)


@require_POST
def live(request: HttpRequest, token: str) -> HttpResponseBase:
    found = Challenge.objects.filter(token=token).first() if _TOKEN.fullmatch(token) else None
    page = found and Results(found, players.games(request))
    if not page or not results.is_known(page.challenge, page.mine, players.find(request)):
        raise Http404
    return news.stream(request, results.topic(page.challenge.pk), page.draw, gap=0.5)


def _enter(
    request: HttpRequest, found: Challenge, mine: Game | None, nickname: str
) -> HttpResponse:
    player_id = players.find_or_create(request)
    limits.NEW_GAMES.spend(player_id)
    if mine and mine.is_over:
        actions.rename(player_id=player_id, challenge_id=found.pk, nickname=nickname)
        return redirect(found)
    return redirect(actions.take_up(player_id=player_id, challenge_id=found.pk, nickname=nickname))


def _show(
    request: HttpRequest, found: Challenge, mine: Game | None, form: NicknameForm
) -> HttpResponse:
    lexicon = editions.load(found.edition_id)
    context: dict[str, object] = {
        "form": form,
        "name": found.get_kind_display(),
        "rules": RULES[found.kind],
        "level": Level(found.level),
        "dictionary": {"name": lexicon.name, "language": lexicon.language},
        "game_url": mine and mine.get_absolute_url(),
    }
    status = 422 if form.errors else 200
    if not results.is_known(found, mine, players.find(request)):
        return render(request, "challenges/invitation.html", context, status=status)
    context["word"] = lexicon.display(found.secret)
    context["token"] = found.token
    context["kind"] = found.kind
    context["is_maker"] = found.maker_id == players.find(request)
    drawn = Results(found, players.games(request)).draw(news.Shared())
    context["live"] = news.for_page(drawn or {})
    if mine:
        colour_blind = preferences.of(request).palette == Palette.COLOUR_BLIND
        context["share_text"] = share.text(mine, colour_blind=colour_blind)
    return render(request, "challenges/results.html", context, status=status)
