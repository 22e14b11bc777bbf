"""What holds for every page of the admin, Django's own included."""

from collections.abc import Callable, Iterator
from typing import Any

from django.contrib.admin import ModelAdmin, helpers
from django.contrib.admin.views.main import ERROR_FLAG, IGNORED_PARAMS, PAGE_VAR, SEARCH_VAR
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from games.dictionaries.admin.uploading import DiscardingExcess

_LANGUAGE = "en"
_LARGEST_ID = 2**63 - 1


class AdminMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_admin(request):
            return self.get_response(request)
        request.upload_handlers = [DiscardingExcess(request), *request.upload_handlers]
        # Always English: Django's own pages are translated, but ours are not.
        with translation.override(_LANGUAGE):
            response = self.get_response(request)
        if response.status_code < 400:  # An error page is the site's, in the visitor's language.
            response["Content-Language"] = _LANGUAGE
        return response

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> None:
        """Refuse values that would crash a query: Django's admin passes them on unchecked."""
        if not (_is_admin(request) and request.user.is_staff):
            return
        sent = [*request.GET.lists(), *request.POST.lists()]
        values = [value for name, values in sent if name != SEARCH_VAR for value in values]
        if "\0" in request.path or any(map(_is_unstorable, values)):
            raise BadRequest
        if not all(map(str.isdecimal, request.POST.getlist(helpers.ACTION_CHECKBOX_NAME))):
            raise BadRequest
        is_list = getattr(view, "__name__", "") == "changelist_view"
        if is_list and not {*request.GET} <= {*_parameters(view.model_admin)}:
            raise BadRequest


def _is_admin(request: HttpRequest) -> bool:
    return request.path.startswith("/admin/")


def _is_unstorable(value: str) -> bool:
    """Postgres has no NUL in text, and SQLite no number past 64 bits."""
    try:
        return abs(int(value)) > _LARGEST_ID
    except ValueError:
        return "\0" in value or value.isdecimal()  # Python refuses thousands of digits.


def _parameters(listing: "ModelAdmin[Any]") -> Iterator[str]:
    """Those that a list's own links use. Django would take any lookup, such as text__regex=(."""
    yield from (*IGNORED_PARAMS, PAGE_VAR, ERROR_FLAG)
    for each in listing.list_filter:
        if isinstance(each, str):
            yield from (each, f"{each}__exact", f"{each}__id__exact", f"{each}__isnull")
        else:
            yield getattr(each, "parameter_name", "")
