"""An account has one address, and only its owner may reach the account through it.

Without a mail server anyone can take any address. So whoever first proves one, and does not also
show a credential of its account, is not known to be the person who made the account.
"""

from datetime import datetime

from allauth.account.authentication import get_authentication_records
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User


def is_proved(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists())


def is_in_use(user: User) -> bool:
    """False for a sign-up that was never finished, which has nothing to lose."""
    return bool(user.last_login) or user.has_usable_password()


def has_admin_rights(user: User) -> bool:
    return (
        user.is_staff or user.is_superuser or user.groups.exists() or user.user_permissions.exists()
    )


@transaction.atomic
def assign(*, user: User, address: str, proved: bool) -> None:
    """Make this the account's only address."""
    user.email = address
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).delete()
    EmailAddress.objects.create(user=user, email=address, primary=True, verified=proved)
    void_codes(user=user)


@transaction.atomic
def prove(request: HttpRequest, *, user: User) -> None:
    """This visitor has shown that the account's address is theirs."""
    if not is_proved(user):
        shut_out_others(request, user=user)
        assign(user=user, address=user.email, proved=True)


def shut_out_others(request: HttpRequest, *, user: User) -> None:
    """As an address is first proved: end every way in, unless this visitor came by one of them."""
    records = get_authentication_records(request, user)
    if request.user == user or any(record["method"] != "code" for record in records):
        return
    if is_in_use(user):
        messages.warning(
            request,
            _(
                "This address had never been confirmed, so someone else may have made the account. "
                "We have removed its earlier password, passkeys, authenticator app and "
                "connections, and signed out every other device. Its games are still here."
            ),
        )
    # Each unusable password is different, and sessions and half-finished sign-ins hang on it.
    user.set_unusable_password()
    user.save(update_fields=["password"])
    Authenticator.objects.filter(user=user).delete()
    SocialAccount.objects.filter(user=user).delete()
    if has_admin_rights(user):
        _remove_admin_rights(user)
        said = _("This account has lost its access to the admin. Ask whoever runs the site for it.")
        messages.warning(request, said)


def _remove_admin_rights(user: User) -> None:
    """They were given to whoever made the account, not to the owner of its address."""
    user.is_staff = user.is_superuser = False
    user.save(update_fields=["is_staff", "is_superuser"])
    user.groups.clear()
    user.user_permissions.clear()
    why = (
        "Removed staff status, superuser status, groups and permissions: the address was first "
        "confirmed by someone who showed no password, passkey or connection of the account."
    )
    LogEntry.objects.log_actions(user.pk, [user], CHANGE, why)


def void_codes(*, user: User) -> None:
    user.codes_void_until = timezone.now()
    user.save(update_fields=["codes_void_until"])


def spend_code(*, user: User, sent_at: datetime) -> bool:
    """Whether the code still counted. From here on it is void, and so is every older one."""
    counts = Q(codes_void_until=None) | Q(codes_void_until__lt=sent_at)
    return bool(User.objects.filter(counts, pk=user.pk).update(codes_void_until=sent_at))
