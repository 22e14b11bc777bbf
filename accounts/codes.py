"""The pages that take a code: to sign in, to confirm an address, and to confirm who one is.

allauth keeps an emailed code in the session that asked for it, and knows nothing of what has
happened to the account since. These views check that before a code is used.
"""

from typing import Any
from urllib.parse import urlsplit

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from allauth.account.stages import LoginStage
from allauth.account.utils import passthrough_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import addresses, mail
from accounts.allauth_private import AwaitedCode

# In the session: the last sign-in code went to the console, and so proves no address.
PRINTED = "code_was_printed"


class SaysWhenLate:
    """allauth sends whoever comes too late back to the first page, without a word."""

    first_page: str
    too_late = gettext_lazy("That code has expired. Ask for a new one.")
    in_time = False

    def dispatch(self, request: HttpRequest) -> HttpResponse:
        response: HttpResponse = super().dispatch(request)  # type: ignore[misc]
        sent_to = urlsplit(response.get("Location", "")).path
        if not self.in_time and sent_to == reverse(self.first_page):
            return start_again(request, self.first_page, str(self.too_late))
        return response

    def post(self, request: HttpRequest) -> Any:
        self.in_time = True
        return super().post(request)  # type: ignore[misc]


def start_again(request: HttpRequest, page: str, why: str) -> HttpResponse:
    messages.error(request, why)
    return redirect(passthrough_next_redirect_url(request, reverse(page), "next"))


class TakesEmailedCode:
    request: HttpRequest

    @property
    def first_page(self) -> str:
        raise NotImplementedError

    def fits(self, code: AwaitedCode) -> bool:
        return code.address == code.user.email

    def use(self, code: AwaitedCode, form: Form) -> Any:
        return super().form_valid(form)  # type: ignore[misc]

    def form_valid(self, form: Form) -> Any:
        # Checked only once the code is right, or the page would show who has an account.
        code = AwaitedCode(self)
        if self.fits(code) and addresses.spend_code(user=code.user, sent_at=code.sent_at):
            return self.use(code, form)
        code.cancel()
        why = _(
            "That code no longer works: a newer one has been used, or the account has changed. "
            "Start again for a new one."
        )
        return start_again(self.request, self.first_page, why)

    def form_invalid(self, form: Form) -> Any:
        if AwaitedCode(self).count_wrong_try():
            return self.render_to_response(self.get_context_data(form=form))  # type: ignore[attr-defined]
        why = _("That code was wrong three times, so it is cancelled. Start again for a new one.")
        return start_again(self.request, self.first_page, why)


class SignInView(SaysWhenLate, TakesEmailedCode, allauth.ConfirmLoginCodeView):  # type: ignore[misc]
    first_page = "account_request_login_code"

    def fits(self, code: AwaitedCode) -> bool:
        return super().fits(code) and not (self.was_printed() and settings.SENDS_MAIL)

    def was_printed(self) -> bool:
        return bool(self.request.session.get(PRINTED))

    @transaction.atomic
    def form_valid(self, form: Form) -> Any:
        return super().form_valid(form)

    def use(self, code: AwaitedCode, form: Form) -> Any:
        if settings.SENDS_MAIL:
            addresses.prove(self.request, user=code.user)
        proved = addresses.is_proved(code.user)
        response = super().use(code, form)
        # allauth takes any code as proof, even one that was read from the console.
        EmailAddress.objects.filter(user=code.user).update(verified=proved)
        return response


class ReauthenticateView(SaysWhenLate, TakesEmailedCode, allauth.ConfirmReauthenticationCodeView):  # type: ignore[misc]
    first_page = "account_request_reauthentication_code"


class ConfirmAddressView(TakesEmailedCode, allauth.ConfirmEmailVerificationCodeView):  # type: ignore[misc]
    """At sign-up, at the sign-in of an account that never confirmed, and for a new address."""

    @property
    def first_page(self) -> str:
        if self.request.user.is_authenticated:
            return "account_email"
        return "account_signup" if self.stage and self.stage.login.signup else "account_login"

    def fits(self, code: AwaitedCode) -> bool:
        return self.request.user == code.user or super().fits(code)

    def form_valid(self, form: Form) -> Any:
        user = AwaitedCode(self).user
        former, was_proved = user.email, addresses.is_proved(user)
        with transaction.atomic():
            response = super().form_valid(form)
        # After the transaction, so that a slow mail server holds no lock.
        if user.email != former:
            mail.tell_former_address(former, new=user.email if was_proved else None)
        return response

    def use(self, code: AwaitedCode, form: Form) -> Any:
        if self.stage and not addresses.is_proved(code.user):
            addresses.shut_out_others(self.request, user=self.stage.login.user)
        addresses.void_codes(user=code.user)
        return super().use(code, form)


def confirm_address(request: HttpRequest) -> Any:
    return ConfirmAddressView.as_view()(request) if settings.SENDS_MAIL else redirect("account")


class AddressUnchanged(LoginStage):  # type: ignore[misc]
    """The last stage of a sign-in, which may have waited at the second step for minutes."""

    key = "address_unchanged"

    def handle(self) -> tuple[HttpResponse | None, bool]:
        if not self.login.email or self.login.email.lower() == self.login.user.email:
            return None, True
        why = _("This step has expired. Please start again.")
        return start_again(self.request, "account_login", why), False
