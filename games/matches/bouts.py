"""Where each side of a bout stands, and who wins. A result is worked out, and never stored."""

from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from games.models import Attempt, Bout, Status
from games.models.matches import COMPUTER

_LAST = datetime.max.replace(tzinfo=UTC)  # The computer moves after the player.


class Side(NamedTuple):
    """One player's game. It holds letters, so it is not for a template."""

    member_id: int
    game_id: UUID | None
    edition_id: str
    secret: str
    status: str
    played_at: datetime
    words: tuple[str, ...]

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING


class Standing(NamedTuple):
    sides: list[Side]
    is_swap: bool
    claimed_at: datetime | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.claimed_at) or all(side.is_over for side in self.sides)

    @property
    def winner(self) -> Side | None:
        """None for a draw, and while the bout goes on."""
        solved = self._solved()
        if not self.is_over or not solved:
            return None
        return None if self.is_tie and self.is_swap else solved[0]

    @property
    def is_tie(self) -> bool:
        solved = self._solved()
        return len(solved) > 1 and len(solved[0].words) == len(solved[1].words)

    def cannot_win(self, side: Side) -> bool:
        """Of a side that is still playing: even its next guess would not be enough."""
        if side.is_over:
            return False
        best = self._solved()[:1]
        return bool(self.claimed_at or (best and len(best[0].words) <= len(side.words) + 1))

    def can_only_draw(self, side: Side) -> bool:
        if not self.is_swap or self.claimed_at or not self.cannot_win(side):
            return False
        return len(self._solved()[0].words) == len(side.words) + 1

    def of(self, member_id: int) -> Side | None:
        """Signing in can give a member two sides. One under way comes first."""
        own = (side for side in self.sides if side.member_id == member_id)
        return min(own, key=lambda side: side.is_over, default=None)

    def result_for(self, member_id: int) -> str | None:
        if not self.is_over:
            return None
        if not (winner := self.winner):
            return "drawn"
        return "won" if winner.member_id == member_id else "lost"

    def _solved(self) -> list[Side]:
        """Best first."""
        deadline = self.claimed_at or _LAST
        won = (s for s in self.sides if s.status == Status.WON and s.played_at <= deadline)
        return sorted(won, key=lambda side: (len(side.words), side.played_at))


def standings(bouts: Collection[Bout]) -> dict[int, Standing]:
    """By the bout's id, in one query. Each bout must come with its match."""
    attempts = Attempt.objects.filter(round__bouts__in=[bout.pk for bout in bouts])
    rows = attempts.order_by("member", "pk", "game__guesses__number").values_list(
        "round__bouts",
        "member",
        "game",
        "game__edition",
        "game__secret",
        "game__status",
        "game__played_at",
        "game__guesses__word",
    )
    sides = defaultdict(list)
    for (bout_id, *game), guesses in groupby(rows, key=lambda row: row[:-1]):
        sides[bout_id].append(Side._make([*game, tuple(row[-1] for row in guesses if row[-1])]))
    for bout in bouts:
        if bout.computer_moves and sides[bout.pk]:
            sides[bout.pk].append(_computer(bout, sides[bout.pk][0]))
    return {b.pk: Standing(sides[b.pk], b.match.is_swap, b.claimed_at) for b in bouts}


def _computer(bout: Bout, player: Side) -> Side:
    """It makes a move for each of the player's, and the rest once the player has finished."""
    words = tuple(word for word, *_reasons in bout.computer_moves)
    made = words if player.is_over else words[: len(player.words)]
    status = Status.WON if words[-1] == bout.computer_secret else Status.LOST
    if made != words:
        status = Status.PLAYING
    return Side(COMPUTER, None, player.edition_id, bout.computer_secret, status, _LAST, made)
