"""What a password reset link depends on. It stops working when any of that changes."""

from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator


class ResetTokens(PasswordResetTokenGenerator):
    @property
    def key_salt(self) -> str:  # type: ignore[override]
        """Only a link that was sent proves an address, and one in a log must not outlast https."""
        unsent = "printed" if settings.OFFERS_MAIL else "handed over"
        return f"accounts.reset.{'sent' if settings.SENDS_MAIL else unsent}"

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # Django's value holds the address, which can be changed back. This time only moves on.
        voided = user.codes_void_until and user.codes_void_until.timestamp()
        return f"{super()._make_hash_value(user, timestamp)}|{voided}"
