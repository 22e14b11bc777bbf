"""A host's list as a table of words and meanings, in one shape that holds for all its lines.

The shape and the two columns are proposed, unless the host has chosen them. Nothing is judged
or dropped here: a title comes back as a row that is marked as one.
"""

import csv
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from games.dictionaries.reading import cells, lines, names
from games.dictionaries.reading.cells import OUTSIDE_BRACKETS, cell_at, filled
from games.dictionaries.reading.lines import Line

NO_COLUMN = -1
_MOST_COLUMNS = 12
_MOST_TITLES = 6
# In order of trust: a dash with no space beside it may be part of the word.
_DASHES = [
    re.compile(rf"(?:{marks}){OUTSIDE_BRACKETS}")
    for marks in (r"[:=→⇒]+>?|->|\s[-–—/]+(?:\s|$)|\.{4,}", r"\s[-–—]+|[-–—]\s", "[–—]")
]
_BETWEEN = re.compile(rf"\t|(?:[,;|،、•·]|\s/\s){OUTSIDE_BRACKETS}")
# What a glossary puts beside a word: (noun), [qch], /kæt/, or a plural as in "Hund, -e".
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=\s)/[^/]+/|,\s*[-–¨\"]+\w{0,3}$|\s[a-z]{1,3}\.$")


class Shape(StrEnum):
    LINES = "lines"
    DASH = "dash"
    TABS = "tabs"
    SEMICOLONS = "semicolons"
    BARS = "bars"
    COMMAS = "commas"
    FIRST_WORD = "first-word"  # The rest of the line is its meaning.
    STACKED = "stacked"  # A cell on each line, as LibreOffice Writer copies a table.
    RUN = "run"  # No meanings: every cell is a word.
    SPACED_RUN = "spaced-run"


SEPARATORS = {Shape.TABS: "\t", Shape.SEMICOLONS: ";", Shape.BARS: "|", Shape.COMMAS: ","}


class Layout(NamedTuple):
    """As a choice, a part that is None is left to the proposal. Columns count from 0."""

    shape: Shape | None = None
    word: int | None = None
    meaning: int | None = None


class Item(NamedTuple):
    word: str
    meaning: str = ""
    is_heading: bool = False


@dataclass
class Vocabulary:
    items: list[Item]
    layout: Layout
    proposed: Layout  # Each part is what would be taken if only the parts before it were chosen.
    shapes: list[Shape]  # Those that could apply to this text.
    columns: dict[int, str]  # The header or the first cell of each.
    title: str


Fits = Callable[[str], bool]


def read(text: str, *, fits: Fits, language: str = "", chosen: Layout) -> Vocabulary:
    """`fits` says whether a cell, once tidied, could be played."""

    @cache
    def is_word(cell: str) -> bool:
        return fits(bare(cell))

    every, not_content = lines.of(text)
    _mark_sections([line for line in every if not line.is_heading])
    body = [line for line in every if not line.is_heading]
    stack = _stack(body, is_word)
    is_stacked = chosen.shape in (None, Shape.STACKED)
    start = stack[0] if stack and is_stacked else _titles(body, is_word)
    for line in body[:start]:
        line.is_heading = True
    body = body[start:]
    texts = [line.text for line in body]
    proposal = Shape.STACKED if stack else Shape.TABS if not_content else _shape(texts, is_word)
    shape = chosen.shape or proposal
    if shape == Shape.STACKED:
        rows = _stacked(body, stack[1] if stack else 2)
    else:
        lines.mark_strays(every)
        body = [line for line in body if not line.is_heading]
        rows = _rows(body, shape)
    grid = [row for line in body for row in rows.get(line.number, [])]
    header = grid[0] if _has_header(grid) else []
    columns = _columns(grid[bool(header) :])
    usable = {at: column for at, column in columns.items() if at not in not_content}
    likely_word = _word_column(usable, header, language, is_word)
    word = chosen.word if chosen.word in _columns(grid) else likely_word
    likely_meaning = _meaning_column(usable, header, word, shape)
    is_chosen = chosen.meaning in {*_columns(grid), NO_COLUMN} - {word}
    meaning = chosen.meaning if is_chosen else likely_meaning

    items = []
    for line in every:
        if line.is_heading:
            items.append(Item(line.text.replace("\t", " ").rstrip(":"), is_heading=True))
        for row in rows.get(line.number, []):
            cell = cell_at(row, word)
            told = "" if meaning == NO_COLUMN else cell_at(row, meaning)
            told = told if cell or told else " ".join(filled(row))
            items.append(Item(bare(cell) or cell, told, row is header or cell.endswith(":")))
    titles = (line.text for line in every[:_MOST_TITLES] if line.is_heading and line.is_title)
    return Vocabulary(
        items,
        Layout(shape, word, meaning),
        Layout(proposal, likely_word, likely_meaning),
        [s for s in Shape if s == shape or SEPARATORS.get(s, "") in "".join(texts)],
        {at: column[0] for at, column in _columns(grid).items()},
        next(titles, "").strip("#: "),
    )


