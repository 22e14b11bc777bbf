"""What every request must satisfy, and what every response carries."""

import re
from collections.abc import Callable
from typing import Any

import brotli
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from wordcode_site import errors

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; frame-ancestors 'none'"
)

_HOLDS_NO_KEY = re.compile(r"/($|games/|service-worker)")
ONE_PACKET = 1100
MAX_REQUEST_BYTES = 64 * 1024
# A host's list is sent as text and as a table, and a form spells a Greek letter in six bytes.
MAX_LIST_BYTES = 512 * 1024
_TAKES_A_LIST = re.compile(r"/groups/(new|words)/|/g/\w+/rounds/new/")
# Far above what the admin takes, so that it can read a larger word file to its end and say what
# to do instead. It stores none of the excess.
MAX_UPLOAD_BYTES = 1024 * 1024 * 1024


class Compression(GZipMiddleware):
    """Brotli makes a page a tenth smaller than gzip does. But only Django's gzip pads a page
    against BREACH, so the pages that can show a key or a token keep to that."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        if not isinstance(response, HttpResponse):
            return super().process_response(request, response)
        if len(response.content) < ONE_PACKET:  # As the answer to a guess is.
            return response
        accepted = re.split(r"\s*,\s*", request.headers.get("Accept-Encoding", ""))
        if "br" not in accepted or not _HOLDS_NO_KEY.match(request.path):
            return super().process_response(request, response)
        response.content = brotli.compress(response.content, quality=5)
        response["Content-Length"] = len(response.content)
        response["Content-Encoding"] = "br"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response


def protective_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Pages are personal: neither a proxy nor the Back button may show one to someone else.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def no_nul_in_path(get_response: Handler) -> Handler:
    """Postgres fails on a NUL in a text, so no token from an address may hold one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.path = request.path.replace("\0", "\N{REPLACEMENT CHARACTER}")
        request.path_info = request.path_info.replace("\0", "\N{REPLACEMENT CHARACTER}")
        return get_response(request)

    return middleware


def size_limit(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        may_upload = request.path.startswith("/admin/") and request.user.is_staff
        usual = MAX_LIST_BYTES if _TAKES_A_LIST.fullmatch(request.path) else MAX_REQUEST_BYTES
        limit = MAX_UPLOAD_BYTES if may_upload else usual
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > limit:
            message = (
                _("That file is too large. The limit is 20 MB.")
                if may_upload
                else _("That request is too large. The limit is %(size)d KB.")
                % {"size": limit >> 10}
            )
            return errors.page(request, 413, message)
        return get_response(request)

    return middleware


def redirects_for_scripts(get_response: Handler) -> Handler:
    """A script that sends a form cannot read a redirect, so it gets the address with a 204."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and request.headers.get("X-Requested-With") == "form":
            response.status_code = 204
        return response

    return middleware
