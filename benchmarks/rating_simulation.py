"""Players of known strength, at puzzles that are not quite as hard as they were first rated."""

import itertools
import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from unittest.mock import patch

from games import play
from games.dictionaries import editions
from games.engine.ladder import HIGHEST, LOWEST
from games.engine.topics import Reasoning
from games.models import Player, Puzzle, Rating
from games.puzzles import ratings, supply

WEAKEST, STRONGEST = 600, 2400
MISJUDGED = 150  # The standard deviation of a first rating's error, and half that for a whole kind.
SLIPS = 0.03  # The share of solves that a careless word spoils, however strong the player.


def strengths(count: int) -> list[float]:
    return [WEAKEST + (STRONGEST - WEAKEST) * n / (count - 1) for n in range(count)]


@dataclass
class Career:
    strength: float
    player_id: int
    ratings: list[float] = field(default_factory=list)
    solves: list[bool] = field(default_factory=list)


class Site:
    """Chance decides each result, so the rows of its puzzles need prove nothing."""

    def __init__(self, chance: random.Random, stock: int) -> None:
        self.chance, self.lexicon = chance, editions.current("en")
        secret, *words = self.lexicon.answers
        rows = map(" ".join, itertools.combinations(words, 3))
        bias = {kind.value: chance.gauss(0, MISJUDGED / 2) for kind in Reasoning}
        supply.near(self.lexicon, None, LOWEST)  # Puts in the starter stock.
        Puzzle.objects.bulk_create(
            Puzzle(
                edition_id=self.lexicon.digest,
                grade="easy",
                secret=secret,
                words=next(rows),
                reasoning=chance.choice([*bias]),
                first_rating=rating,
                rating=rating,
            )
            for rating in (LOWEST + (HIGHEST - LOWEST) * n / stock for n in range(stock))
        )
        made = Puzzle.objects.order_by("pk")
        self.truth = {p.pk: p.rating + chance.gauss(bias[p.reasoning], MISJUDGED) for p in made}

    def play(self, strengths: Sequence[float], puzzles: int) -> list[Career]:
        """Each plays so many. They arrive in no order, and are at different stages at any time."""
        careers = [Career(strength, Player.objects.create().pk) for strength in strengths]
        turns = [(self.chance.random(), career) for career in careers]
        turns = [(start + n / puzzles, career) for start, career in turns for n in range(puzzles)]
        with patch.object(supply, "secrets", self.chance):  # It picks among the nearest puzzles.
            for _, career in sorted(turns, key=lambda turn: turn[0]):
                self._play_one(career)
        return careers

    def _play_one(self, career: Career) -> None:
        game = ratings.next_rated(player_id=career.player_id, lexicon=self.lexicon)
        odds = 10 ** ((career.strength - self.truth[game.deal.puzzle_id]) / 400)
        is_solve = self.chance.random() < (1 - SLIPS) * odds / (1 + odds)
        player_id, row = career.player_id, game.guesses_used + 1
        if is_solve:
            play.guess(player_id=player_id, game_id=game.pk, number=row, text=game.secret)
        else:
            play.give_up(player_id=player_id, game_id=game.pk)
        career.solves.append(is_solve)
        career.ratings.append(Rating.objects.get(pk=career.player_id).value)

    def puzzle_error(self) -> float:
        rated = Puzzle.objects.filter(pk__in=self.truth).values_list("pk", "rating")
        return statistics.median(abs(rating - self.truth[pk]) for pk, rating in rated)


def errors(careers: Sequence[Career], after: int) -> list[float]:
    return sorted(abs(career.ratings[after - 1] - career.strength) for career in careers)


def in_order(careers: Sequence[Career], after: int, apart: int = 0) -> float:
    """The share of pairs, more than so far apart in strength, whose ratings agree with it."""
    ranked = sorted(careers, key=lambda career: career.strength)
    return statistics.fmean(
        weak.ratings[after - 1] < strong.ratings[after - 1]
        for weak, strong in itertools.combinations(ranked, 2)
        if strong.strength - weak.strength > apart
    )


def solved(careers: Sequence[Career], first: int, last: int) -> float:
    return statistics.fmean(each for career in careers for each in career.solves[first:last])


def report(careers: Sequence[Career], checks: Sequence[int]) -> Iterator[str]:
    yield "After | median error | 90th centile | pairs in order | 200 apart | last move | solved"
    for earlier, after in itertools.pairwise((0, *checks)):
        wrong = errors(careers, after)
        moves = (abs(c.ratings[after - 1] - c.ratings[after - 2]) for c in careers)
        yield (
            f"{after:5} | {statistics.median(wrong):12.0f} | {wrong[len(wrong) * 9 // 10]:12.0f} | "
            f"{in_order(careers, after):14.1%} | {in_order(careers, after, 200):9.1%} | "
            f"{statistics.fmean(moves):9.0f} | {solved(careers, earlier, after):6.0%}"
        )
