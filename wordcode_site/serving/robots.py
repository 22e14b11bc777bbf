"""What search engines may list: a few pages of an open site, and nothing of a closed one."""

import re

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from wordcode_site.middleware import Handler
from wordcode_site.operating import access_mode

_PUBLIC = re.compile(r"/(|rules/|credits/|solver/|puzzles/|learn/.*)")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """A crawler must fetch a page to see its `noindex`, and may list one that it may not fetch.

    So only the solver's answers are disallowed, which are public and costly.
    """
    disallowed = "" if access_mode.is_closed() else " /solver/?"
    return HttpResponse(f"User-agent: *\nDisallow:{disallowed}\n", content_type="text/plain")


def middleware(get_response: Handler) -> Handler:
    """A page is private unless it is named here, so a new one is private too."""

    def mark(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_public = _PUBLIC.fullmatch(request.path) and not access_mode.is_closed()
        if request.method != "POST" and not is_public:
            response["X-Robots-Tag"] = "noindex"
        return response

    return mark
