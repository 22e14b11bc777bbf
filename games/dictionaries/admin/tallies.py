"""What the lists of refused guesses and of reported secrets share: counts, and a row's buttons."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html_join

from games.dictionaries import history
from games.dictionaries.admin.base import EditingAdmin, require
from games.models import Dictionary

_BUTTON = '<button class="button {0}" name="{0}" value="{1}" aria-label="{2} {3}">{2}</button>'
_VIEW, _CHANGE = "games.view_refusedword", "games.change_refusedword"


class Decision(NamedTuple):
    label: str
    needs: tuple[str, ...]


class LanguageFilter(admin.SimpleListFilter):
    title = parameter_name = "language"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(Dictionary.objects.values_list("language", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return (
            queryset.filter(language=self.value())
            if self.value() in dict(self.lookup_choices)
            else queryset
        )


class DismissedFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("dismissed", "Dismissed")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, dismissed = super().choices(changelist)
        return iter([{**default, "display": "Waiting"}, dismissed])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(dismissed=self.value() == "dismissed")


class TallyAdmin(EditingAdmin):
    change_list_template = "admin/games/tallies.html"
    decisions = {"dismiss": Decision("Dismiss", (_CHANGE,))}  # Each under its action's name.
    list_display_links = None
    list_filter = [LanguageFilter, DismissedFilter]
    ordering = ["-times", "pk"]
    readonly_fields = ["text", "language", "times", "dismissed"]
    sortable_by = []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(_CHANGE)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(_VIEW) or self.has_change_permission(request)

    def remark(self, row: Any) -> str:
        """What to say in brackets after the word."""
        raise NotImplementedError

    def offers(self, verb: str, row: Any) -> bool:
        return verb != "dismiss" or not row.dismissed

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        may = request.user.has_perms
        allowed = {verb: each.label for verb, each in self.decisions.items() if may(each.needs)}
        alphabets = {each.language: each.display_alphabet() for each in Dictionary.objects.all()}

        def word(row: Any) -> str:
            shown, remark = alphabets[row.language].show(row.text), self.remark(row)
            return f"{shown} ({remark})" if remark else shown

        @admin.display(description="decision")
        def buttons(row: Any) -> str:
            verbs = [verb for verb in allowed if self.offers(verb, row)]
            return format_html_join(
                " ", _BUTTON, ((verb, row.pk, allowed[verb], row.text) for verb in verbs)
            )

        return [word, "language", "times", *([buttons] if allowed else [])]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """Handles a row's buttons. They post to the list's address, which keeps its filters."""
        for verb, decision in self.decisions.items():
            if (clicked := request.POST.get(verb, "")).isdecimal():
                require(request, *decision.needs)
                getattr(self, verb)(request, self.model.objects.filter(pk=clicked))
                return redirect(request.get_full_path())

        return super().changelist_view(request, extra_context)


def tell(request: HttpRequest, done: str, words: list[str]) -> None:
    if words:
        messages.success(request, f"{done} {history.naming(words)}.")
    else:
        messages.info(request, "That has already been dealt with.")
