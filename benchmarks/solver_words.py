"""The word lists that the solver's benchmarks run on."""

import argparse
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from games.engine.alphabets import A_TO_Z, Alphabet, of_list
from games.engine.rules import Rules
from games.engine.solver import Solver

ROOT = Path(__file__).resolve().parents[1]
SHIPPED = ROOT / "fixtures" / "words"


class Words(NamedTuple):
    answers: list[str]
    accepted: list[str]
    alphabet: Alphabet = A_TO_Z
    everyday: Sequence[str] = ()

    def solver(self, rules: Rules) -> Solver:
        return Solver(
            rules, self.answers, self.accepted, alphabet=self.alphabet, everyday=self.everyday
        )


def read(path: Path, alphabet: Alphabet = A_TO_Z) -> set[str]:
    return {alphabet.fold(word) for word in path.read_text(encoding="utf-8").split()}


def languages(words: Path = SHIPPED) -> list[str]:
    return sorted(about.parent.name for about in words.glob("*/about.toml"))


def shipped(language: str, words: Path = SHIPPED) -> Words:
    folder = words / language
    alphabet = of_list(language, tomllib.loads((folder / "about.toml").read_text(encoding="utf-8")))
    lists = {
        path.stem: read(path, alphabet) for path in folder.glob("*.txt") if "-" not in path.stem
    }
    barred = lists["offensive"] | lists.get("names", set())
    answers, accepted = lists["answers"] - barred, (lists["answers"] | lists["guesses"]) - barred
    return Words(sorted(answers), sorted(accepted), alphabet, sorted(lists["everyday"]))


def add_reference_lists(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("answers", type=Path, help="the 2,315 reference answers, one a line")
    parser.add_argument("guesses", type=Path, help="the 12,972 reference guesses, one a line")


def reference(given: argparse.Namespace) -> Words:
    answers = read(given.answers)
    return Words(sorted(answers), sorted(answers | read(given.guesses)))
