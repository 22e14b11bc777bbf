from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.dictionaries import unknown_words
from games.dictionaries.admin.base import editor
from games.dictionaries.admin.tallies import Decision, TallyAdmin, tell
from games.models import RefusedWord

_ACCEPTING = ("games.change_refusedword", "games.add_word")


class RefusedWordAdmin(TallyAdmin):
    actions = ["accept", "dismiss"]
    decisions = {"accept": Decision("Accept", _ACCEPTING), **TallyAdmin.decisions}

    def has_accept_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(_ACCEPTING)

    def get_queryset(self, request: HttpRequest) -> QuerySet[RefusedWord]:
        return unknown_words.still_missing()

    def remark(self, row: Any) -> str:
        return "removed by an editor" if row.was_removed else ""

    @admin.action(description="Accept as guesses", permissions=["accept"])
    def accept(self, request: HttpRequest, chosen: QuerySet[RefusedWord]) -> None:
        tell(request, "Accepted", unknown_words.accept(chosen=chosen, by=editor(request)))

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, chosen: QuerySet[RefusedWord]) -> None:
        tell(request, "Dismissed", unknown_words.dismiss(chosen=chosen, by=editor(request)))
