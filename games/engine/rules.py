"""The clue, and the two games that are built on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

WORD_LENGTH = 5
"""Of a dictionary's words, and so of all that the solver and the coach deal with."""
SHORTEST, LONGEST = 2, 16
"""A game's words are as long as its secret, within these."""
MARKS = " -'"
"""What may stand among the letters of a phrase. They are shown, and never typed or scored."""
BLANK = "_"
"""A row that reveals one letter has this in its other places."""

GREEN, YELLOW, GREY = "g", "y", "-"
COLOUR_NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}

Colours = str
"""One of GREEN, YELLOW and GREY for each letter of a guess, such as "yggy-"."""


class Counts(NamedTuple):
    green: int
    yellow: int
    grey: int


Clue = Colours | Counts


class Row(NamedTuple):
    word: str
    clue: Clue


def score(secret: str, guess: str) -> Colours:
    """Colour exact matches first; each other letter then uses up one unmatched copy."""
    unmatched = [wanted for wanted, letter in zip(secret, guess, strict=True) if wanted != letter]
    colours = ""
    for wanted, letter in zip(secret, guess, strict=True):
        if letter == wanted:
            colours += GREEN
        elif letter in unmatched:
            unmatched.remove(letter)
            colours += YELLOW
        else:
            colours += GREY
    return colours


def count(colours: Colours) -> Counts:
    return Counts(colours.count(GREEN), colours.count(YELLOW), colours.count(GREY))


@dataclass(frozen=True)
class Rules:
    slug: str
    max_guesses: int
    shows_colours: bool

    def clue(self, secret: str, guess: str) -> Clue:
        colours = score(secret, guess)
        return colours if self.shows_colours else count(colours)

    def rows(self, secret: str, guesses: Iterable[str]) -> list[Row]:
        return [Row(guess, self.clue(secret, guess)) for guess in guesses]

    def misfits(self, word: str, rows: Iterable[Row]) -> list[int]:
        """The numbers, from 1, of the rows whose clue would differ if `word` were the secret."""
        return [n for n, row in enumerate(rows, 1) if self.clue(word, row.word) != row.clue]


WORD_CODE = Rules("word-code", max_guesses=10, shows_colours=False)
SECRET_WORD = Rules("secret-word", max_guesses=6, shows_colours=True)
RULES = {rules.slug: rules for rules in (WORD_CODE, SECRET_WORD)}


def marks_of(phrase: str) -> dict[int, str]:
    """A phrase's marks, by how many letters come before them."""
    marks: dict[int, str] = {}
    letters = 0
    for char in phrase:
        if char in MARKS:
            marks[letters] = marks.get(letters, "") + char
        else:
            letters += 1
    return marks


def letters_of(phrase: str) -> str:
    return "".join(char for char in phrase if char not in MARKS)


def has_repeated_letter(word: str) -> bool:
    return len(set(word)) < len(word)
