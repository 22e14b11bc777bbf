"""A player's matches, for lists, the history and the download; and those that nobody wants."""

from collections import defaultdict
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.matches import bouts
from games.matches.screens import name_of
from games.matches.state import LOBBY_LASTS, State
from games.models import Attempt, Bout, Game, Group, Member, Purpose, Round, Status
from games.models.matches import COMPUTER

MOST_LISTED = 6
UNFINISHED_LASTS = timedelta(days=7)


class Played(NamedTuple):
    member_id: int
    bout: int
    game: UUID
    result: str | None


def played(attempts: QuerySet[Attempt]) -> list[Played]:
    of_bouts = attempts.filter(round__bouts__isnull=False).order_by("pk")
    rows = list(of_bouts.values_list("member", "round__bouts", "game"))
    found = Bout.objects.select_related("match").in_bulk([bout for _member, bout, _game in rows])
    standings = bouts.standings(found.values())
    return [
        Played(member, found[bout].number, game, standings[bout].result_for(member))
        for member, bout, game in rows
        if bout in found
    ]


def export(player_id: int) -> list[dict[str, Any]]:
    """For JSON. As with a group, it has nothing of the other players, and no link or code."""
    places = Member.objects.filter(player_id=player_id, group__match__isnull=False)
    typed = Round.objects.filter(author__in=places, bouts__isnull=False)
    rows = typed.values_list("author", "bouts__number", "words")
    words_set = {(author, number): words[0][0] for author, number, words in rows}
    by_member = defaultdict(list)
    for member_id, bout, game, result in played(Attempt.objects.filter(member__in=places)):
        word = words_set.get((member_id, bout))
        by_member[member_id].append({"game": game, "result": result, "word_set": word})
    return [
        {
            "format": member.group.match.format,
            "computer": member.group.match.computer or None,
            "game": member.group.kind,
            "language": member.group.dictionary.language,
            "nickname": member.nickname,
            "presence": member.presence,
            "joined_at": member.joined_at,
            "played": by_member[member.pk],
            "next_word_set": member.group.match.ready.get(str(member.pk)) or None,
        }
        for member in places.select_related("group__match", "group__dictionary").order_by("pk")
    ]


class Listed(NamedTuple):
    id: int
    score: list[tuple[str, int]]


def latest(player_id: int | None) -> list[Listed]:
    """With their running scores."""
    places = Member.objects.present().filter(player_id=player_id or 0, group__purpose=Purpose.MATCH)
    dated = places.annotate(last=Coalesce(Max("group__match__bouts__started_at"), "joined_at"))
    listed = []
    for match_id in dated.order_by("-last").values_list("group", flat=True)[:MOST_LISTED]:
        state = State.read(match_id)
        wins = state.wins or {member.pk: 0 for member in state.present}
        if not state.has_expired:
            known = [who for who in (*state.members, COMPUTER) if who in wins]
            listed.append(Listed(match_id, [(name_of(state, who), wins[who]) for who in known]))
    return listed


def under_way(player_id: int | None) -> UUID | None:
    """The game of a match that the player was lately in the middle of, for the start screen."""
    if player_id is None:
        return None
    games = Game.objects.filter(player_id=player_id, purpose=Purpose.MATCH, status=Status.PLAYING)
    recent = games.filter(played_at__gt=timezone.now() - LOBBY_LASTS).order_by("-played_at")
    return recent.values_list("pk", flat=True).first()


def abandoned() -> QuerySet[Group]:
    """Matches that never had a result. One with a score lasts as long as a player is in it."""
    now = timezone.now()
    of_group = Bout.objects.filter(match=OuterRef("pk"))
    never_begun = Q(~Exists(of_group), created_at__lt=now - LOBBY_LASTS)
    unfinished = of_group.filter(
        started_at__lt=now - UNFINISHED_LASTS,
        claimed_at=None,
        rounds__attempts__game__status=Status.PLAYING,
    )
    never_ended = Q(Exists(unfinished), ~Exists(of_group.filter(number__gt=1)))
    return Group.objects.filter(never_begun | never_ended, purpose=Purpose.MATCH)


@transaction.atomic
def delete(matches: QuerySet[Group]) -> int:
    """A game with a guess stays in its player's history."""
    ids = list(matches.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    games = Game.objects.filter(attempt__member__group__in=ids)
    games.filter(status=Status.PLAYING, guesses_used=0).delete()
    Group.objects.filter(pk__in=ids).delete()
    return len(ids)
