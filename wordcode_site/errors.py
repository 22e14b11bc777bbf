"""Error pages. They are drawn without the database, which may be what failed."""

import sys
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games import preferences
from games.refusals import Refusal, TooMany

TITLES = {
    403: _("Not allowed"),
    404: _("Nothing here"),
    429: _("One moment"),
    500: _("Something broke"),
    503: _("Back shortly"),
}


def page(request: HttpRequest, status: int, message: str | Promise) -> HttpResponse:
    chosen = preferences.of(request)
    context = {
        "preferences": chosen,
        "digits": str(status),
        "title": TITLES.get(status, _("That did not work")),
        "message": message,
    }
    with translation.override(preferences.interface_language(request, chosen)):
        return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return page(request, 400, _("The server could not understand that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return page(request, 403, _("You do not have permission to do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This page has expired, or cookies are blocked. Reload it and try again.")
    return page(request, 403, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return page(request, 404, _("This page does not exist, or it belongs to another player."))


def too_many(request: HttpRequest) -> HttpResponse:
    """For allauth's rate limits."""
    return page(
        request, 429, _("Too many tries in a short time. Wait a few minutes, then try again.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        message = _("The game cannot reach its database. Nothing is lost: try again in a moment.")
        response = page(request, 503, message)
        response["Retry-After"] = "5"
        return response
    return page(request, 500, _("The fault is ours, and your games are safe. Please try again."))


class RefusalMiddleware:
    """Shows a refusal that no view has dealt with, and Django's blank 405, as an error page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code != 405:
            return response
        explained = page(request, 405, _("That address cannot be opened in that way."))
        explained["Allow"] = response.get("Allow", "")
        return explained

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        response = page(request, exception.status, str(exception))
        if isinstance(exception, TooMany):
            response["Retry-After"] = str(exception.seconds)
        return response
