"""Writes the puzzles with which a shipped dictionary starts. Run scripts/build-puzzles."""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import solver_words
from games.engine import ladder
from games.engine.alphabets import Alphabet
from games.engine.topics import Reasoning

WORDS = Path(__file__).parent.parent / "fixtures" / "words"
ON_A_RUNG, ON_A_HIGH_RUNG, HIGH = 8, 3, 2100
OF_A_KIND = 6


def lines(words: Sequence[str], alphabet: Alphabet, chance: random.Random) -> Iterator[str]:
    """From the top down, since a try for a hard one often gives an easier one."""
    rungs = Counter({r: ON_A_RUNG if r < HIGH else ON_A_HIGH_RUNG for r in ladder.RUNGS})
    kinds, secrets = Counter(dict.fromkeys(Reasoning, OF_A_KIND)), set()
    while +rungs or +kinds:
        aim = max(+rungs) if +rungs else ladder.TYPICAL[ladder.USUAL_GRADE[max(+kinds)]]
        made = ladder.attempt(words, aim + ladder.RUNG / 4, chance, alphabet=alphabet)
        if not made or made.secret in secrets:
            continue
        rating, reasoning = ladder.assess(made.rows, made.steps)
        if rungs[ladder.rung(rating)] > 0 or kinds[reasoning] > 0:
            rungs[ladder.rung(rating)] -= 1
            kinds[reasoning] -= 1
            secrets.add(made.secret)
            rows = " ".join(row.word for row in made.rows)
            yield f"{rating:4} {made.grade.name.lower()} {reasoning} {made.secret} {rows}\n"


def main() -> None:
    for language in sys.argv[1:] or solver_words.languages():
        shipped, began = solver_words.shipped(language), time.process_time()
        made = sorted(lines(sorted(shipped.everyday), shipped.alphabet, random.Random(language)))
        (WORDS / language / "starter-puzzles.txt").write_text("".join(made), encoding="utf-8")
        print(f"{language}: {len(made)} puzzles in {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
