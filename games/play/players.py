"""Who is playing. The session remembers a player, so a guess needs no query to find one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NotRequired, TypedDict
from unicodedata import normalize
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games import limits, preferences
from games.dictionaries import editions
from games.models import Dictionary, Game, Player
from games.models.games import GameQuerySet
from games.play.merge_guest import merge_guest

SESSION_KEY = "player"
RENEW_EVERY = timedelta(days=1)


class Remembered(TypedDict):
    id: int
    user: int | None
    seen: float
    # Stored, so that it outlasts SECRET_KEY: a browser drops its unsent words when it changes.
    guest_tag: NotRequired[str]


def find(request: HttpRequest) -> int | None:
    """The id of the request's player. A guest has none until their first game."""
    # Reading the user comes first: it empties a session that a password change has ended.
    user_id = request.user.pk
    remembered: Remembered | None = request.session.get(SESSION_KEY)
    if remembered and remembered["user"] == user_id:
        return remembered["id"]
    if request.user.is_authenticated:
        return sign_in(request, request.user)
    return None


def tag(request: HttpRequest) -> str:
    """A name that a page may hold: `u…` for a user, `g…` for a guest, blank for anyone else."""
    if request.user.pk:
        return _new_tag("u", request.user.pk)
    guest_id = find(request)
    if guest_id is None:
        return ""
    return request.session[SESSION_KEY].get("guest_tag") or _new_tag("g", guest_id)


def _new_tag(kind: str, key: object) -> str:
    return kind + salted_hmac("owner", f"{kind}{key}").hexdigest()[:10]


def require(request: HttpRequest) -> int:
    player_id = find(request)
    if player_id is None:
        raise Http404
    return player_id


def find_or_create(request: HttpRequest) -> int:
    player_id = find(request)
    # A session can outlive its guest, who may have been pruned or adopted.
    if player_id is not None and Player.objects.filter(pk=player_id).exists():
        return player_id
    if request.user.is_authenticated:
        return sign_in(request, request.user)
    limits.NEW_GUESTS.spend(limits.address(request))
    return _remember(request, Player.objects.create())


def sign_in(request: HttpRequest, user: AbstractBaseUser) -> int:
    """Make the user's player this browser's, and move the guest's games to it."""
    remembered: Remembered | None = request.session.get(SESSION_KEY)
    with transaction.atomic():
        player, _ = Player.objects.get_or_create(user_id=user.pk)
        if remembered and remembered["user"] is None:
            merge_guest(guest_id=remembered["id"], player_id=player.pk)
    return _remember(request, player)


@contextmanager
def signing_in(request: HttpRequest, user: AbstractBaseUser) -> Iterator[None]:
    """Goes around Django's login, which deletes the session that names the guest.

    The games move first: if anything then fails, they are the account's and not nobody's.
    """
    sign_in(request, user)
    remembered = request.session[SESSION_KEY]
    yield
    request.session[SESSION_KEY] = remembered


def keep_alive(request: HttpRequest) -> None:
    """On a page view, and at most daily: note the visit, which also renews the session."""
    player_id = find(request)
    if player_id is None:
        return
    now = timezone.now()
    remembered: Remembered = request.session[SESSION_KEY]
    if now.timestamp() - remembered["seen"] >= RENEW_EVERY.total_seconds():
        Player.objects.filter(pk=player_id).update(last_seen=now)
        renewed = {"seen": now.timestamp(), "guest_tag": tag(request)}
        request.session[SESSION_KEY] = {**remembered, **renewed}


def _remember(request: HttpRequest, player: Player) -> int:
    seen = player.last_seen.timestamp()
    request.session[SESSION_KEY] = Remembered(
        id=player.pk, user=player.user_id, seen=seen, guest_tag=_new_tag("g", player.pk)
    )
    return player.pk


def games(request: HttpRequest) -> GameQuerySet:
    player_id = find(request)
    return Game.objects.none() if player_id is None else Game.objects.filter(player_id=player_id)


def game(request: HttpRequest, game_id: UUID) -> Game:
    """Another player's game is a 404."""
    return get_object_or_404(games(request), pk=game_id)


def dictionaries(request: HttpRequest) -> tuple[Dictionary, list[Dictionary]]:
    """The dictionary for this visitor's next game, and all that are switched on."""
    # Sorted here, because a database may put Čeština after Türkçe.
    active = sorted(
        Dictionary.objects.filter(is_active=True),
        key=lambda each: normalize("NFD", each.name.casefold()),
    )
    wanted = preferences.wanted_languages(request, preferences.of(request))
    return editions.choose(wanted, active), active