def bare(cell: str) -> str:
    """A word without what people write around it."""
    word = " ".join(_ASIDE.sub(" ", cell[:300]).split())
    return cells.tidy(cells.tidy(word).strip("*_¿¡").rstrip(".,;:!?…*_ -–"))


def _share(test: Callable[[str], object], texts: Iterable[str]) -> float:
    results = [bool(test(text)) for text in texts]
    return sum(results) / (len(results) or 1)


def _style(text: str) -> tuple[bool, int]:
    """Its case and, roughly, its script. Two languages side by side often differ in one."""
    return text[:1].isupper(), max(ord(text[:1] or " ") >> 8, 1)


def _differ(these: Iterable[str], those: Iterable[str]) -> bool:
    return {*map(_style, these)}.isdisjoint(map(_style, those))


# The shape


def _mark_sections(body: list[Line]) -> None:
    """Empty lines may part a list into sections, each under a line that is unlike the rest."""
    tops = {0, *(at for at, line in enumerate(body[:-1], 1) if line.gap)}
    if len(tops) < 2 or len(body) < 3 * len(tops):
        return
    heads = [body[at].text for at in tops]
    rest = [line.text for at, line in enumerate(body) if at not in tops]
    is_unlike = _differ(heads, rest) or all(map(_has_parts, rest))
    if is_unlike and not any(map(_has_parts, heads)) and all(map(_is_short, map(_head, rest))):
        for at in tops:
            body[at].is_heading = True


def _has_parts(text: str) -> bool:
    return bool(_described(text)[1:] or _BETWEEN.search(text))


def _is_short(cell: str) -> bool:
    return len(bare(cell).split()) < 3


def _titles(body: list[Line], is_word: Fits) -> int:
    """How many lines stand above the list."""
    tops = range(min(len(body) - 1, _MOST_TITLES))
    return next((at for at in tops if not _is_title(body[at:], is_word)), len(tops))


