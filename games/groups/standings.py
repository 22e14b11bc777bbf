"""A group as one member sees it. Each part costs a fixed number of queries, when first asked for.

Only `words` holds letters, and only of the words that the member knows.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count
from django.http import Http404
from django.shortcuts import get_object_or_404

from games.dictionaries import editions
from games.groups import scoring
from games.groups.scoring import Place, Tally
from games.models.groups import Attempt, Member, Round


class RoundFacts(NamedTuple):
    id: int
    number: int
    size: int
    author_id: int | None
    is_typed: bool
    is_closed: bool
    finishes: int


class UnderWay(NamedTuple):
    position: int
    row: int


class Word(NamedTuple):
    """`shown` and `meaning` are empty until the member knows the word."""

    position: int
    shown: str
    meaning: str
    score: int | None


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

    @cached_property
    def names(self) -> dict[int, str]:
        present = Member.objects.present().filter(group=self.group).order_by("nickname_key")
        return dict(present.values_list("pk", "nickname"))

    @cached_property
    def under_way(self) -> dict[int, UnderWay]:
        attempts = Attempt.objects.filter(round=self.round.id, score=None).order_by("-position")
        rows = attempts.values_list("member", "position", "game__guesses_used")
        return {member: UnderWay(position, used + 1) for member, position, used in rows}

    @cached_property
    def stamp(self) -> str:
        """Changes whenever the page would. A guess that ends no game changes only its last part."""
        finishes = sum(each.finishes for each in self.rounds)
        is_playing = self.viewer.pk in self.under_way
        rows = zlib.crc32(repr(sorted(self.under_way.items())).encode())
        return f"{self.group.changes}-{finishes}-{is_playing:d}.{rows}"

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
        return scoring.tally(self.counted)

    @cached_property
    def in_round(self) -> dict[int, Place | None]:
        """Best first, and then those who have finished nothing. The author is left out."""
        return self._with_the_rest([(self.round, self._tally)])

    @cached_property
    def overall(self) -> dict[int, Place | None]:
        others = [each for each in self.rounds if each != self.round]
        tallies = self._tallies(others)
        return self._with_the_rest([(self.round, self._tally), *zip(others, tallies, strict=True)])

    def _with_the_rest(self, rounds: list[tuple[RoundFacts, Tally]]) -> dict[int, Place | None]:
        places = scoring.places((round.author_id, tally) for round, tally in rounds)
        authors = {round.author_id for round, _tally in rounds}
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
            results = defaultdict(list)
            finished = Attempt.objects.filter(round__in=[r.id for r in stale], score__isnull=False)
            for row in finished.values_list("round", "member", "position", "score"):
                results[row[0]].append(row[1:])
            for each in stale:
                tally = scoring.tally(self._counting(results[each.id], each))  # type: ignore[arg-type]
                stored[each.id] = [keys[each.id], *tally]
            _store([Round(pk=each.id, tally=stored[each.id]) for each in stale])
        return [Tally(*stored[each.id][1:]) for each in rounds]

    @cached_property
    def finished_by(self) -> Counter[int]:
        return Counter(member for member, _position, _score in self.results)

    @cached_property
    def stored_round(self) -> Round:
        """With all its words, so it is not for a template. It may just have been deleted."""
        return get_object_or_404(Round.objects.defer("tally"), pk=self.round.id)

    @cached_property
    def words(self) -> list[Word]:
        round = self.stored_round
        alphabet = editions.load(round.edition_id).alphabet
        mine = {at: score for member, at, score in self.results if member == self.viewer.pk}
        playing = self.under_way.get(self.viewer.pk)
        words = []
        for at in range(1, round.size + 1):
            secret, spelling, meaning = round.word(at)
            is_under_way = playing is not None and playing.position == at
            if knows(is_author=self.is_author, is_finished=at in mine, is_under_way=is_under_way):
                words.append(Word(at, alphabet.show(secret, spelling), meaning, mine.get(at)))
            else:
                words.append(Word(at, "", "", None))
        return words

    @property
    def known_words(self) -> list[Word]:
        return [word for word in self.words if word.shown]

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
            if not each.is_closed:
                left[each.author_id == self.viewer.pk] += each.size - finished.get(each.id, 0)
        return Waiting(words=left[False], own_words=left[True])


def _store(rounds: list[Round]) -> None:
    """A row that another request has locked is skipped: a reader must not wait, or deadlock."""
    with transaction.atomic():
        free = Round.objects.filter(pk__in=[round.pk for round in rounds])
        ids = set(
            free.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)
        )
        Round.objects.bulk_update([round for round in rounds if round.pk in ids], ["tally"])
