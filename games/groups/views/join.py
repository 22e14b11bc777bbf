"""The field that takes a code or a pasted link."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import limits as rate_limits
from games.groups import codes, limits

# Only the path is followed, so a pasted link cannot lead to another site.
_LINK = re.compile(r"/(c|g|i|m|puzzles)/[0-9a-f]{20}(/restore)?")


@require_http_methods(["GET", "HEAD", "POST"])
def by_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "groups/by_code.html")
    typed = request.POST.get("code", "")[:2000]
    if link := _LINK.search(typed.lower()):
        return redirect(f"{link[0]}/")
    if code := codes.read(typed):
        group = codes.find(code)
        # Past a limit a right code is refused too, or guessing could go on. The browser's own
        # limit comes first, so that one pupil cannot use up the tries of the class.
        browser = request.META.get("CSRF_COOKIE")
        limits.WRONG_CODES.spend(browser or rate_limits.address(request), int(not group))
        limits.WRONG_CODES_BY_ADDRESS.spend(rate_limits.address(request), int(not group))
        if group:
            return redirect(group)
    context = {"typed": typed, "problem": _("That code is wrong, or it has expired.")}
    return render(request, "groups/by_code.html", context, status=422)
