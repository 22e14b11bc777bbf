"""A group as one member sees it. Each part costs a fixed number of queries, when first asked for.

Only `words` holds letters, and only of the words that the member knows.
"""

import copy
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property, lru_cache, partial
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, Self

from django.db import transaction
from django.db.models import Count
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games import news, pool
from games.dictionaries import editions
from games.engine.rules import RULES, Rules
from games.groups import scoring
from games.groups.scoring import Place, Tally
from games.models import Kind
from games.models.groups import Attempt, Member, Round

LARGE = 20_000  # Members times words.


class RoundFacts(NamedTuple):
    id: int
    number: int
    size: int
    author_id: int | None
    is_typed: bool
    is_closed: bool
    finishes: int
    kind: str
    in_points: bool
    starts_at: datetime | None
    ends_at: datetime | None

    @property
    def rules(self) -> Rules:
        return RULES[self.kind]

    @property
    def game(self) -> str:
        return Kind(self.kind).label

    @property
    def is_over(self) -> bool:
        return self.is_closed or bool(self.ends_at and self.ends_at <= timezone.now())

    @property
    def is_held(self) -> bool:
        """For the host's common start."""
        return not self.is_closed and not (self.starts_at and self.starts_at <= timezone.now())

    @property
    def is_playable(self) -> bool:
        return not (self.is_held or self.is_over)


class UnderWay(NamedTuple):
    position: int
    row: int


def games_under_way(group_id: int) -> dict[int, dict[int, UnderWay]]:
    """By round and member."""
    attempts = Attempt.objects.filter(round__group=group_id, score=None).order_by("-position")
    found: dict[int, dict[int, UnderWay]] = {}
    for round, member, at, used in attempts.values_list(
        "round", "member", "position", "game__guesses_used"
    ):
        found.setdefault(round, {})[member] = UnderWay(at, used + 1)
    return found


class RoundWord(NamedTuple):
    """`shown` and `meaning` are empty until the member knows the word."""

    position: int
    shown: str
    meaning: str
    score: int | None
    points: int = 0
    """Above 0 if the member has solved it."""


class Progress(NamedTuple):
    """Of all who are ranked in a round, together."""

    words: int
    played: int
    solved: int
    points: int


class Waiting(NamedTuple):
    words: int
    own_words: int


def knows(*, is_author: bool, is_finished: bool, is_under_way: bool) -> bool:
    """The one rule for who sees a word. Closing a round shows it to nobody new."""
    return is_finished or (is_author and not is_under_way)


