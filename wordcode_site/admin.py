"""Invitations: made, seen and revoked by superusers and by whoever is given the permissions."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games import nicknames
from games.models.groups import Group
from wordcode_site.models import Invitation
from wordcode_site.operating import access_mode, admissions


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "made_by", "state", "uses", "last_day", "created_at"]
    list_filter = ["kind", "revoked"]
    search_fields = ["name"]
    ordering = ["-kind", "-created_at"]  # The operator's own come first.
    actions = ["revoke"]
    formfield_overrides = {
        models.DateField: {"widget": forms.DateInput({"type": "date"}, "%Y-%m-%d")}
    }

    def get_fields(self, request: HttpRequest, obj: Invitation | None = None) -> list[Any]:
        return ["name", "last_day", *(["revoked", "made_by", "uses", "created_at"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Invitation | None = None) -> list[str]:
        return ["made_by", "uses", "created_at"]

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        # Only what was changed, or a visitor's use at this moment would be lost.
        obj.save(update_fields=form.changed_data if change else None)

    def response_add(
        self, request: HttpRequest, obj: Invitation, post_url_continue: str | None = None
    ) -> HttpResponse:
        """On to the link, which is what the admin came for."""
        if "_addanother" in request.POST or not self.has_view_permission(request):
            return super().response_add(request, obj, post_url_continue)
        return redirect("admin:wordcode_site_invitation_change", obj.pk)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["invite_only"] = access_mode.is_closed()
        return super().render_change_form(request, context, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Deleting is for tidying up, and must not change who can play."""
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, lacking, [*protected, *filter(None, map(_reason_to_keep, objs))]

    @admin.display(description="Made by")
    def made_by(self, invitation: Invitation) -> str:
        if invitation.kind == Invitation.Kind.OPERATOR:
            return "An admin"
        if not (inviter := admissions.inviter(invitation.kind, invitation.source_id)):
            return "A player"
        if invitation.kind == Invitation.Kind.GROUP:
            group = Group.objects.filter(pk=invitation.source_id or 0)
            return f"The host of “{group.values_list('name', flat=True).first()}”"
        return f"“{name}”" if (name := nicknames.latest(inviter)) else "A player"

    @admin.display(description="Link")
    def state(self, invitation: Invitation) -> str:
        if invitation.revoked:
            return "Revoked"
        if invitation.has_expired:
            return "Expired"
        if invitation.kind == Invitation.Kind.OPERATOR:
            return "Works"
        if not (inviter := admissions.inviter(invitation.kind, invitation.source_id)):
            return "Unknown" if invitation.kind == Invitation.Kind.EARLIER else "Deleted"
        return "Its maker is shut out" if admissions.is_shut_out(inviter) else "Works"

    @admin.action(description="Revoke selected invitations", permissions=["change"])
    def revoke(self, request: HttpRequest, chosen: models.QuerySet[Invitation]) -> None:
        invitations = list(chosen.filter(revoked=False))
        chosen.update(revoked=True)
        for invitation in invitations:
            self.log_change(request, invitation, "Revoked.")
        self.message_user(request, f"Invitations revoked: {len(invitations)}.")


def _reason_to_keep(invitation: Invitation) -> str:
    if invitation.uses and not invitation.revoked:
        return (
            f"The admission of the guests who came by “{invitation}”, who would be shut out. "
            "If you want that, revoke it first."
        )
    if admissions.inviter(invitation.kind, invitation.source_id):
        return f"The record of “{invitation}”, without which its link would let anyone in."
    return ""
