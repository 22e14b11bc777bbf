"""A player's groups: for the start screen, and for the download."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.db.models import Count, F, Sum

from games.models.groups import Attempt, Member, Round


class Listed(NamedTuple):
    """It has no token: the start screen is compressed in a way that must not hold one."""

    id: int
    name: str
    waiting: int


def groups_of(player_id: int | None) -> list[Listed]:
    """Those with words waiting come first. One query with no group, and three with any number."""
    if player_id is None:
        return []
    places = Member.objects.present().of_groups().filter(player_id=player_id).order_by("-joined_at")
    names = {row[0]: row[1:] for row in places.values_list("group", "pk", "group__name")}
    if not names:
        return []
    waiting = Counter[int]()
    open_rounds = Round.objects.playable().filter(group__in=names)
    for group, author, words in open_rounds.values_list("group", "author").annotate(Sum("size")):
        if author != names[group][0]:
            waiting[group] += words
    finished = Attempt.objects.filter(
        member__in=[member for member, _name in names.values()],
        round__in=open_rounds,
        score__isnull=False,
    ).exclude(round__author=F("member"))
    waiting.subtract(dict(finished.values_list("round__group").annotate(Count("pk"))))
    listed = [Listed(group, name, waiting[group]) for group, (_member, name) in names.items()]
    return sorted(listed, key=lambda each: not each.waiting)


def export(player_id: int) -> list[dict[str, Any]]:
    """For JSON. It has no word that the player did not type, and nothing of other members.

    The words that they played are in their games, which it names. It has no link either, since
    whoever found the file could then join.
    """
    played = defaultdict(list)
    attempts = Attempt.objects.filter(member__player_id=player_id).order_by("round", "position")
    fields = ("member", "round__number", "position", "game", "score")
    for member, *row in attempts.values_list(*fields):
        played[member].append(dict(zip(("round", "word", "game", "score"), row, strict=True)))
    typed = defaultdict(list)
    for round in Round.objects.filter(author__player_id=player_id).defer("tally").order_by("pk"):
        under_way = {
            each["word"]
            for each in played[round.author_id]
            if each["round"] == round.number and each["score"] is None
        }
        words = [
            None if at in under_way else round.word(at)._asdict() for at in range(1, round.size + 1)
        ]
        typed[round.author_id].append({"round": round.number, "words": words})
    places = (
        Member.objects.of_groups().filter(player_id=player_id).select_related("group__dictionary")
    )
    return [
        {
            "name": member.group.name,
            "game": member.group.kind,
            "level": member.group.level,
            "language": member.group.dictionary.language,
            "nickname": member.nickname,
            "presence": member.presence,
            "is_host": member.is_host,
            "joined_at": member.joined_at,
            "played": played[member.pk],
            "typed": typed[member.pk],
        }
        for member in places.order_by("joined_at")
    ]
