from typing import Any

from allauth.account import forms
from allauth.account.models import EmailAddress
from allauth.core import context
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import addresses, unconfirmed
from accounts.models import User


class OnePassword:
    """A new password is typed once. The page has a button that shows it."""

    fields: dict[str, Any]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("password2", None)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")


class SignupForm(OnePassword, forms.SignupForm):  # type: ignore[misc]
    earlier: User | None = None

    def validate_unique_email(self, value: str) -> str:
        if settings.SENDS_MAIL:
            self.earlier = unconfirmed.users().filter(email=value).first()
        else:
            unconfirmed.discard(value)
        return value if self.earlier else str(super().validate_unique_email(value))

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        # Hashed for a known address too, so that its answer takes as long.
        hashed = make_password(self.cleaned_data.pop("password1")) if settings.SENDS_MAIL else ""
        try:
            user, response = (self.earlier, None) if self.earlier else super().try_save(request)
        except IntegrityError:
            messages.error(request, _("That sign-up was sent twice. Sign in, or try it again."))
            return None, redirect("account_login")
        if user and hashed:
            unconfirmed.hold_password(request, user, hashed)
        return user, response


class ChangeEmailForm(forms.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        if not settings.SENDS_MAIL:
            unconfirmed.discard(self.cleaned_data["email"])
        return str(super().clean_email())

    def save(self, request: HttpRequest) -> Any:
        if settings.SENDS_MAIL:
            return super().save(request)
        # No mail can confirm the new address, so it holds at once, as at sign-up.
        addresses.assign(user=self.user, address=self.cleaned_data["email"], proved=False)
        messages.success(request, _("Your email address has been changed."))
        return EmailAddress.objects.get(user=self.user)


class ConfirmAddressForm(forms.ConfirmEmailVerificationCodeForm):  # type: ignore[misc]
    def clean_code(self) -> str:
        # allauth checks the code and then that the address is free, with no hook in between.
        forms.BaseConfirmCodeForm.clean_code(self)
        if self.user and self.user.email != self.email:
            unconfirmed.discard(self.email)
        return str(super().clean_code())


class ChangePasswordForm(OnePassword, forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(OnePassword, forms.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(OnePassword, forms.ResetPasswordKeyForm):  # type: ignore[misc]
    @transaction.atomic
    def save(self) -> None:
        if settings.SENDS_MAIL:
            addresses.prove(context.request, user=self.user)
        super().save()
