"""What the `quick` effort of hints saves beside `live`, and what it costs in guesses.

scripts/uv run python -m benchmarks.solver_hints [LANGUAGE]
"""

import sys
import time
from functools import partial

from benchmarks import solver_words
from benchmarks.solver_latency import games
from benchmarks.solver_strength import report
from games.engine.rules import RULES
from games.engine.solver import Options, Solver

GAMES = 30
OPTIONS = {
    "live": Options(effort="live", familiar=True),
    "quick": Options(effort="quick", familiar=True),
}


def compare(solver: Solver) -> None:
    """Each position is put to both in turn, so that a slow spell slows both alike."""
    times: dict[str, list[float]] = {name: [] for name in OPTIONS}
    costs = []
    for secret, words in games(solver, GAMES):
        for played in range(1, len(words)):
            rows, expected = solver.rules.rows(secret, words[:played]), {}
            solver.candidates(rows)
            for name, options in OPTIONS.items():
                started = time.process_time()
                expected[name] = solver.suggest(rows, options, 1)[0].expected
                times[name].append(1000 * (time.process_time() - started))
            costs.append(expected["quick"] - expected["live"])
    print(f"{solver.rules.slug}, {len(costs)} positions, processor time of live and quick:")
    for label, measure in (("in all", sum), ("95th percentile", p95), ("worst", max)):
        live, quick = measure(times["live"]), measure(times["quick"])
        print(f"  {label:16}{live:6.0f} {quick:6.0f} ms   ratio {quick / live:.2f}")
    print(f"  guesses more: {sum(costs) / len(costs):.4f} on average, {max(costs):.3f} at most")


def p95(times: list[float]) -> float:
    return sorted(times)[len(times) * 95 // 100]


def main() -> None:
    language = (*sys.argv[1:], "en")[0]
    words = solver_words.shipped(language)
    lost = 0
    for rules in RULES.values():
        solver = words.solver(rules)
        compare(solver)
        for name, options in OPTIONS.items():
            lost += report(name, solver, partial(solver.best_guess, options=options), None)
    if lost:
        sys.exit(f"The solver lost {lost} games.")


if __name__ == "__main__":
    main()
