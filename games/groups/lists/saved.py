"""A player's saved lists. One is kept whenever they make a round of their own words."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.groups import limits
from games.groups.lists.table import Entry
from games.models.lists import LONGEST_NAME, SavedList
from games.play.locks import lock_player


def of(player_id: int | None) -> QuerySet[SavedList]:
    """The last used comes first."""
    return SavedList.objects.filter(player_id=player_id or 0)


def find(player_id: int | None, list_id: str) -> SavedList | None:
    is_id = re.fullmatch("[0-9]{1,18}", list_id)
    return of(player_id).filter(pk=list_id).first() if is_id else None


@transaction.atomic
def keep(*, player_id: int, name: str, language: str, entries: Sequence[Entry]) -> bool:
    """False if there is no room. A list that is there already keeps its name."""
    lock_player(player_id)
    digest = hashlib.sha256(json.dumps([language, sorted(entries)]).encode()).hexdigest()[:32]
    if of(player_id).filter(digest=digest).update(entries=entries, used_at=timezone.now()):
        return True
    if of(player_id).count() >= limits.MOST_LISTS:
        return False
    SavedList.objects.create(
        player_id=player_id,
        name=name[:LONGEST_NAME],
        language=language,
        entries=entries,
        size=len(entries),
        digest=digest,
    )
    return True


def rename(*, player_id: int, list_id: int, name: str) -> None:
    of(player_id).filter(pk=list_id).update(name=name)


def delete(*, player_id: int, list_id: int) -> None:
    of(player_id).filter(pk=list_id).delete()


def adopt(*, guest_id: int, player_id: int) -> None:
    """For signing in, which has locked both. A full account still takes a full guest's lists."""
    room = max(0, 2 * limits.MOST_LISTS - of(player_id).count())
    new = of(guest_id).exclude(digest__in=of(player_id).values("digest"))
    of(guest_id).filter(pk__in=[*new.values_list("pk", flat=True)[:room]]).update(player=player_id)


def export(player_id: int) -> Iterator[dict[str, Any]]:
    for each in of(player_id):
        words = [{"word": word, "meaning": meaning} for word, meaning in each.entries]
        yield {
            "name": each.name,
            "language": each.language,
            "used_at": each.used_at,
            "words": words,
        }