def _is_title(body: list[Line], is_word: Fits) -> bool:
    """Whether the first line is one. Text that could be a word needs two signs."""
    text, *below = (line.text for line in body)
    parts = filled(_BETWEEN.split(text))
    label, colon, _rest = text.partition(":")
    is_numbered = bool(re.search(r"\w \d", _head(text)))  # As "Week 3" is.
    if body[0].is_marked or not any(is_word(_head(each)) for each in below):
        return False
    late = below[len(below) // 2 :]
    has_meanings = all(map(_has_parts, late))
    if parts[1:] and (has_meanings or "\t" in text or _share(is_word, parts) > 0.5):
        return is_numbered and not colon
    is_lone, is_phrase = not _described(text)[1:], " " in _described(text)[0]
    is_named = names.is_list_name(text) or names.is_among(text, names.WORD)
    is_named &= not all(names.key(each) in names.LANGUAGE for each in (text, below[0]))
    if is_numbered or (is_lone and is_named and names.key(text) not in ("name", "list")):
        return True
    if is_phrase and not is_word(label) and (is_lone or not has_meanings):
        return True
    signs = (
        bool(colon) and names.key(label) in names.FORM_LABEL,
        bool(colon) and not any(":" in each for each in late),
        is_lone and has_meanings,
        is_lone and has_meanings and (is_phrase or _is_header(_BETWEEN.split(below[0]))),
        len(below) > 1 and body[0].gap > 0 and not any(line.gap for line in body[2:-1]),
        len(below) > 1 and text[:1].isupper() and all(each[:1].islower() for each in late),
    )
    return sum(signs) >= 2


def _head(text: str) -> str:
    return _described(next(iter(filled(_BETWEEN.split(text))), ""))[0]


def _stack(body: list[Line], is_word: Fits) -> tuple[int, int] | None:
    """Where a table with a cell on each line begins, and its width."""
    for start in range(min(_MOST_TITLES, len(body) - 3)):
        if width := _stacked_header(body[start:]):
            return start, width
        if len(body) >= 5 * start and _alternates(body[start:], is_word):
            return start, 2
    return None


def _stacked_header(body: list[Line]) -> int:
    """How many cells it has, or 0."""
    texts = [line.text for line in body]
    sizes = (len(body), len(body) + sum(line.gap for line in body[:-1]))
    for width in range(min(5, len(body) // 2), 1, -1):
        top, below = texts[:width], texts[width : width + 2]
        is_named = all(map(names.is_column_name, (top[0], top[-1]))) and _is_header(top)
        is_sure = any(names.is_among(cell, names.MEANING | names.LANGUAGE) for cell in top)
        is_even = width == 2 or any(size % width == 0 for size in sizes)
        is_plain = not any(_BETWEEN.search(cell) or _dashed(cell)[1:] for cell in top)
        if is_named and is_sure and is_even and is_plain and not _is_header(below):
            return width
    return 0


def _alternates(body: list[Line], is_word: Fits) -> bool:
    """Whether each word has its meaning on the line below."""
    words, others = [line.text for line in body[::2]], [line.text for line in body[1::2]]
    if len(words) != len(others) or _share(is_word, words) < 0.75:
        return False
    pairs = zip(words, others, strict=True)
    longer = sum(len(other.split()) > max(2, len(word.split())) for word, other in pairs)
    marks = {(at % 2, line.is_marked) for at, line in enumerate(body)}
    is_phrases = len(words) < 4 and all(is_word(each) and each.count(" ") < 3 for each in others)
    is_prose = longer > 0.6 * len(words) and (1, True) not in marks and not is_phrases
    is_paired = marks == {(0, True), (1, False)} or (len(words) > 2 and _differ(words, others))
    return (is_prose or is_paired) and _share(lambda each: _dashed(each)[1:], others) < 0.5


def _shape(texts: list[str], is_word: Fits) -> Shape:
    parts = [bare(part) for text in texts for part in filled(_BETWEEN.split(text))]
    if len(texts) == 1 and parts[2:] and _share(is_word, parts[1:]) > 0.6:
        is_entry = _described(texts[0])[1:] and ":" not in texts[0] and " / " not in texts[0]
        return Shape.DASH if is_entry else Shape.RUN
    unquoted = [re.sub(r'"[^"]*"|\([^()]*\)', "x", text) for text in texts]
    shares = {
        shape: sum(mark in text for text in unquoted) / (len(texts) or 1)
        for shape, mark in SEPARATORS.items()
    }
    # A meaning may hold any mark, so a dash counts only where it comes first.
    dashes = _share(lambda text: _described(re.split("[\t;|]", text)[0])[1:], texts)
    best = Shape.TABS if shares[Shape.TABS] >= 0.5 else max(shares, key=shares.__getitem__)
    if dashes and (dashes >= shares[best] or shares[best] < 0.5):
        labels = [_described(text)[0] for text in texts]
        is_labelled = all(":" in text for text in texts) and len(parts) > len(texts)
        return Shape.RUN if is_labelled and not any(map(is_word, labels)) else Shape.DASH
    if shares[best]:
        if _is_run([_cells(text, SEPARATORS[best]) for text in texts], best, texts, is_word):
            return Shape.RUN
        return best if shares[best] >= 0.5 or best == Shape.TABS else Shape.LINES
    return _unmarked_shape(texts, is_word)


def _unmarked_shape(texts: list[str], is_word: Fits) -> Shape:
    """Of lines in which nothing but spaces could part one word from another."""
    if _tight_mark(texts):
        return Shape.DASH
    words = [bare(word) for text in texts for word in text.split()]
    if len(words) < 3 * len(texts) or (texts[1:] and _share(is_word, texts) >= 0.5):
        return Shape.LINES
    is_prose = any(len(word) < 3 or names.key(word) in names.ARTICLE for word in words)
    if len({*words}) > 0.9 * len(words) and (not is_prose or (not texts[1:] and words[4:])):
        return Shape.SPACED_RUN
    firsts = {text.split()[0] for text in texts}
    is_glossary = len(firsts) == len(texts) > 1 and _share(lambda w: len(w) > 3, firsts) > 0.7
    return Shape.FIRST_WORD if is_glossary else Shape.LINES


def _tight_mark(texts: list[str]) -> str:
    """A bare hyphen or slash that parts every word from its meaning, as that of x-ray does not."""
    for mark in "-/" if texts[2:] else "":
        heads, _, tails = zip(*(text.partition(mark) for text in texts), strict=True)
        is_told = _share(lambda tail: " " in tail, tails) > 0.5 or _differ(heads, tails)
        if all(tails) and (is_told or mark == "/"):
            return mark
    return ""


def _is_run(rows: list[list[str]], shape: Shape, texts: list[str], is_word: Fits) -> bool:
    """Whether the cells are all words, and not words with their meanings."""
    if _has_header(rows):
        return False
    rows = [filled(row) for row in rows]
    parts = [part for row in rows for cell in row for part in filled(_BETWEEN.split(cell))]
    widths, wide = {*map(len, rows)}, [row for row in rows if row[1:]]
    if not wide or _share(cells.is_number, parts) > 0.2:
        return False
    if _share(lambda part: " " not in bare(part), parts) <= 0.7:
        is_long = len(parts) > 3 * len(rows) and shape != Shape.TABS if rows[1:] else len(parts) > 2
        return is_long and _share(is_word, parts) > 0.9
    if wide[1:] and _differ((row[0] for row in wide), (row[1] for row in wide)):
        return False
    is_typed = shape == Shape.COMMAS and ", " in texts[0]
    if max(widths) == 2:
        return shape != Shape.TABS and len(wide) < (3 if is_typed else 2)
    is_varied = len({*parts}) > 0.8 * len(parts)
    is_mostly_pairs = sum(len(row) == 2 for row in rows) > max(1, len(rows) / 2)
    is_grid = shape in (Shape.COMMAS, Shape.TABS) and " " not in "".join(parts)
    is_table = len(widths) == 1 and len(rows) > 1 and not is_grid
    return not is_mostly_pairs and (is_typed or (is_varied and not is_table))


# The rows, by the number of their line

Rows = dict[int, list[list[str]]]


def _rows(body: list[Line], shape: Shape) -> Rows:
    if shape in SEPARATORS:
        return _table(body, SEPARATORS[shape])
    if shape == Shape.DASH:
        if len(body) == 1:  # It may be the whole list: "sun - a star; moon - a rock".
            for mark in ";,":
                each = [*map(_described, filled(re.split(mark + OUTSIDE_BRACKETS, body[0].text)))]
                if each[1:] and all(row[1:] for row in each):
                    return {body[0].number: each}
        if any(_described(line.text)[1:] for line in body):
            return {line.number: [_described(line.text)] for line in body}
    if shape in (Shape.DASH, Shape.FIRST_WORD):
        tight = _tight_mark([line.text for line in body]) or "-"
        at = tight if shape == Shape.DASH else None
        return {line.number: [line.text.split(at, 1)] for line in body}
    if shape == Shape.LINES:
        return {line.number: [[line.text]] for line in body}
    rows = {}
    for line in body:
        label, colon, rest = line.text.rpartition(": ")
        parts = _BETWEEN.split(rest)
        if shape == Shape.SPACED_RUN:
            parts = [word for part in parts for word in part.split()]
        words = filled([label + colon.strip(), *map(str.strip, parts)])
        rows[line.number] = [[word] for word in words]
    return rows


def _dashed(text: str) -> list[str]:
    found = next(filter(None, (dash.search(text, 1, 300) for dash in _DASHES)), None)
    return [text[: found.start()].strip(), text[found.end() :].strip()] if found else [text]


def _described(text: str) -> list[str]:
    """Both parts of "cat - it purrs" or "cat (it purrs)", or else just the text."""
    if (parts := _dashed(text))[1:]:
        return parts
    word, bracket, told = text.strip().removesuffix(".").partition(" (")
    is_told = bracket and told.endswith(")") and names.key(told.strip(".)")) not in names.LABEL
    return [word, told[:-1]] if is_told else [text]


def _cells(text: str, separator: str) -> list[str]:
    """Spaces stay, so that cells can be joined again."""
    if re.search(rf'(?:^|[{separator}] ?)"', text):
        try:
            return next(csv.reader([text], delimiter=separator, strict=True, skipinitialspace=True))
        except csv.Error:  # LibreOffice Calc copies a cell's own quotes as they are.
            pass
    return re.split(f"[{separator}]" + OUTSIDE_BRACKETS * (separator != "\t"), text)


def _table(body: list[Line], separator: str) -> Rows:
    rows = [_cells(line.text, separator) for line in body]
    if body[1:] and body[1].is_marked and not body[0].is_marked and len(rows[0]) > len(rows[1]):
        del rows[0][0]  # The heading of the numbers.
    width = _MOST_COLUMNS
    if separator in ",;" and _has_header(rows):
        width = len(rows[0])
    elif separator in ",;":  # In a typed list, later ones belong to the meaning.
        is_typed = all(cell.startswith(" ") for row in rows for cell in row[1:])
        width = 2 if is_typed else min((len(row) for row in rows if row[1:]), default=2)
    joined = ([*row[: width - 1], separator.join(row[width - 1 :])] for row in rows)
    return {
        line.number: [[cell.strip() for cell in row]]
        for line, row in zip(body, joined, strict=True)
    }


def _stacked(body: list[Line], width: int) -> Rows:
    """An empty line is an empty cell, unless one follows every line."""
    stack: list[Line | None] = []
    is_spaced = all(line.gap for line in body[:-1])
    for line in body:
        stack.append(line)
        if not is_spaced:
            stack += [None] * min(line.gap, -len(stack) % width)
    rows = (stack[at : at + width] for at in range(0, len(stack), width))
    return {row[0].number: [[c.text if c else "" for c in row]] for row in rows if row[0]}


# The columns


def _is_header(row: list[str]) -> bool:
    named = filled([cell.strip() for cell in row])
    known = _share(names.is_column_name, named)
    is_sure = any(names.word_rank(cell) > 1 or names.key(cell) in names.LANGUAGE for cell in named)
    is_likely = any(names.word_rank(cell) or names.is_among(cell, names.MEANING) for cell in named)
    return (len(named) > 1 or is_sure) and (
        (known == 1 and is_likely) or (known >= 0.5 and is_sure)
    )


def _has_header(rows: list[list[str]]) -> bool:
    """A list of languages has no header, though each of its rows could be one."""
    if len(rows) < 2:
        return any(_is_header(row) and names.key(row[-1]) in names.MEANING for row in rows)
    return _is_header(rows[0]) and not (rows[2:] and _is_header(rows[1]))


def _columns(rows: list[list[str]]) -> dict[int, list[str]]:
    columns = {at: filled([cell_at(row, at) for row in rows]) for at in range(_MOST_COLUMNS)}
    return {at: column for at, column in columns.items() if column}


def _is_labels(column: list[str]) -> bool:
    """Such as parts of speech, articles, or the name of a unit over and over."""
    values = {names.key(cell).strip("().") for cell in column}
    is_known = values <= names.LABEL | names.ARTICLE
    return (is_known and len(column) > 1) or len(values) * 2 <= len(column)


def _word_column(
    columns: dict[int, list[str]], header: list[str], language: str, is_word: Fits
) -> int:
    own_names = {*map(names.key, names.fact("names", language).split())}

    def merit(at: int) -> tuple[bool | int, ...]:
        name = cell_at(header, at)
        # "go, went, gone" is for the host to mend, and no reason to take the other column.
        column = [re.split(r"[,/]|\. ", cell)[0] for cell in columns[at]]
        return (
            _share(is_word, column) > 0,
            names.is_among(name, own_names),
            names.word_rank(name),
            not names.is_among(name, names.MEANING | names.OTHER),
            _share(is_word, column) >= 0.5,
            _share(_is_short, column) >= 0.5,
            not _is_labels(column),
        )

    return max(columns, key=merit, default=0)


def _meaning_column(
    columns: dict[int, list[str]], header: list[str], word: int, shape: Shape
) -> int:
    def is_named(at: int) -> bool:
        return names.is_among(cell_at(header, at), names.MEANING)

    def is_told(at: int) -> bool:
        is_other = names.is_among(cell_at(header, at), names.OTHER)
        return not is_other and _share(cells.is_number, columns[at]) < 0.7

    others = [at for at in columns if at != word]
    if shape in SEPARATORS:
        others = [at for at in others if is_named(at) or is_told(at)]
    return max(
        others,
        key=lambda at: (is_named(at), not _is_labels(columns[at]), at > word),
        default=NO_COLUMN,
    )
