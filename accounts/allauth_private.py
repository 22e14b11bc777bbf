"""All that the game takes from allauth's private names, each with its reason.

Any release may change them, so pyproject.toml allows only the minor version that was tested.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from allauth.core.internal import ratelimit
from django.http import HttpRequest

from accounts.models import User


def clear_limit_of_key(request: HttpRequest, action: str, key: str) -> None:
    """The public `clear` would also reset the count of the visitor's IP address."""
    ratelimit.clear(request, app="allauth.account", action=action, per="key", key=key)


@dataclass(frozen=True)
class AwaitedCode:
    """The emailed code that one of allauth's views is asking for.

    No hook says whose it is or when it was sent, and none comes between checking it and using it.
    """

    view: Any

    @property
    def user(self) -> User:
        """Only for a code that was typed correctly: an unknown address has no user."""
        user: User = self.view._process.user
        return user

    @property
    def address(self) -> str:
        return str(self.view._process.state["email"]).lower()

    @property
    def sent_at(self) -> datetime:
        return datetime.fromtimestamp(self.view._process.state["at"], UTC)

    def count_wrong_try(self) -> bool:
        """Whether another try is left."""
        return bool(self.view._process.record_invalid_attempt())

    def cancel(self) -> None:
        self.view._process.abort()
