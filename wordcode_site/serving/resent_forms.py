"""An account form that is sent twice acts once, and both tries get the same reply.

At a second tap the browser drops the first reply, and with it the new session's cookie. Each
drawing of such a form has a random `form_id`, which tells a second tap from a new attempt.
"""

from time import sleep

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from games import limits, waiting
from games.refusals import TooMany
from wordcode_site.middleware import MAX_REQUEST_BYTES, Handler

# The sign-in limits count in the same cache, which drops entries when it is full.
REPLIES = limits.Limit("form-replies", 1200, 600)
UNDER_WAY = "under way"
# In seconds.
KEPT_FOR = 120
LONGEST_WAIT = 30
PAUSE = 0.25


def middleware(get_response: Handler) -> Handler:
    """It must wrap every middleware that sets a cookie."""

    def reply_once(request: HttpRequest) -> HttpResponse:
        token = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not (token and _has_form_id(request) and _is_within_limit(request)):
            return get_response(request)
        key = _key(request, token)
        if not cache.add(key, UNDER_WAY, LONGEST_WAIT) and (first := _first_reply(key)):
            return first
        response = get_response(request)
        if response.status_code != 302:  # It was refused, and may be tried again.
            cache.delete(key)
            return response
        cache.set(key, response, KEPT_FOR)
        # The cookies may arrive, and the second tap come while the next page loads.
        if renewed := response.cookies.get(settings.CSRF_COOKIE_NAME):
            cache.set(_key(request, renewed.value), response, KEPT_FOR)
        return response

    return reply_once


def _has_form_id(request: HttpRequest) -> bool:
    """The size limit comes later, so only a small, plain form is read here."""
    length = request.META.get("CONTENT_LENGTH", "")
    return (
        request.path.startswith("/accounts/")
        and request.content_type == "application/x-www-form-urlencoded"
        and length.isdecimal()
        and int(length) <= MAX_REQUEST_BYTES
        and "form_id" in request.POST
    )


def _is_within_limit(request: HttpRequest) -> bool:
    try:
        REPLIES.spend(limits.address(request))
    except TooMany:
        return False
    return True


def _key(request: HttpRequest, token: str) -> str:
    """The reply may sign a browser in, so it takes the same CSRF cookie and every field."""
    fields = [each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken"]
    sent = repr((token, request.get_full_path(), fields))
    return "reply:" + salted_hmac("resent-forms", sent, algorithm="sha256").hexdigest()


def _first_reply(key: str) -> HttpResponse | None:
    """None if the first try was refused, or never ended: UNDER_WAY expires."""
    while (reply := cache.get(key)) == UNDER_WAY:
        with waiting.away_from_database():
            sleep(PAUSE)
    return reply  # type: ignore[no-any-return]
