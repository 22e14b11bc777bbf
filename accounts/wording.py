"""Our words for allauth's labels and errors. Its pages, notices and mails are in `templates/`.

allauth's own are formal, have gaps in their translations, and are untrue of some of their uses.
`tests/accounts/test_wording.py` finds any that still shows.
"""

from django.utils.translation import gettext_lazy as _

# By the field's name.
LABELS = {
    "email": _("Email address"),
    "login": _("Email address"),
    "password": _("Password"),
    "password1": _("Password"),
    "oldpassword": _("Current password"),
    "code": _("Code"),
    "name": _("A name to know it by"),
}
NEW_PASSWORD = _("New password")

# By allauth's id for each way of confirming who one is.
WAYS = {
    "reauthenticate": _("Use your password"),
    "reauthenticate_by_code": _("Email me a code"),
    "mfa_reauthenticate": _("Use your authenticator app"),
    "mfa_reauthenticate:webauthn": _("Use a passkey"),
}

_WRONG_CODE = _("That code is not right.")
_WRONG_PASSWORD = _("That password is not right.")
_TOO_MANY = _("Too many tries in a short time. Wait a few minutes, then try again.")
_DEAD_LINK = _("This link has expired or has already been used.")
_LAST_WAY = _("Choose a password first, so that you can still sign in.")
_CONFIRM_FIRST = _("Confirm your email address first.")

ACCOUNT_ERRORS = {
    "account_inactive": _("This account is switched off"),
    "duplicate_email": _("That is your address already."),
    "same_as_current": _("That is your address already."),
    "email_password_mismatch": _("The email address or the password is not right."),
    "invalid_login": _("Enter a valid email address."),
    "email_taken": _("Another account has that address."),
    "unknown_email": _("No account has that address."),
    "enter_current_password": _WRONG_PASSWORD,
    "incorrect_password": _WRONG_PASSWORD,
    "incorrect_code": _WRONG_CODE,
    "invalid_or_expired_key": _DEAD_LINK,
    "invalid_password_reset": _DEAD_LINK,
    "unverified_primary_email": _CONFIRM_FIRST,
    # Also for asking for many codes, where nothing has failed.
    "too_many_login_attempts": _TOO_MANY,
    "rate_limited": _TOO_MANY,
}
MFA_ERRORS = {
    "incorrect_code": _WRONG_CODE,
    "unverified_email": _CONFIRM_FIRST,
    "cannot_generate_recovery_codes": _("Set up an authenticator app first."),
}
PASSKEY_REFUSED = _("That passkey did not work. It may have been removed from the account.")
PROVIDER_ERRORS = {
    # Translators: %s is Google or GitHub.
    "email_taken": _("Another account has that address. If it is yours, sign in, then connect %s."),
    "invalid_token": _("The other site could not sign you in. Nothing has changed."),
    "no_password": _LAST_WAY,
    "disconnect_last": _LAST_WAY,
    "no_verified_email": _CONFIRM_FIRST,
    "connected_other": _("That is connected to another Word Code account."),
}
