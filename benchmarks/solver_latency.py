"""How long hints and reviews take.

python -m benchmarks.solver_latency
"""

import random
import string
import time
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import solver_words
from benchmarks.solver_words import Words
from games.engine.review import review
from games.engine.rules import RULES, Rules
from games.engine.solver import Options, Solver

GAMES = 60
POPULAR_OPENERS = ["stare", "crane", "adieu", "audio", "raise", "house", "slate", "arise"]
POOR_OPENERS = ["fuzzy", "mummy", "queue", "vivid", "jiffy", "kayak"]
WASTED_GAME = [*POOR_OPENERS, "civic", "woozy", "booby", "daddy"]


def games(solver: Solver, count: int) -> Iterator[tuple[str, list[str]]]:
    """Seeded games. Half open with a popular word, a third with any answer, a sixth poorly.

    Each later guess is a candidate two times in three, and otherwise any answer.
    """
    chance = random.Random(1)
    for number in range(count):
        secret = chance.choice(solver.answers)
        openers = [POOR_OPENERS, *[solver.answers] * 2, *[POPULAR_OPENERS] * 3][number % 6]
        guesses = [chance.choice(openers)]
        while guesses[-1] != secret and len(guesses) < solver.rules.max_guesses:
            fitting = solver.candidates(solver.rules.rows(secret, guesses)).words
            guesses.append(chance.choice(fitting if chance.random() < 2 / 3 else solver.answers))
        yield secret, guesses


def hints(solver: Solver, count: int) -> list[Callable[[], object]]:
    return [
        partial(solver.suggest, solver.rules.rows(secret, guesses[:played]))
        for secret, guesses in games(solver, count)
        for played in range(1, len(guesses))
    ]


def report(rules: Rules, label: str, tasks: list[Callable[[], object]]) -> None:
    times = []
    for task in tasks:
        started = time.process_time()
        task()
        times.append(1000 * (time.process_time() - started))
    times.sort()
    spread = f"median {times[len(times) // 2]:4.0f}  p95 {times[len(times) * 95 // 100]:4.0f}"
    print(
        f"{rules.slug:12} {label:34} {len(times):4} x  {spread}  worst {times[-1]:4.0f} ms",
        flush=True,
    )


def time_best_guess(rules: Rules, solver: Solver) -> None:
    """The question that a hint asks, beside the same with no care for familiar words."""
    played = games(solver, GAMES)
    asked = [
        rules.rows(secret, words[:n]) for secret, words in played for n in range(1, len(words))
    ]
    for label, options in {
        "best guess": Options(),
        "best guess, familiar": Options(familiar=True),
        "best guess, familiar, hard": Options(familiar=True, hard=True),
    }.items():
        report(rules, label, [partial(solver.suggest, rows, options, 1) for rows in asked])


def time_english(rules: Rules, words: Words) -> None:
    solver = words.solver(rules)
    openers = [partial(solver.suggest, [], Options(aim)) for aim in ("safe", "average")]
    report(rules, "opener, not yet cached", [*openers])
    report(rules, "hint", hints(solver, GAMES))
    time_best_guess(rules, solver)
    played = list(games(solver, GAMES // 2))
    report(rules, "review", [partial(review, solver, *game) for game in played])
    wasted = WASTED_GAME[: rules.max_guesses]
    report(rules, "review, every guess wasted", [partial(review, solver, "plant", wasted)])


def tenfold(words: Words) -> Words:
    """Ten times as many words of each kind, made by changing one letter of a real word."""
    chance = random.Random(1)

    def grow(seeds: list[str]) -> set[str]:
        grown = set(seeds)
        while len(grown) < 10 * len(seeds):
            word, place = chance.choice(seeds), chance.randrange(5)
            grown.add(word[:place] + chance.choice(string.ascii_lowercase) + word[place + 1 :])
        return grown

    return Words(sorted(grow(words.answers)), sorted(grow(words.accepted)))


def time_tenfold(rules: Rules, words: Words) -> None:
    solver = words.solver(rules)
    report(rules, "ten times the words: opener", [partial(solver.suggest, [])])
    report(rules, "ten times the words: hint", hints(solver, GAMES // 5))


def main() -> None:
    english = solver_words.shipped("en")
    print("Processor time, on the English dictionary:")
    for rules in RULES.values():
        time_english(rules, english)
        time_tenfold(rules, tenfold(english))


if __name__ == "__main__":
    main()
