"""How many guesses the solver needs, beside one-step entropy and a random fitting word.

python -m benchmarks.solver_strength ANSWERS GUESSES
"""

import argparse
import random
import sys
import time
from collections.abc import Sequence
from functools import partial

import numpy as np

from benchmarks import solver_words
from benchmarks.solver_words import Words
from games.engine.rules import RULES, Row, Rules
from games.engine.solver import Options, Solver, play_all
from games.engine.solver.clues import ClueTable, WordList
from games.engine.solver.playout import Strategy

REFERENCE_OPTIONS = {
    "live, average": Options(aim="average"),
    "live, safe": Options(aim="safe"),
    "deep, average": Options(aim="average", effort="deep"),
}


def entropy(solver: Solver, words: Words) -> Strategy:
    """The word whose clue says most; among equals, a candidate."""
    listed = WordList(solver.rules, words.accepted, words.alphabet)
    places = {word: place for place, word in enumerate(words.accepted)}

    def choose(rows: Sequence[Row]) -> str:
        candidates = solver.candidates(rows).words
        if len(candidates) <= 2:
            return candidates[0]
        secrets = [places[word] for word in candidates]
        codes = ClueTable(listed, secrets).codes(np.array(secrets))
        crowding = np.zeros(len(listed))
        for code in np.flatnonzero(np.bincount(codes.ravel())):
            sizes = np.count_nonzero(codes == np.uint8(code), axis=0)
            crowding += sizes * np.log2(sizes.clip(1))
        crowding[secrets] -= 1e-6
        return words.accepted[int(crowding.round(8).argmin())]

    return choose


def random_candidate(solver: Solver) -> Strategy:
    chance = random.Random(1)
    return lambda rows: chance.choice(solver.candidates(rows).words)


def report(label: str, solver: Solver, strategy: Strategy, opener: str | None) -> int:
    """Print one line, and return the number of games lost."""
    started = time.process_time()
    paths = list(play_all(solver.rules, strategy, solver.answers, opener))
    lengths = [len(path) for path in paths]
    lost = sum(length > solver.rules.max_guesses for length in lengths)
    print(
        f"{solver.rules.slug:12} {label:22} {paths[0][0]} total {sum(lengths):6} "
        f"mean {sum(lengths) / len(lengths):.3f} worst {max(lengths):2} lost {lost:3} "
        f"{time.process_time() - started:6.2f} s of processor",
        flush=True,
    )
    return lost


def compare(
    name: str, rules: Rules, words: Words, efforts: dict[str, Options], opener: str | None
) -> int:
    """Each effort, then the baselines from the same opener. Returns the solver's losses."""
    solver, lost = words.solver(rules), 0
    for label, options in efforts.items():
        opener = opener or solver.best_guess([], options)
        strategy = partial(solver.best_guess, options=options)
        lost += report(f"{name} {label}", solver, strategy, opener)
    report(f"{name} entropy", solver, entropy(solver, words), opener)
    report(f"{name} random", solver, random_candidate(solver), opener)
    return lost


def play_hard(name: str, solver: Solver) -> int:
    """The hard level, for the command and for hints. Returns the games lost."""
    choices = {"hard": Options(hard=True), "hard, familiar": Options(hard=True, familiar=True)}
    return sum(
        report(f"{name} {label}", solver, partial(solver.best_guess, options=options), None)
        for label, options in choices.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    solver_words.add_reference_lists(parser)
    reference = solver_words.reference(parser.parse_args())
    lost = 0
    for rules in RULES.values():
        lost += compare("ref", rules, reference, REFERENCE_OPTIONS, "salet")
        for language in solver_words.languages():
            words = solver_words.shipped(language)
            lost += compare(language, rules, words, {"live, safe": Options(aim="safe")}, None)
            if rules.shows_colours:
                lost += play_hard(language, words.solver(rules))
    if lost:
        sys.exit(f"The solver lost {lost} games.")


if __name__ == "__main__":
    main()
