import logging
import re
import time
from collections.abc import Callable
from http import HTTPMethod

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

Handler = Callable[[HttpRequest], HttpResponse]

_PRIVATE = re.compile(
    r"""(?mx)
    ( /[cgi]/ | /password/reset/key/ | /confirm-email/ ) \S+  # Whoever holds the link can use it.
    | ^( DETAIL: | CONTEXT: | LINE\ \d+: ) .*                 # Postgres quotes a row or statement.
    """
)
_NAMED_GROUP = re.compile(r"\(\?P(<\w+>)[^)]*\)")

# Its lines hold nothing that a visitor wrote, so the formatter has nothing to hide in them.
_requests = logging.getLogger("wordcode.requests")


class Formatter(logging.Formatter):
    """Keeps tokens and secret words out of messages and tracebacks."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return text if record.name == _requests.name else _PRIVATE.sub(r"\1\2[hidden]", text)


def requests(get_response: Handler) -> Handler:
    """Logs a line for each request, with the route's pattern in the place of its address."""
    if not settings.LOG_REQUESTS:
        raise MiddlewareNotUsed
    _requests.setLevel(logging.INFO)

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        method = request.method if request.method in HTTPMethod.__members__ else "OTHER"
        took = 1000 * (time.perf_counter() - began)
        _requests.info("%s %s %d %.0fms", method, _route(request), response.status_code, took)
        return response

    return middleware


def _route(request: HttpRequest) -> str:
    try:
        match = request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return "-"
    return "/" + _NAMED_GROUP.sub(r"\1", match.route).strip("^$")
