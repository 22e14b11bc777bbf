"""Rows as people type them: `stare=1,1`, `STARE=1,1,3` or `trace=-ggy-`. Needs no NumPy."""

import re
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Literal

from games.engine.alphabets import Alphabet, named
from games.engine.rules import GREEN, GREY, WORD_LENGTH, YELLOW, Clue, Counts, Row, Rules, score

MOST_ROWS = 20
MOST_ROW_LENGTH = 60

Fault = Literal[
    "format",
    "word",
    "counts",
    "colours",
    "sum",
    "four-green-one-yellow",
    "impossible",
    "after-win",
    "too-many",
    "contradiction",
]


MESSAGES: dict[Fault, str] = {
    "format": "write a word, an equals sign and its clue, such as stare=1,1 or trace=-ggy-",
    "word": "the word must be five letters of the dictionary's alphabet",
    "counts": "give the numbers of green and yellow letters, such as stare=1,1",
    "colours": "give five colours (g for green, y for yellow, - for grey), such as trace=-ggy-",
    "sum": "green, yellow and grey must add up to five",
    "four-green-one-yellow": "four green and one yellow is impossible: it has nowhere else to go",
    "impossible": "no secret can give this word that clue",
    "after-win": "the game was already won",
    "too-many": f"at most {MOST_ROWS} rows can be given",
    "contradiction": "these clues contradict each other",
}

_OTHER_MARKS = str.maketrans(
    dict.fromkeys("._xb⬛⬜", GREY) | {"🟩": GREEN, "🟨": YELLOW, "\ufe0f": ""}
)
_COUNTS = re.compile(r"([0-9]+)[, ]+([0-9]+)(?:[, ]+([0-9]+))?")


class RowError(ValueError):
    """`reason` is a key of MESSAGES, and `rows` are the rows at fault, numbered from 1."""

    def __init__(self, reason: Fault, rows: Sequence[int]) -> None:
        self.reason = reason
        self.rows = tuple(rows)
        *others, last = map(str, rows)
        where = f"Rows {', '.join(others)} and {last}" if others else f"Row {last}"
        super().__init__(f"{where}: {MESSAGES[reason]}.")


def parse_rows(rules: Rules, texts: Iterable[str], folding: Alphabet | str = "plain") -> list[Row]:
    """Read rows, or raise RowError for the first one that is malformed or impossible.

    `folding` is the alphabet, or the name of a rule that folds to A to Z.
    Rows are judged one by one: `games.engine.deduction.contradiction` compares them.
    """
    rows: list[Row] = []
    for number, text in enumerate(texts, 1):
        if number > MOST_ROWS:
            raise RowError("too-many", [number])
        if rows and rows[-1].clue == rules.clue(rows[-1].word, rows[-1].word):
            raise RowError("after-win", [number])
        rows.append(parse_row(rules, text, folding, number))
    return rows


def parse_row(rules: Rules, text: str, folding: Alphabet | str = "plain", number: int = 1) -> Row:
    """Read one row. `number` is the row that a RowError names."""
    if len(text) > MOST_ROW_LENGTH or text.count("=") != 1:
        raise RowError("format", [number])
    typed_word, typed_clue = (part.strip() for part in text.split("="))
    alphabet = named(folding)
    word = alphabet.fold(typed_word)
    if not alphabet.is_word(word):
        raise RowError("word", [number])
    clue = (_colours if rules.shows_colours else _counts)(typed_clue, number)
    if not is_possible(Row(word, clue)):
        raise RowError("impossible", [number])
    return Row(word, clue)


def format_clue(clue: Clue) -> str:
    return f"{clue.green},{clue.yellow}" if isinstance(clue, Counts) else clue


def format_row(row: Row) -> str:
    """The row as `parse_row` reads it."""
    return f"{row.word}={format_clue(row.clue)}"


def is_possible(row: Row) -> bool:
    """Whether any five letters at all, as the secret, would give the row its clue."""
    if isinstance(row.clue, Counts):
        marks = GREEN * row.clue.green + YELLOW * row.clue.yellow + GREY * row.clue.grey
        colourings = map("".join, dict.fromkeys(permutations(marks)))
        return any(_can_score(row.word, colours) for colours in colourings)
    return _can_score(row.word, row.clue)


def _can_score(word: str, colours: str) -> bool:
    """Try each order of the yellow letters, with a stranger for each grey, round the greens."""
    tiles = list(zip(word, colours, strict=True))
    loose = [letter if colour == YELLOW else "?" for letter, colour in tiles if colour != GREEN]
    for order in map(iter, set(permutations(loose))):
        secret = "".join(letter if colour == GREEN else next(order) for letter, colour in tiles)
        if score(secret, word) == colours:
            return True
    return False


def _counts(text: str, number: int) -> Counts:
    match = _COUNTS.fullmatch(text)
    if not match:
        raise RowError("counts", [number])
    green, yellow = int(match[1]), int(match[2])
    grey = WORD_LENGTH - green - yellow
    if grey < 0 or (match[3] and int(match[3]) != grey):
        raise RowError("sum", [number])
    if (green, yellow) == (WORD_LENGTH - 1, 1):
        raise RowError("four-green-one-yellow", [number])
    return Counts(green, yellow, grey)


def _colours(text: str, number: int) -> str:
    colours = text.lower().translate(_OTHER_MARKS)
    if len(colours) != WORD_LENGTH or set(colours) - {GREEN, YELLOW, GREY}:
        raise RowError("colours", [number])
    if (colours.count(GREEN), colours.count(YELLOW)) == (WORD_LENGTH - 1, 1):
        raise RowError("four-green-one-yellow", [number])
    return colours
