"""Sign-ups whose address has not been confirmed yet.

The password waits in the session of the browser that chose it. So signing up with someone
else's address plants no password in their future account, does not block their own sign-up,
and cannot be used to find out whether they have one.
"""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User

SESSION_KEY = "unconfirmed"


def users() -> QuerySet[User]:
    unused = User.objects.filter(
        last_login=None,
        password__startswith=UNUSABLE_PASSWORD_PREFIX,
        is_active=True,
        is_staff=False,
        player=None,
    )
    return unused.exclude(emailaddress__verified=True)


def discard(address: str) -> None:
    """Make way for an account that takes this address."""
    users().filter(email=address.lower()).delete()


def hold_password(request: HttpRequest, user: User, hashed: str) -> None:
    request.session[SESSION_KEY] = {"user": user.pk, "password": hashed}


def release_password(request: HttpRequest, user: User) -> None:
    """At sign-in, when the address has been proved."""
    held = request.session.pop(SESSION_KEY, None)
    if held and held["user"] == user.pk and not (user.last_login or user.has_usable_password()):
        user.password = held["password"]
        user.save(update_fields=["password"])
