"""Six characters that stand for a group's link, for as long as people are gathering."""

import re
import secrets
from datetime import timedelta
from unicodedata import normalize

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.groups.group_games import note_change
from games.models import Group

# Nothing that could be taken for another: no 0, O, Q, 1, I, L, B, G, S, U or Z.
CHARACTERS = "23456789ACDEFHJKMNPRTVWXY"
LENGTH = 6
LASTS = timedelta(hours=1)

_CODE = re.compile(f"[{CHARACTERS}]{{{LENGTH}}}")
# The Cyrillic and Greek capitals that look the same, for a keyboard that has no others.
_AS_LATIN = str.maketrans("АСЕНКМРТХУΑΕΗΚΜΝΡΤΧΥ", "ACEHKMPTXYAEHKMNPTXY")


def keep_open(group: Group) -> str:
    """The group's code, good for at least half of LASTS more. An expired one is not used again."""
    now = timezone.now()
    stored = Group.objects.filter(pk=group.pk)
    if not (group.code and group.code_until and group.code_until > now + LASTS / 2):
        stored.filter(code_until__gt=now).update(code_until=now + LASTS)
        try:
            with transaction.atomic():
                code = "".join(secrets.choice(CHARACTERS) for _ in range(LENGTH))
                stored.exclude(code_until__gt=now).update(code=code, code_until=now + LASTS)
        except IntegrityError:
            return keep_open(group)
        group.refresh_from_db(fields=["code", "code_until"])
    return group.code or ""


def is_open(group: Group) -> bool:
    return bool(group.code and group.code_until and group.code_until > timezone.now())


def renew(group: Group) -> None:
    """Only while it is open, whatever `group` has read: a code that was closed stays so."""
    now = timezone.now()
    stored = Group.objects.filter(pk=group.pk, code_until__range=(now, now + LASTS / 2))
    if stored.update(code_until=now + LASTS):
        note_change(group.pk)


def close(group: Group) -> None:
    Group.objects.filter(pk=group.pk).update(code=None, code_until=None)


def read(typed: str) -> str:
    """In any case and spacing. Empty if it cannot be a code."""
    code = re.sub(r"[\W_]", "", normalize("NFKC", typed)).upper().translate(_AS_LATIN)
    return code if _CODE.fullmatch(code) else ""


def find(code: str) -> Group | None:
    return Group.objects.filter(code=code, code_until__gt=timezone.now()).first()


def forget_expired() -> None:
    Group.objects.filter(code_until__lt=timezone.now()).update(code=None, code_until=None)
