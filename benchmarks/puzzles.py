"""What puzzles are like, what one costs to make, and how well they cover the ladder.

scripts/uv run python -m benchmarks.puzzles [LANG] [--count N]
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from benchmarks import solver_words
from games.engine import ladder, puzzles
from games.engine.deduction.steps import Difficulty


def grades(words: solver_words.Words, count: int) -> None:
    print(f"{count} puzzles a grade from {len(words.everyday):,} words: mean (least to most).")
    for grade in Difficulty:
        made, seconds = [], []
        for seed in range(count):
            began, chance = time.process_time(), random.Random(seed)
            made.append(puzzles.make(words.everyday, grade, chance, alphabet=words.alphabet))
            seconds.append(time.process_time() - began)
        print(
            f"{grade.name.lower():7} rows {spread([len(each.rows) for each in made])},",
            f"steps {spread([len(each.steps) for each in made])},",
            f"rating {spread([ladder.assess(each.rows, each.steps).rating for each in made])},",
            f"ms {spread([round(1000 * each) for each in seconds])}",
            flush=True,
        )


def rungs(words: solver_words.Words, count: int) -> None:
    print(f"Processor seconds for a puzzle on a given rung, as the mean of {count}:")
    for rung in ladder.RUNGS[::3]:
        began, chance, found = time.process_time(), random.Random(rung), 0
        while found < count:
            made = ladder.attempt(words.everyday, rung, chance, alphabet=words.alphabet)
            found += bool(made and ladder.rung(ladder.assess(made.rows, made.steps).rating) == rung)
        print(f"{rung:5} {(time.process_time() - began) / count:.2f}", flush=True)


def starter_stocks() -> None:
    print("The starter stocks: puzzles, first ratings, largest gap, and the rarest kind's number.")
    for language in solver_words.languages():
        path = solver_words.SHIPPED / language / "starter-puzzles.txt"
        lines = [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
        ratings = sorted(int(line[0]) for line in lines)
        gap = max(higher - lower for lower, higher in pairwise(ratings))
        rarest = min(Counter(line[2] for line in lines).values())
        print(f"{language}  {len(lines)}  {ratings[0]} to {ratings[-1]}  {gap}  {rarest}")


def spread(numbers: Sequence[int]) -> str:
    return f"{statistics.mean(numbers):.1f} ({min(numbers)} to {max(numbers)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="?", default="en")
    parser.add_argument("--count", type=int, default=25, help="0 reads only the starter stocks")
    given = parser.parse_args()
    starter_stocks()
    if given.count:
        words = solver_words.shipped(given.language)
        grades(words, given.count)
        rungs(words, max(1, given.count // 5))


if __name__ == "__main__":
    main()
