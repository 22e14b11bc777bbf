"""How often the solver finds a mistyped clue, in seeded games with one slip each.

python -m benchmarks.solver_slips
"""

import random
import time
from collections import Counter
from itertools import product

from benchmarks import solver_words
from benchmarks.solver_latency import games
from games.engine.corrections import slips
from games.engine.notation import format_row, is_possible
from games.engine.rules import GREEN, GREY, RULES, WORD_LENGTH, YELLOW, Row, Rules, count
from games.engine.solver import Options, Solver
from games.engine.solving import examine

GAMES = 500


def mistyped(rules: Rules, row: Row, size: int, chance: random.Random) -> Row:
    """The row with another possible clue, so many slips away. It is never a win."""
    colourings = ["".join(each) for each in product(GREEN + YELLOW + GREY, repeat=WORD_LENGTH)][1:]
    clues = colourings if rules.shows_colours else sorted(set(map(count, colourings)))
    near = [Row(row.word, clue) for clue in clues if slips(clue, row.clue) == size]
    chance.shuffle(near)
    return next(filter(is_possible, near))


def measure(solver: Solver, size: int) -> None:
    rules, chance = solver.rules, random.Random(2)
    tally: Counter[str] = Counter()
    times = []
    for secret, guesses in games(solver, GAMES):
        rows = rules.rows(secret, [word for word in guesses if word != secret])
        if not rows:
            continue
        number = chance.randint(1, len(rows))
        truth = ((number, rows[number - 1]),)
        rows[number - 1] = mistyped(rules, rows[number - 1], size, chance)
        candidates = solver.candidates(rows)
        if candidates.words and not candidates.fallback:
            tally["unnoticed"] += 1
            continue
        started = time.process_time()
        found = examine(solver, map(format_row, rows), Options(familiar=True))
        times.append(time.process_time() - started)
        offered = [each.changes for each in found.corrections]
        tally["row named"] += number in found.rows_to_check
        tally["correction offered"] += truth in offered
        tally["offered first"] += offered[:1] == [truth]
        tally["offers"] += len(offered)
        tally["rows"] += len(found.rows_to_check)
    noticed = len(times)
    shares = ("row named", "correction offered", "offered first")
    print(
        f"{rules.slug}, off by {size}: no answer fits in {noticed} of "
        f"{noticed + tally['unnoticed']}. Of those:",
        ", ".join(f"{name} {tally[name] / noticed:.0%}" for name in shares),
        f"({tally['rows'] / noticed:.1f} rows and {tally['offers'] / noticed:.1f} corrections "
        f"on average, p95 {1000 * sorted(times)[noticed * 95 // 100]:.0f} ms of processor)",
    )


def main() -> None:
    for rules, size in product(RULES.values(), (1, 2)):
        measure(solver_words.shipped("en").solver(rules), size)


if __name__ == "__main__":
    main()
