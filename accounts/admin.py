"""Superusers grant staff status and groups here. Nobody sees a credential or a game."""

from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts import mail
from accounts.models import User
from accounts.removal import DELETED_EDITOR
from accounts.reset_tokens import ResetTokens
from games.dictionaries.admin.merging import MergingForm
from games.models import Player

# allauth's own pages would show TOTP secrets, recovery codes and tokens. It registers them on
# import, and this app may be loaded first.
for app in ("account", "mfa", "socialaccount"):
    import_module(f"allauth.{app}.admin")
admin.site.unregister([Authenticator, EmailAddress, SocialAccount, SocialApp, SocialToken])


@admin.register(User)
class UserAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = MergingForm
    list_display = ["email", "is_staff", "is_superuser", "is_active", "date_joined", "last_login"]
    list_filter = ["is_staff", "is_active", "groups"]
    search_fields = ["email"]
    ordering = ["email"]
    fields = ["email", "is_active", "is_staff", "groups", "is_superuser", "date_joined"]
    filter_horizontal = ["groups"]
    actions = ["make_reset_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(email=DELETED_EDITOR)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        guests = Player.objects.filter(user=None).count
        return super().changelist_view(request, {"title": "Accounts", "guests": guests})

    @admin.action(description="Make password reset links", permissions=["reset"])
    def make_reset_links(self, request: HttpRequest, chosen: QuerySet[User]) -> HttpResponse | None:
        links = []
        for user in chosen:
            if user == request.user:
                messages.warning(request, "Use “Change password” for your own account.")
            elif not user.is_active:
                messages.warning(request, f"{user.email} is switched off. Switch it on first.")
            else:
                links.append((user, _reset_link(request, user)))
                self.log_change(request, user, "Made a password reset link.")
        if not links:
            return None
        context = self.admin_site.each_context(request)
        context |= {"title": "Password reset links", "links": links}
        return render(request, "admin/accounts/user/reset_links.html", context)

    def has_reset_permission(self, request: HttpRequest) -> bool:
        # With a mail server, using a link counts as proof of the address.
        return self.has_change_permission(request) and not settings.SENDS_MAIL

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        own_keys = ["is_active", "is_staff", "is_superuser"] if obj == request.user else []
        return ["email", "date_joined", *own_keys]

    def has_view_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return self.has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Whatever a group allows: whoever can edit a user can make a superuser.
        return isinstance(request.user, User) and request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False


def _reset_link(request: HttpRequest, user: User) -> str:
    parts = [user_pk_to_url_str(user), ResetTokens().make_token(user)]
    return mail.origin(request) + reverse("account_reset_password_from_key", args=parts)
