"""Writes the puzzles with which a shipped dictionary starts. Run scripts/build-puzzles.

Those that it has are kept if their words still are, and are assessed again.
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks import solver_words
from games.engine import ladder, puzzles
from games.engine.rules import WORD_CODE
from games.engine.topics import Reasoning

# So many are searched for. More are kept, if they turn up on the way.
ON_A_RUNG, ON_A_HIGH_RUNG, OF_A_KIND, MOST_ON_A_RUNG = 4, 2, 6, 10
HIGH = 2100


class Stock:
    def __init__(self) -> None:
        self.lines: dict[str, str] = {}  # By secret, so that none comes twice.
        self.rungs, self.kinds = Counter[int](), Counter[Reasoning]()

    def add(self, puzzle: puzzles.MadePuzzle) -> None:
        rating, kind = ladder.assess(puzzle.rows, puzzle.steps)
        has_room = self.rungs[ladder.rung(rating)] < MOST_ON_A_RUNG or self.kinds[kind] < OF_A_KIND
        if has_room and puzzle.secret not in self.lines:
            self.rungs[ladder.rung(rating)] += 1
            self.kinds[kind] += 1
            words = " ".join([puzzle.secret, *(row.word for row in puzzle.rows)])
            self.lines[puzzle.secret] = f"{rating:4} {puzzle.grade.name.lower()} {kind} {words}\n"

    def aim(self) -> float | None:
        """From the top down, since a try for a hard one often gives an easier one."""
        for rung in reversed(ladder.RUNGS):
            if self.rungs[rung] < (ON_A_RUNG if rung < HIGH else ON_A_HIGH_RUNG):
                return rung + ladder.RUNG / 4
        few = (kind for kind in Reasoning if self.kinds[kind] < OF_A_KIND)
        return next((ladder.TYPICAL[ladder.USUAL_GRADE[kind]] for kind in few), None)


def kept(path: Path, words: solver_words.Words) -> Iterator[puzzles.MadePuzzle]:
    for line in path.read_text(encoding="utf-8").splitlines() if path.exists() else ():
        secret, *played = line.split()[3:]
        if {secret, *played} <= {*words.everyday}:
            rows = WORD_CODE.rows(secret, played)
            if steps := puzzles.solve(rows, alphabet=words.alphabet):
                yield puzzles.MadePuzzle(secret, tuple(rows), steps)


def build(language: str) -> int:
    path = solver_words.SHIPPED / language / "starter-puzzles.txt"
    words, stock = solver_words.shipped(language), Stock()
    for puzzle in kept(path, words):
        stock.add(puzzle)
    chance = random.Random(f"{language} {len(stock.lines)}")  # Not the last run's again.
    try:
        while aim := stock.aim():
            if made := ladder.attempt(words.everyday, aim, chance, alphabet=words.alphabet):
                stock.add(made)
    finally:  # After Ctrl-C, the next run goes on from here.
        path.write_text("".join(sorted(stock.lines.values())), encoding="utf-8")
    return len(stock.lines)


def main() -> None:
    for language in sys.argv[1:] or solver_words.languages():
        began, count = time.process_time(), build(language)
        print(f"{language}: {count} puzzles in {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
