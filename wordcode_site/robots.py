"""What search engines may list: a few pages of an open site, and nothing of a closed one."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from wordcode_site.middleware import Handler

_PUBLIC = re.compile(r"/(|rules/|credits/|solver/|puzzles/|learn/.*)")
# Not the links that players share. A crawler must fetch one to learn that it may not be listed,
# and a chat program to draw its card.
_NOT_CRAWLED = ["/accounts/", "/admin/", "/games/", "/settings/", "/stats/", "/solver/?"]


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    paths = ["/"] if settings.INVITE_ONLY else _NOT_CRAWLED
    lines = ["User-agent: *\n", *(f"Disallow: {path}\n" for path in paths)]
    return HttpResponse(lines, content_type="text/plain")


def middleware(get_response: Handler) -> Handler:
    """A page is private unless it is named here, so a new one is private too."""

    def mark(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_public = _PUBLIC.fullmatch(request.path) and not settings.INVITE_ONLY
        if request.method != "POST" and not is_public:
            response["X-Robots-Tag"] = "noindex"
        return response

    return mark
