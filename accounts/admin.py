"""Superusers grant staff status and groups here. Nobody sees a credential or a game."""

from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from accounts.removal import DELETED_EDITOR
from games.admin.merging import MergingForm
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

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(email=DELETED_EDITOR)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        guests = Player.objects.filter(user=None).count
        return super().changelist_view(request, {"title": "Accounts", "guests": guests})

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