class Standings:
    def __init__(self, viewer: Member, number: int | None = None) -> None:
        """Of the round with that number, or else the latest."""
        self.viewer, self.group = viewer, viewer.group
        stored = Round.objects.filter(group=viewer.group_id).order_by("number")
        self.rounds = [RoundFacts(*row) for row in stored.values_list(*RoundFacts._fields)]
        if not self.rounds:  # The group was deleted a moment ago.
            raise Http404
        numbers = [each.number for each in self.rounds]
        at = numbers.index(number) if number in numbers else len(numbers) - 1
        self.round = self.rounds[at]
        self.earlier = numbers[at - 1] if at else None
        self.later = numbers[at + 1] if at + 1 < len(numbers) else None
        self.latest = numbers[-1]

    def seen_by(self, viewer: Member) -> Self:
        """For another member, without reading again what is the same for all."""
        other = copy.copy(self)
        other.viewer = viewer
        for personal in ("words", "_own_attempts", "waiting"):
            vars(other).pop(personal, None)
        return other

    @cached_property
    def stamp(self) -> tuple[int, int]:
        """Changes with everything but the games under way."""
        return self.group.changes, sum(each.finishes for each in self.rounds)

    @cached_property
    def names(self) -> dict[int, str]:
        present = Member.objects.present().filter(group=self.group).order_by("nickname_key")
        return dict(present.values_list("pk", "nickname"))

    @cached_property
    def all_under_way(self) -> dict[int, dict[int, UnderWay]]:
        return games_under_way(self.group.pk)

    @property
    def under_way(self) -> dict[int, UnderWay]:
        return self.all_under_way.get(self.round.id, {})

    @cached_property
    def results(self) -> list[tuple[int, int, int]]:
        """Each member, position and score of this round's finished games."""
        finished = Attempt.objects.filter(round=self.round.id, score__isnull=False)
        return list(finished.values_list("member", "position", "score"))  # type: ignore[arg-type]

    @cached_property
    def counted(self) -> list[tuple[int, int, int]]:
        return self._counting(self.results, self.round)

    def _counting(
        self, results: Iterable[tuple[int, int, int]], round: RoundFacts
    ) -> list[tuple[int, int, int]]:
        ranked = self.names.keys() - {round.author_id}
        return [result for result in results if result[0] in ranked]

    @cached_property
    def _tally(self) -> Tally:
        return scoring.tally(self.counted, self.round.rules)

    @cached_property
    def progress(self) -> Progress:
        points = [scoring.points(score, self.round.rules) for *_, score in self.counted]
        words = len(self.in_round) * self.round.size
        return Progress(words, len(points), sum(map(bool, points)), sum(points))

    @property
    def in_points(self) -> bool:
        """Whether the table of all rounds is."""
        return any(each.in_points for each in self.rounds)

    @cached_property
    def in_round(self) -> dict[int, Place | None]:
        """Best first, and then those who have finished nothing. The author is left out."""
        places = scoring.places(
            [(self.round.author_id, self._tally)], in_points=self.round.in_points
        )
        return self._with_the_rest(places, [self.round])

    @property
    def is_large(self) -> bool:
        """Whether work on all its results belongs in the pool."""
        return len(self.names) * sum(each.size for each in self.rounds) > LARGE

    @cached_property
    def overall(self) -> dict[int, Place | None]:
        if not self.is_large:
            return self._with_the_rest(self._places(), self.rounds)
        job = partial(_places_in_all_rounds, self.viewer)
        in_the_pool = partial(pool.run, job, owner=("standings", self.group.pk))
        places = _sums(self.group.token, self.stamp).get("places", in_the_pool)
        return self._with_the_rest(places, self.rounds)

    def _places(self) -> dict[int, Place]:
        tallies = ((round.author_id, tally) for round, tally in self.tallies.items())
        return scoring.places(tallies, in_points=self.in_points)

    @cached_property
    def tallies(self) -> dict[RoundFacts, Tally]:
        """Of every round. If the group is large, ask only in the pool."""
        others = [each for each in self.rounds if each != self.round]
        return dict(zip(others, self._tallies(others), strict=True)) | {self.round: self._tally}

    def _with_the_rest(
        self, places: dict[int, Place], rounds: list[RoundFacts]
    ) -> dict[int, Place | None]:
        authors = {round.author_id for round in rounds}
        members = [pk for pk in self.names if {pk} != authors]
        members.sort(key=lambda pk: places[pk].rank if pk in places else len(places) + 1)
        return {pk: places.get(pk) for pk in members}

    def _tallies(self, rounds: list[RoundFacts]) -> list[Tally]:
        """Each is stored with the counters that it was made under, and made again once they move.

        The counters were read before the results, so a tally is never older than it says.
        """
        if not rounds:
            return []
        stored: dict[int, Any] = dict(
            Round.objects.filter(group=self.group).values_list("pk", "tally")
        )
        keys = {each.id: [scoring.FORMAT, self.group.recounts, each.finishes] for each in rounds}
        if stale := [r for r in rounds if (stored.get(r.id) or [None])[0] != keys[r.id]]:
            made = self._new_tallies({each.id: each for each in stale})
            for each in stale:
                stored[each.id] = [keys[each.id], *made[each.id]]
            _store([Round(pk=each.id, tally=stored[each.id]) for each in stale])
        return [Tally(*stored[each.id][1:]) for each in rounds]

    def _new_tallies(self, rounds: dict[int, RoundFacts]) -> dict[int, Tally]:
        """Only one round's results are in memory at a time."""
        made = {pk: scoring.tally([], each.rules) for pk, each in rounds.items()}
        finished = Attempt.objects.filter(round__in=rounds, score__isnull=False).order_by("round")
        rows: Any = finished.values_list("round", "member", "position", "score").iterator()
        for pk, results in groupby(rows, itemgetter(0)):
            counted = self._counting((row[1:] for row in results), rounds[pk])
            made[pk] = scoring.tally(counted, rounds[pk].rules)
        return made

    @cached_property
    def finished_by(self) -> Counter[int]:
        return Counter(member for member, _position, _score in self.results)

    @cached_property
    def stored_round(self) -> Round:
        """With all its words, so it is not for a template. It may just have been deleted."""
        return get_object_or_404(Round.objects.defer("tally"), pk=self.round.id)

    @cached_property
    def words(self) -> list[RoundWord]:
        round = self.stored_round
        alphabet = editions.load(round.edition_id).alphabet
        mine = {at: score for member, at, score in self.results if member == self.viewer.pk}
        playing = self.under_way.get(self.viewer.pk)
        words = []
        for at in range(1, round.size + 1):
            word, score = round.word(at), mine.get(at)
            is_under_way = playing is not None and playing.position == at
            if knows(is_author=self.is_author, is_finished=at in mine, is_under_way=is_under_way):
                shown = alphabet.show(word.secret, word.spelling)
                points = scoring.points(score, round.rules) if score else 0
                words.append(RoundWord(at, shown, word.meaning, score, points))
            else:
                words.append(RoundWord(at, "", "", None))
        return words

    @property
    def known_words(self) -> list[RoundWord]:
        return [word for word in self.words if word.shown]

    @property
    def played_words(self) -> list[RoundWord]:
        return [word for word in self.words if word.score]

    @property
    def own_points(self) -> int:
        return sum(word.points for word in self.words)

    @property
    def nickname(self) -> str:
        return self.names.get(self.viewer.pk, "")

    @property
    def is_pupil(self) -> bool:
        return not self.viewer.is_host and not self.group.members_invite

    @property
    def sees_ranking(self) -> bool:
        """If not, they are sent no other member's name or result, but only the sums."""
        return self.viewer.is_host or not self.group.hides_ranking

    @property
    def is_author(self) -> bool:
        return self.round.author_id == self.viewer.pk

    @property
    def author(self) -> str:
        return self.names.get(self.round.author_id or 0, "")

    @cached_property
    def _own_attempts(self) -> list[tuple[int, int, int]]:
        """For each round: how many words the member has begun, and how many finished."""
        counted = self.viewer.attempts.values_list("round").annotate(Count("pk"), Count("score"))
        return list(counted)

    @property
    def is_playing(self) -> bool:
        return any(begun > finished for _round, begun, finished in self._own_attempts)

    @cached_property
    def waiting(self) -> Waiting:
        finished = {round: count for round, _begun, count in self._own_attempts}
        left = Counter[bool]()
        for each in self.rounds:
            if each.is_playable:
                left[each.author_id == self.viewer.pk] += each.size - finished.get(each.id, 0)
        return Waiting(words=left[False], own_words=left[True])


@lru_cache(maxsize=16)
def _sums(token: str, stamp: tuple[int, int]) -> news.Shared:
    """So that members who open a large group together wait for one job."""
    return news.Shared()


def _places_in_all_rounds(viewer: Member) -> dict[int, Place]:
    return Standings(viewer)._places()


def _store(rounds: list[Round]) -> None:
    """A row that another request has locked is skipped: a reader must not wait, or deadlock."""
    with transaction.atomic():
        free = Round.objects.filter(pk__in=[round.pk for round in rounds])
        ids = set(
            free.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)
        )
        Round.objects.bulk_update([round for round in rounds if round.pk in ids], ["tally"])
