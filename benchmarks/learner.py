"""What the coach teaches: a learner who plays only what the hints propose.

scripts/uv run python -m benchmarks.learner [en] [cs]
"""

import random
import sys
from collections.abc import Callable
from functools import cache
from statistics import fmean
from typing import NamedTuple

from benchmarks import solver_words
from games.engine import probing
from games.engine.deduction.knowledge import Statement
from games.engine.deduction.teaching import Teacher
from games.engine.rules import WORD_CODE, Row
from games.engine.solver import Options, Solver

GAMES = 500

Strategy = Callable[[tuple[Row, ...]], str]


class Advice(NamedTuple):
    """All that the hints give after some rows."""

    told: tuple[Statement, ...]
    any_fact: bool
    a_certainty: bool
    word: str


def learner(solver: Solver) -> Callable[[tuple[Row, ...]], Advice]:
    @cache
    def advice(rows: tuple[Row, ...]) -> Advice:
        told, steps = advice(rows[:-1]).told if rows else (), []
        while lesson := (teacher := Teacher(rows, {}, told, alphabet=solver.alphabet)).lesson():
            steps.append(lesson.step)
            told += lesson.step.statements
        probe = probing.propose(solver, rows, teacher.knowledge, Options(familiar=True))
        return Advice(told, bool(steps), any(step.notable for step in steps), probe.word)

    return advice


def play(strategy: Strategy, secret: str) -> tuple[Row, ...]:
    rows: tuple[Row, ...] = ()
    while len(rows) < WORD_CODE.max_guesses and secret not in (row.word for row in rows):
        rows += (*WORD_CODE.rows(secret, [strategy(rows)]),)
    return rows


def report_learner(name: str, solver: Solver) -> None:
    advice, secrets = learner(solver), random.Random(12).sample(solver.answers, GAMES)
    games = [play(lambda rows: advice(rows).word, secret) for secret in secrets]
    won = sum(rows[-1].word == secret for rows, secret in zip(games, secrets, strict=True))
    # A test is any row but the opener and the last.
    results = [advice(rows[:played]) for rows in games for played in range(2, len(rows))]
    print(
        f"{name}: won {won} of {GAMES}, in {fmean(map(len, games)):.2f} guesses on average and "
        f"{max(map(len, games))} at most. Of {len(results)} tests, "
        f"{fmean(each.a_certainty for each in results):.0%} brought a new certainty and "
        f"{fmean(each.any_fact for each in results):.0%} a new fact of any kind.",
        flush=True,
    )


def main() -> None:
    parts = sys.argv[1:] or ["en", "cs"]
    english = solver_words.shipped("en").solver(WORD_CODE)
    if "en" in parts:
        report_learner("English", english)
    if "cs" in parts:
        report_learner("Czech", solver_words.shipped("cs").solver(WORD_CODE))


if __name__ == "__main__":
    main()
