"""Refusing a Content-Type header that Django would trip over."""

import codecs
from collections.abc import Callable, Iterable
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.utils.http import parse_header_parameters

Application = Callable[[dict[str, Any], Any], Iterable[bytes]]

CHARSETS = {"utf-8", "ascii", "iso8859-1", "cp1252"}
_UNREADABLE = "wordcode.unreadable_content_type"


def screened(application: Application) -> Application:
    """Django decodes the query with the header's charset, even rot13, before any middleware runs.

    So the header is taken away here, and `Middleware` gives the refusal its page.
    """

    def screen(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if not _is_readable(environ.get("CONTENT_TYPE", "")):
            environ |= {"CONTENT_TYPE": "", _UNREADABLE: True}
        return application(environ, start_response)

    return screen


def _is_readable(header: str) -> bool:
    try:
        _, parameters = parse_header_parameters(header)
        return codecs.lookup(parameters.get("charset", "utf-8")).name in CHARSETS
    except (ValueError, TypeError):
        return False
    except LookupError:
        return True  # Django ignores a charset that Python does not know.


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if _UNREADABLE in request.META:
            raise BadRequest
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """Each part of a form has such headers too. By now the size limit has been checked."""
        if request.content_type == "multipart/form-data":
            try:
                request.POST  # noqa: B018
            except (TypeError, UnreadablePostError):  # The second: an upload was cut off.
                raise BadRequest from None
