"""A match as it stands: the same for all its players, so a worker reads it once for each change."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games import news
from games.groups.group_games import topic
from games.matches import bouts
from games.matches.bouts import Side, Standing
from games.models import Bout, Group, Match, Member, Purpose
from games.models.matches import COMPUTER

LOBBY_LASTS = timedelta(days=1)
ARRIVES_WITHIN = timedelta(seconds=5)  # From joining until the page listens for news.
IDLE_AFTER = timedelta(minutes=5)


@dataclass(frozen=True)
class State:
    match: Match
    members: dict[int, Member]
    """Those who have left too."""
    latest: Bout | None
    bout: Bout | None
    """The one that was asked for, or else the latest."""
    standings: dict[int, Standing]
    here: set[int]

    @classmethod
    def read(cls, match_id: int, number: int | None = None) -> Self:
        stored = Match.objects.select_related("group__dictionary")
        match = get_object_or_404(stored, pk=match_id)
        members = {member.pk: member for member in match.group.members.order_by("pk")}
        latest = bout = match.bouts.order_by("-number").first()
        if number and latest and number != latest.number:
            bout = match.bouts.filter(number=number).first()
        if number and not bout:
            raise Http404
        return cls(match, members, latest, bout, {}, set())._with_the_games()

    def read_again(self, number: int | None, here: set[int] | None) -> Self:
        """A guess, which is nearly every change, leaves the group as it was."""
        if Group.objects.filter(pk=self.match.pk, changes=self.match.group.changes).exists():
            return self._with_the_games(here)
        return self.read(self.match.pk, number)

    def _with_the_games(self, here: set[int] | None = None) -> Self:
        if here is None:
            here = news.present(topic(self.match.pk))
        standings = bouts.standings({bout for bout in (self.latest, self.bout) if bout})
        return replace(self, standings=standings, here=here)

    @property
    def number(self) -> int:
        """Of the latest bout. It is 0 in the lobby."""
        return self.latest.number if self.latest else 0

    @property
    def standing(self) -> Standing:
        return self._standing(self.bout)

    def _standing(self, bout: Bout | None) -> Standing:
        """The lobby is like a bout with no sides, which is over."""
        return self.standings[bout.pk] if bout else Standing([], self.match.is_swap)

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members.values() if member.is_present]

    @property
    def is_kept(self) -> bool:
        return self.match.group.purpose != Purpose.MATCH

    @property
    def has_expired(self) -> bool:
        return not self.latest and self.match.group.created_at < timezone.now() - LOBBY_LASTS

    @property
    def wins(self) -> dict[int, int]:
        """The running score of all who have played."""
        wins = {int(who): count for who, count in self.match.wins.items()}
        if winner := self._standing(self.latest).winner:
            wins[winner.member_id] = wins.get(winner.member_id, 0) + 1
        return wins

    def game_to_play(self, member_id: int) -> Side | None:
        standing = self._standing(self.latest)
        own = standing.of(member_id)
        return own if own and not (own.is_over or standing.is_over) else None

    def is_away(self, member_id: int) -> bool:
        if member_id == COMPUTER or member_id in self.here:
            return False
        member = self.members.get(member_id)
        return not member or member.joined_at < timezone.now() - ARRIVES_WITHIN

    def is_idle(self, side: Side) -> bool:
        return side.played_at < timezone.now() - IDLE_AFTER

    @property
    def waited_for(self) -> list[Side]:
        return [side for side in self.standing.sides if not side.is_over]

    def may_claim(self, member_id: int) -> bool:
        own = self.standing.of(member_id)
        if self.standing.is_over or not (own and own.is_over):
            return False
        return all(self.is_away(side.member_id) or self.is_idle(side) for side in self.waited_for)
