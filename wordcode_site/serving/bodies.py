"""A view gets a request's whole body, or is not called."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO, Any

import gevent
from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from games import waiting

Application = Callable[[dict[str, Any], Any], Iterable[bytes]]

_ALL_BUT_THE_BOUNDARY = re.compile(r"(?i);(?!\s*boundary=)[^;]*")


class _Input:
    """Django asks only for bytes that were promised, and takes too few for a shorter form."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.readline = stream.readline

    def read(self, size: int) -> bytes:
        data = b""
        stalled = gevent.Timeout(settings.CLIENT_TIMEOUT, False)
        with waiting.away_from_database(), stalled, suppress(OSError):
            data = self._stream.read(size)
        if len(data) < size:
            # Not an OSError, after which the CSRF check would go on with an empty form.
            raise BadRequest("The client stalled or left.")
        return data


def checked(application: Application) -> Application:
    def check(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        # Our pages send UTF-8. Django would use any charset named here, even rot13, and crash.
        environ["CONTENT_TYPE"] = _ALL_BUT_THE_BOUNDARY.sub("", environ.get("CONTENT_TYPE", ""))
        environ["wsgi.input"] = _Input(environ["wsgi.input"])
        return application(environ, start_response)

    return check


class Middleware:
    """Refuses a form with a garbled header in one part, on which Django would crash."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """By now the size limit has been checked, and the admin has set its upload handlers."""
        try:
            request.POST  # noqa: B018
        except TypeError:
            raise BadRequest from None
