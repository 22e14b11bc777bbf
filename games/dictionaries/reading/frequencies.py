"""Putting a file's words in order, commonest first: by a column of numbers, or as they stand."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from games.dictionaries.reading import names
from games.dictionaries.reading.results import Outline, Ranking, Reading, WordFileError, shorten

_PADDING = re.compile(r"[\s'’\"%]|\.$")
# The mark of a number that cannot be grouping thousands: 0,125 and 12,5 and 1234,567 and 1.234,567.
_DECIMAL = re.compile(r"(?:^-?0?|\d{4}|[.](?=\d+,)\d+|,(?=\d+[.])\d+)([.,])\d|([.,])(?!\d{3}\b)\d")


def numbers(cells: Sequence[str]) -> list[float | None]:
    """A column's cells. 1,234 is above a thousand unless another cell shows a decimal comma."""
    bare = [cell if cell.isdecimal() else _PADDING.sub("", cell[:40]) for cell in cells]
    shown = (_DECIMAL.search(cell) for cell in bare if not cell.isdecimal())
    marks = [found[1] or found[2] for found in shown if found]
    decimal = max(",.", key=marks.count) if marks else ""
    plain = str.maketrans({",": "", ".": "", "−": "-"} | ({decimal: "."} if decimal else {}))
    return [_number(cell.translate(plain)) for cell in bare]


def _number(text: str) -> float | None:
    try:
        return number if math.isfinite(number := float(text)) else None
    except ValueError:
        return None


def propose(outline: Outline, numeric: dict[int, list[str]]) -> None:
    """Note the column of frequencies, or else the one of ranks, or a doubt."""

    def headed(known: frozenset[str]) -> list[int]:
        return [at for at in numeric if names.is_among(outline.names[at], known)]

    def rises(at: int) -> set[bool]:
        return {a < b for a, b in pairwise(n for n in numbers(numeric[at]) if n is not None)}

    ranks = headed(names.RANK)
    counts = [at for at in headed(names.FREQUENCY) if at not in ranks]
    if ranks and len(counts) != 1:
        outline.uses["rank"] = ranks[0]
        return
    # A column that only rises numbers the lines, and so agrees with the file's own order.
    unnamed = [at for at in numeric if at not in headed(names.NO_FREQUENCY) and False in rises(at)]
    counts = counts or unnamed
    if counts[1:] and any(True in rises(at) for at in counts):
        outline.doubts["frequency"] = WordFileError(
            "ambiguous-frequencies",
            "Columns {columns} could each say how common a word is. Choose the column of "
            "frequencies or of ranks, or none to keep the file's order.",
            columns=shorten(", ".join(map(outline.label, counts))),
        )
    elif counts:
        outline.uses["frequency"] = counts[0]


def ranking(reading: Reading, lines: list[tuple[str, bool, str]], *, is_chosen: bool) -> Ranking:
    """Each line is a word, whether it has a capital, and its number. "Efter" may precede "efter".

    A word takes the place of its commonest line in lower case, if it has one.
    """
    outline = reading.outline
    if (column := outline.uses.get("frequency", outline.uses.get("rank"))) is not None:
        lines = _by_number(reading, lines, outline.label(column))
    elif not is_chosen and len(lines) >= 12:
        for key in (str, reading.alphabet.numbered):  # As programs sort, and as people do.
            keys = [key(word) for word, *_ in lines]
            if sum(a <= b for a, b in pairwise(keys)) > 0.9 * (len(keys) - 1):  # type: ignore[operator]
                outline.doubts["frequency"] = WordFileError(
                    "alphabetical",
                    "The file is in alphabetical order and has no frequencies, so its first words "
                    "are not its commonest. Use a list with frequencies, or choose none for their "
                    "column to take the first words all the same.",
                )
    lower = {word for word, has_capital, _ in lines if not has_capital}
    ranked = [*dict.fromkeys(word for word, capital, _ in lines if not (capital and word in lower))]
    if ranked and not lower:
        reading.notice("all-capitalised", "Every word has a capital, so names cannot be told.")
    return Ranking(int(outline.first), ranked, {*ranked} - lower if lower else set())


def _by_number(
    reading: Reading, lines: list[tuple[str, bool, str]], column: str
) -> list[tuple[str, bool, str]]:
    values = numbers([cell for *_, cell in lines])
    if (lacking := values.count(None)) * 2 > len(lines):
        template = "Most words have no number in column {column}. Choose another, or none."
        raise WordFileError("not-numbers", template, column=column).showing(reading.outline)
    if lacking:
        reading.notice(
            "no-number",
            "Words with no number in column {column} come last: {count:,}, such as {word}.",
            column=column,
            count=lacking,
            word=reading.alphabet.show(lines[values.index(None)][0]),
        )
    sign = 1 if "rank" in reading.outline.uses else -1
    keys = [math.inf if value is None else sign * value for value in values]
    return [lines[at] for at in sorted(range(len(keys)), key=keys.__getitem__)]
