"""WORDCODE_ACCESS=invite: who gets in, and what everyone else sees."""

import re
from collections.abc import Callable

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games import limits, players
from games.groups import links as group_links
from games.models import Challenge
from games.refusals import TooMany
from wordcode_site import errors
from wordcode_site.middleware import Handler
from wordcode_site.models import Invitation

# Holds the id of the invitation that a guest came by, or None for a player's link.
SESSION_KEY = "admitted"
ADMISSIONS = limits.Limit("admissions", 600, 600)

# The players' links that let a stranger in: how each starts, and whether a token is valid.
LINKS: dict[str, Callable[[str], bool]] = {
    "/c/": lambda token: Challenge.objects.filter(token=token).exists(),
    "/g/": group_links.is_valid,
}
# What follows it is ignored, because chat programs add to a link.
_TOKEN = re.compile(r"[0-9a-f]{20}")
_ALWAYS_OPEN = re.compile(
    r"""(?x)
    /accounts/ (?! $ | download/ | signup/ )  # Every step of signing in.
    | /admin (/|$)                            # It sends strangers to sign in.
    | /i/
    | /( robots\.txt | manifest\.webmanifest | service-worker\.js )$
    """
)
_OWN_DATA = {"/accounts/", "/accounts/download/"}


def middleware(get_response: Handler) -> Handler:
    def guard(request: HttpRequest) -> HttpResponse:
        if not settings.INVITE_ONLY:
            request.admitted = True  # type: ignore[attr-defined]
            return get_response(request)
        try:
            admitted = _is_admitted(request) or _admit_by_link(request)
        except TooMany as refusal:
            response = errors.page(request, refusal.status, str(refusal))
            response["Retry-After"] = str(refusal.seconds)
            return response
        request.admitted = admitted  # type: ignore[attr-defined]
        if admitted or _is_open(request):
            return get_response(request)
        return _turn_away(request, dead_link=request.path.startswith(tuple(LINKS)))

    return guard


def _is_admitted(request: HttpRequest) -> bool:
    if request.user.is_authenticated:
        return True
    if SESSION_KEY not in request.session:
        return False
    came_by = request.session[SESSION_KEY]
    return came_by is None or Invitation.objects.filter(pk=came_by, revoked=False).exists()


def _admit_by_link(request: HttpRequest) -> bool:
    for start, is_valid in LINKS.items():
        token = request.path.startswith(start) and _TOKEN.match(request.path, len(start))
        if token and is_valid(token[0]):
            _admit(request, invitation_id=None)
            return True
    return False


def _admit(request: HttpRequest, *, invitation_id: int | None) -> None:
    ADMISSIONS.spend(limits.address(request))  # Each stores a session.
    request.session[SESSION_KEY] = invitation_id


def _is_open(request: HttpRequest) -> bool:
    """A guest who has been shut out may still take their games away."""
    if request.path in _OWN_DATA:
        return players.find(request) is not None
    return bool(_ALWAYS_OPEN.match(request.path))


def _turn_away(request: HttpRequest, *, dead_link: bool) -> HttpResponse:
    comes_back = request.method == "GET" and not dead_link
    context = {"dead_link": dead_link, "next": request.get_full_path() if comes_back else ""}
    return render(request, "pages/closed.html", context, status=403)


@require_safe
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if settings.INVITE_ONLY and not _is_admitted(request):
        whole = _TOKEN.match(token)
        found = whole and Invitation.objects.filter(token=whole[0], revoked=False).first()
        if not found or found.has_expired:
            return _turn_away(request, dead_link=True)
        _admit(request, invitation_id=found.pk)
        Invitation.objects.filter(pk=found.pk).update(uses=F("uses") + 1)
    return redirect("start")
