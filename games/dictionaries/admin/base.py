from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import pool
from games.models import Dictionary

T = TypeVar("T")

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class EditingAdmin(ModelAdmin):
    """Writes go through `games.dictionaries`, which keeps the history and deletes nothing."""

    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        return None

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        return None


def editor(request: HttpRequest) -> int:
    return cast(int, request.user.pk)


def in_pool(request: HttpRequest, job: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """For work that grows with a dictionary or a file, which would hold up every player."""
    owner = ("editor", editor(request))
    return pool.run(partial(job, *args, **kwargs), owner=owner, lane=pool.LONG)


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(permissions):
        raise PermissionDenied


def dictionary_page(
    request: HttpRequest, name: str, dictionary: Dictionary, title: str, **context: Any
) -> HttpResponse:
    context |= admin.site.each_context(request) | {"dictionary": dictionary, "title": title}
    return render(request, f"admin/games/dictionary/{name}.html", context)
