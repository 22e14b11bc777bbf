"""The marks, scores and verdicts of four kinds of player, in both games, and the time they take.

scripts/uv run python -m benchmarks.marks [GAMES]
"""

import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, median

import django

from benchmarks import solver_words
from benchmarks.learner import Strategy, learner
from games.engine import marks
from games.engine.hindsight import Hindsight
from games.engine.rules import RULES, Row, Rules
from games.engine.skill import Judge
from games.engine.solver import Options

GAMES = 100
WORDS = solver_words.shipped("en")


def players(rules: Rules) -> Iterator[tuple[str, Strategy]]:
    chance, solver = random.Random(13), WORDS.solver(rules)
    advice, careless = learner(solver), rules.max_guesses // 2

    def at_random(rows: Sequence[Row]) -> str:
        played = {row.word for row in rows}
        return chance.choice([word for word in WORDS.everyday if word not in played])

    def fitting(rows: Sequence[Row]) -> str:
        return chance.choice(solver.candidates(rows).words)

    def late(rows: Sequence[Row]) -> str:
        return at_random(rows) if len(rows) < careless else fitting(rows)

    yield "The solver", lambda rows: solver.best_guess(rows, Options(aim="average")) or ""
    if rules.shows_colours:  # There the hints propose the solver's words.
        yield "Words that fit", fitting
    else:
        yield "Follows the hints", lambda rows: advice(rows).word
    yield f"{careless} random words, then words that fit", late
    yield "Random words", at_random


def report(name: str, strategy: Strategy, judge: Judge, games: int) -> None:
    from games.coach import verdicts
    from games.dictionaries.editions import Lexicon
    from games.models import Game, Status

    lexicon = Lexicon("", "en", "", WORDS.alphabet, (), (), frozenset(), frozenset(), {})
    scores, times, given, said = [], [], Counter[str](), Counter[str]()
    for secret in random.Random(12).sample(WORDS.answers, games):
        rows: tuple[Row, ...] = ()
        while len(rows) < judge.rules.max_guesses and secret not in (row.word for row in rows):
            rows += (*judge.rules.rows(secret, [strategy(rows)]),)
        started, won = time.process_time(), rows[-1].word == secret
        hindsight = Hindsight(secret, rows, WORDS.alphabet, no_repeats=False)
        plays = marks.plays(judge, secret, hindsight, hard=False)
        verdict = verdicts.of(Game(status=Status.WON if won else Status.LOST), plays, lexicon)
        times.append(1000 * (time.process_time() - started))
        own = [play.guess.mark for play in plays]
        scores.append(marks.score(own, won=won))
        given.update(own)
        said[re.sub(r"\d[\d,]*", "N", re.sub("[A-Z]{5}", "WORD", verdict))] += 1
    shares = ", ".join(f"{mark} {given[mark] / given.total():.0%}" for mark in marks.Mark)
    print(f"{name}: score {fmean(scores):.0f} ({min(scores)} to {max(scores)}); {shares}")
    print(f"  Marking takes {median(times):.0f} ms, and {max(times):.0f} at worst.")
    for verdict_form, count in said.most_common(2):
        print(f"  {count / games:4.0%} {verdict_form}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="wordcode_site.settings", WORDCODE_DATA_DIR=folder)
        django.setup()
        for rules in RULES.values():
            judge = Judge(rules, WORDS.answers, WORDS.everyday, WORDS.accepted)
            for name, strategy in players(rules):
                games = int(sys.argv[1]) if sys.argv[1:] else GAMES
                report(f"{rules.slug}, {name}", strategy, judge, games)


if __name__ == "__main__":
    main()
