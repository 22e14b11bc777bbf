"""A closed site: who gets in, and what everyone else sees."""

import re
from collections.abc import Callable

from django.contrib.auth import SESSION_KEY as USER_KEY
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.models import User
from games import limits
from games.play import players
from games.refusals import TooMany
from wordcode_site import errors
from wordcode_site.middleware import Handler
from wordcode_site.models import Admission, Invitation
from wordcode_site.operating import access_mode, admissions

# Holds the id of the invitation that a guest came by.
SESSION_KEY = "admitted"
ADMISSIONS = limits.Limit("admissions", 600, 600)

# The links that let a stranger in: how each starts, and the invitation that a token stands for.
LINKS: dict[str, Callable[[str], Invitation | None]] = {
    "/i/": admissions.by_operator,
    "/c/": admissions.by_challenge,
    "/g/": admissions.by_group,
    "/m/": admissions.by_group,
}
# What follows it is ignored, because chat programs add to a link.
_TOKEN = re.compile(r"[0-9a-f]{20}")
_ALWAYS_OPEN = re.compile(
    r"""(?x)
    /accounts/ (?! $ | download/ | signup/ )  # Every step of signing in.
    | /admin (/|$)                            # It sends strangers to sign in.
    | /join/$                                 # A right code leads to a link.
    | /( robots\.txt | manifest\.webmanifest | service-worker\.js )$
    """
)
_OWN_DATA = {"/accounts/", "/accounts/download/"}


def middleware(get_response: Handler) -> Handler:
    def guard(request: HttpRequest) -> HttpResponse:
        if not access_mode.is_closed() or request.user.is_authenticated:
            request.admitted = True  # type: ignore[attr-defined]
            return get_response(request)
        before = _guest_and_invitation(request)
        try:
            admitted = _is_admitted(request) or _admit_by_link(request)
        except TooMany as refusal:
            response = errors.page(request, refusal.status, str(refusal))
            response["Retry-After"] = str(refusal.seconds)
            return response
        request.admitted = admitted  # type: ignore[attr-defined]
        if not admitted and not _is_open(request):
            return _turn_away(request)
        response = get_response(request)
        if _guest_and_invitation(request) != before:
            _record_admission(request)
        return response

    return guard


def _is_admitted(request: HttpRequest) -> bool:
    return _invitation(request) is not None and not _is_switched_off(request)


def _invitation(request: HttpRequest) -> Invitation | None:
    came_in = SESSION_KEY in request.session
    return admissions.standing(request.session[SESSION_KEY]) if came_in else None


def _is_switched_off(request: HttpRequest) -> bool:
    """Django treats such an account's browser as signed out, but leaves its session whole."""
    user_id = request.session.get(USER_KEY)
    return user_id is not None and User.objects.filter(pk=user_id, is_active=False).exists()


def _admit_by_link(request: HttpRequest) -> bool:
    start, token = request.path[:3], _TOKEN.match(request.path, 3)
    if start not in LINKS or not token or _is_barred(request):
        return False
    if not (invitation := LINKS[start](token[0])):
        return False
    ADMISSIONS.spend(limits.address(request))  # Each stores a session.
    request.session[SESSION_KEY] = invitation.pk
    Invitation.objects.filter(pk=invitation.pk).update(uses=F("uses") + 1)
    return True


def _is_barred(request: HttpRequest) -> bool:
    """For a browser that is not admitted. Only the operator may undo what the operator did."""
    was_revoked = SESSION_KEY in request.session
    return _is_switched_off(request) or (was_revoked and not request.path.startswith("/i/"))


def _guest_and_invitation(request: HttpRequest) -> tuple[int | None, int | None]:
    guest_id = None if request.user.is_authenticated else players.find(request)
    return guest_id, request.session.get(SESSION_KEY)


def _record_admission(request: HttpRequest) -> None:
    guest_id, _ = _guest_and_invitation(request)
    if guest_id and SESSION_KEY in request.session:
        came_by = {"invitation": _invitation(request)}
        Admission.objects.update_or_create(player_id=guest_id, defaults=came_by)


def _is_open(request: HttpRequest) -> bool:
    """A guest who has been shut out may still take their games away."""
    if request.path in _OWN_DATA:
        return players.find(request) is not None
    return bool(_ALWAYS_OPEN.match(request.path))


def _turn_away(request: HttpRequest) -> HttpResponse:
    is_barred = _is_barred(request)
    dead_link = request.path.startswith(tuple(LINKS)) and not is_barred
    comes_back = request.method == "GET" and not dead_link
    context = {
        "is_barred": is_barred,
        "dead_link": dead_link,
        "next": request.get_full_path() if comes_back else "",
    }
    return render(request, "pages/closed.html", context, status=403)


@require_safe
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever gets this far has been let in."""
    return redirect("start")
