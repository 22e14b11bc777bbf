import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from games.engine.solver import Solver, play_all
from games.management.commands._solving import SolverCommand


class Command(SolverCommand):
    help = "Plays every answer with the solver that gives hints, and counts the guesses."
    default_aim = "average"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--opener", metavar="WORD", help="default: the solver's own choice")
        parser.add_argument(
            "--paths", metavar="FILE", type=Path, help="write each answer's guesses, a line each"
        )

    def handle(self, *args: str, **given: Any) -> None:
        solver, options = self.load(given)
        opener = given["opener"] and solver.alphabet.fold(given["opener"])
        if opener is not None and opener not in solver:
            raise CommandError(f"--opener: {given['opener']!r} is not among the solver's words.")
        if given["paths"]:
            _write(given["paths"], "", mode="a")  # Fail now, not after a long run.
        started = time.perf_counter()
        strategy = partial(solver.best_guess, options=options)
        paths = []
        for path in play_all(solver.rules, strategy, solver.answers, opener):
            paths.append(path)
            self._show_progress(len(paths), len(solver.answers))
        seconds = time.perf_counter() - started
        mode = ", hard mode" if options.hard else ""
        self.stdout.write(f"Game: {solver.rules.slug} ({options.aim}, {options.effort}{mode})")
        self.stdout.write("\n".join(_summary(solver, paths, seconds)))
        if given["paths"]:
            paths.sort(key=lambda path: path[-1])
            _write(given["paths"], "".join(",".join(path) + "\n" for path in paths), mode="w")

    def _show_progress(self, done: int, total: int) -> None:
        """Every hundredth on one line of a terminal; every tenth in a log."""
        steps = 100 if self.stderr.isatty() else 10
        if done * steps // total > (done - 1) * steps // total:
            ending = "\r" if self.stderr.isatty() and done < total else "\n"
            self.stderr.write(f"Played {done:,} of {total:,}", style_func=str, ending=ending)


def _summary(solver: Solver, paths: list[list[str]], seconds: float) -> Iterator[str]:
    lengths = Counter(map(len, paths))
    total = sum(map(len, paths))
    yield f"Opener: {solver.alphabet.show(paths[0][0])}"
    yield f"Answers: {len(paths)}"
    yield f"Total: {total}"
    yield f"Mean: {total / len(paths):.4f}"
    yield f"Worst: {max(lengths)}"
    yield f"Lost: {sum(len(path) > solver.rules.max_guesses for path in paths)}"
    yield "Distribution: " + ", ".join(f"{lengths[n]} in {n}" for n in sorted(lengths))
    yield f"Time: {seconds:.2f} s"


def _write(path: Path, text: str, *, mode: str) -> None:
    try:
        with path.open(mode, encoding="utf-8", newline="") as file:
            file.write(text)
    except OSError as error:
        raise CommandError(f"--paths: cannot write {path}: {error.strerror}.") from None
