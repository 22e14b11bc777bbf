from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html_join

from games.admin.base import EditingAdmin, editor, require
from games.dictionaries import history, unknown_words
from games.models import Dictionary, RefusedWord

_BUTTON = '<button class="button {0}" name="{0}" value="{1}" aria-label="{2} {3}">{2}</button>'
_NEEDS = {
    "accept": ("games.change_refusedword", "games.add_word"),
    "dismiss": ("games.change_refusedword",),
}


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


class RefusedWordAdmin(EditingAdmin):
    actions = ["accept", "dismiss"]
    list_display_links = None
    list_filter = [LanguageFilter, DismissedFilter]
    ordering = ["-times", "pk"]
    readonly_fields = ["text", "language", "times", "dismissed"]
    sortable_by = []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_accept_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(_NEEDS["accept"])

    def get_queryset(self, request: HttpRequest) -> QuerySet[RefusedWord]:
        return unknown_words.still_missing()

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        allowed = [verb for verb, needs in _NEEDS.items() if request.user.has_perms(needs)]

        alphabets = {each.language: each.alphabet for each in Dictionary.objects.all()}

        def word(refused: Any) -> str:
            shown = alphabets[refused.language].show(refused.text)
            return f"{shown}{' (removed by an editor)' if refused.was_removed else ''}"

        @admin.display(description="decision")
        def buttons(word: RefusedWord) -> str:
            verbs = [verb for verb in allowed if verb == "accept" or not word.dismissed]
            return format_html_join(
                " ",
                _BUTTON,
                ((verb, word.pk, verb.capitalize(), word.text) for verb in verbs),
            )

        return [word, "language", "times", *([buttons] if allowed else [])]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """Handles a row's buttons. They post to the list's address, which keeps its filters."""
        for verb, needs in _NEEDS.items():
            if (clicked := request.POST.get(verb, "")).isdecimal():
                require(request, *needs)
                getattr(self, verb)(request, RefusedWord.objects.filter(pk=clicked))
                return redirect(request.get_full_path())

        return super().changelist_view(request, extra_context)

    @admin.action(description="Accept as guesses", permissions=["accept"])
    def accept(self, request: HttpRequest, chosen: QuerySet[RefusedWord]) -> None:
        _tell(request, "Accepted", unknown_words.accept(chosen=chosen, by=editor(request)))

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, chosen: QuerySet[RefusedWord]) -> None:
        _tell(request, "Dismissed", unknown_words.dismiss(chosen=chosen, by=editor(request)))


def _tell(request: HttpRequest, done: str, words: list[str]) -> None:
    if words:
        messages.success(request, f"{done} {history.naming(words)}.")
    else:
        messages.info(request, "That has already been dealt with.")
