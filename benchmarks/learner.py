"""What the coach teaches: a learner who plays only what the hints propose, and the skill score.

scripts/uv run python -m benchmarks.learner [en] [cs] [skill]
"""

import random
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from benchmarks import solver_words
from games.engine import probing, skill
from games.engine.deduction.knowledge import Statement
from games.engine.deduction.teaching import Teacher
from games.engine.rules import WORD_CODE, Row
from games.engine.solver import Options, Solver

GAMES = 500
SKILL_GAMES = 150
TRIALS = 1000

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


def report_skill(solver: Solver) -> None:
    chance, advice = random.Random(12), learner(solver)
    players: dict[str, Strategy] = {
        "random words": lambda rows: chance.choice(solver.answers),
        "random fitting words": lambda rows: chance.choice(solver.candidates(rows).words),
        "the solver": lambda rows: solver.best_guess(rows, Options(aim="average")) or "",
        "the learner": lambda rows: advice(rows).word,
    }
    judge, times = skill.Judge(WORD_CODE, solver.answers), []
    scores: dict[str, list[int]] = {name: [] for name in players}
    for name, strategy in players.items():
        for secret in chance.sample(solver.answers, SKILL_GAMES):
            guesses = [row.word for row in play(strategy, secret)]
            started = time.process_time()
            scores[name].append(skill.score(judge.choices(secret, guesses)))
            times.append(1000 * (time.process_time() - started))
        print(f"Skill of {name}: {fmean(scores[name]):.1f}", flush=True)

    def in_order(names: Sequence[str]) -> float:
        trials = ([fmean(chance.sample(scores[n], 10)) for n in names] for _ in range(TRIALS))
        return fmean(means == sorted(set(means)) for means in trials)

    *three, last = players
    print(f"Ten-game averages put the first three in order in {in_order(three):.1%} of trials,")
    print(f"and the learner above random words in {in_order([three[0], last]):.1%}.")
    print(f"A score takes {sorted(times)[len(times) // 2]:.0f} ms, and {max(times):.0f} at worst.")


def main() -> None:
    parts = sys.argv[1:] or ["en", "cs", "skill"]
    english = solver_words.shipped("en").solver(WORD_CODE)
    if "en" in parts:
        report_learner("English", english)
    if "cs" in parts:
        report_learner("Czech", solver_words.shipped("cs").solver(WORD_CODE))
    if "skill" in parts:
        report_skill(english)


if __name__ == "__main__":
    main()
