"""Invitations: made, seen and revoked by superusers and by whoever is given the permissions."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from wordcode_site.models import Invitation


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "state", "uses", "last_day", "created_at"]
    search_fields = ["name"]
    ordering = ["-created_at"]
    actions = ["revoke"]
    formfield_overrides = {
        models.DateField: {"widget": forms.DateInput({"type": "date"}, "%Y-%m-%d")}
    }

    def get_fields(self, request: HttpRequest, obj: Invitation | None = None) -> list[Any]:
        return ["name", "last_day", *(["revoked", "uses", "created_at"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Invitation | None = None) -> list[str]:
        return ["uses", "created_at"]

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
        context["invite_only"] = settings.INVITE_ONLY
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description="Link")
    def state(self, invitation: Invitation) -> str:
        return "Revoked" if invitation.revoked else "Expired" if invitation.has_expired else "Works"

    @admin.action(description="Revoke selected invitations", permissions=["change"])
    def revoke(self, request: HttpRequest, chosen: models.QuerySet[Invitation]) -> None:
        invitations = list(chosen.filter(revoked=False))
        chosen.update(revoked=True)
        for invitation in invitations:
            self.log_change(request, invitation, "Revoked.")
        self.message_user(request, f"Invitations revoked: {len(invitations)}.")
