from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from games.dictionaries import changes, reported_secrets
from games.dictionaries.admin.base import editor
from games.dictionaries.admin.tallies import Decision, TallyAdmin, tell
from games.models import Role
from games.models.dictionaries import Mark, ReportedSecret

_DEMOTING = ("games.change_refusedword", "games.change_word")


class ReportedSecretAdmin(TallyAdmin):
    actions = ["demote", "rare", "dismiss"]
    decisions = {
        "demote": Decision("Guess only", _DEMOTING),
        "rare": Decision("Draw rarely", _DEMOTING),
        **TallyAdmin.decisions,
    }

    def has_demote_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(_DEMOTING)

    def get_queryset(self, request: HttpRequest) -> QuerySet[ReportedSecret]:
        return reported_secrets.still_answers()

    def remark(self, row: Any) -> str:
        return "" if row.mark == Mark.ORDINARY else row.mark

    def offers(self, verb: str, row: Any) -> bool:
        return super().offers(verb, row) and (verb, row.mark) != ("rare", Mark.RARE)

    @admin.action(description="Make guess-only", permissions=["demote"])
    def demote(self, request: HttpRequest, chosen: QuerySet[ReportedSecret]) -> None:
        try:
            words = reported_secrets.demote(chosen=chosen, to=Role.GUESS, by=editor(request))
        except changes.EditRefused as refusal:
            messages.error(request, f"{refusal} Nothing was changed.")
        else:
            tell(request, "Made guess-only:", words)

    @admin.action(description="Draw rarely", permissions=["demote"])
    def rare(self, request: HttpRequest, chosen: QuerySet[ReportedSecret]) -> None:
        words = reported_secrets.demote(chosen=chosen, to=Mark.RARE, by=editor(request))
        tell(request, "Marked as rare:", words)

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, chosen: QuerySet[ReportedSecret]) -> None:
        tell(request, "Dismissed", reported_secrets.dismiss(chosen=chosen, by=editor(request)))
