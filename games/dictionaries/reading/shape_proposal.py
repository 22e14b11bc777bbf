"""Proposing where a host's list begins, and the one shape in which to read it."""

import re
from collections.abc import Callable

from games.dictionaries.reading import cells, names
from games.dictionaries.reading.cells import filled, share
from games.dictionaries.reading.lines import ListLine
from games.dictionaries.reading.shapes import (
    BETWEEN,
    SEPARATORS,
    Shape,
    bare,
    dashed,
    described,
    differ,
    has_header,
    is_header,
    is_short,
    split,
    tight_mark,
)
from games.engine.rules import WORD_LENGTH

_MOST_TITLES = 6

Fits = Callable[[str], bool]


def mark_sections(body: list[ListLine]) -> None:
    """Empty lines may part a list into sections, each under a line that is unlike the rest."""
    tops = {0, *(at for at, line in enumerate(body[:-1], 1) if line.gap)}
    if len(tops) < 2 or len(body) < 3 * len(tops):
        return
    heads = [body[at].text for at in tops]
    rest = [line.text for at, line in enumerate(body) if at not in tops]
    is_unlike = differ(heads, rest) or all(map(_has_parts, rest))
    if is_unlike and not any(map(_has_parts, heads)) and all(map(is_short, map(_head, rest))):
        for at in tops:
            body[at].is_heading = True


def _has_parts(text: str) -> bool:
    return bool(described(text)[1:] or BETWEEN.search(text))


def title_count(body: list[ListLine], is_word: Fits) -> int:
    """How many lines stand above the list."""
    tops = range(min(len(body) - 1, _MOST_TITLES))
    return next((at for at in tops if not _is_title(body[at:], is_word)), len(tops))


def _is_title(body: list[ListLine], is_word: Fits) -> bool:
    """Whether the first line is one. Text that could be a word needs two signs."""
    text, *below = (line.text for line in body)
    parts = filled(BETWEEN.split(text))
    label, colon, _rest = text.partition(":")
    is_numbered = bool(re.search(r"\w \d", _head(text)))  # As "Week 3" is.
    if body[0].is_marked or not any(is_word(_head(each)) for each in below):
        return False
    late = below[len(below) // 2 :]
    has_meanings = all(map(_has_parts, late))
    if parts[1:] and (has_meanings or "\t" in text or share(is_word, parts) > 0.5):
        # Above bullets that each have a dash, a comma parts no columns.
        is_unlike = all(line.is_marked and dashed(line.text)[1:] for line in body[1:])
        return (is_numbered or (is_unlike and not described(text)[1:])) and not colon
    is_lone, is_phrase = not described(text)[1:], " " in described(text)[0]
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
        is_lone and has_meanings and (is_phrase or is_header(BETWEEN.split(below[0]))),
        len(below) > 1 and body[0].gap > 0 and not any(line.gap for line in body[2:-1]),
        len(below) > 1 and text[:1].isupper() and all(each[:1].islower() for each in late),
    )
    return sum(signs) >= 2


def _head(text: str) -> str:
    return described(next(iter(filled(BETWEEN.split(text))), ""))[0]


def stack(body: list[ListLine], is_word: Fits) -> tuple[int, int] | None:
    """Where a table with a cell on each line begins, and its width."""
    for start in range(min(_MOST_TITLES, len(body) - 3)):
        if width := _stacked_header(body[start:]):
            return start, width
        if len(body) >= 5 * start and _alternates(body[start:], is_word):
            return start, 2
    return None


def _stacked_header(body: list[ListLine]) -> int:
    """How many cells it has, or 0."""
    texts = [line.text for line in body]
    sizes = (len(body), len(body) + sum(line.gap for line in body[:-1]))
    for width in range(min(5, len(body) // 2), 1, -1):
        top, below = texts[:width], texts[width : width + 2]
        is_named = all(map(names.is_column_name, (top[0], top[-1]))) and is_header(top)
        is_sure = any(names.is_among(cell, names.MEANING | names.LANGUAGE) for cell in top)
        is_even = width == 2 or any(size % width == 0 for size in sizes)
        is_plain = not any(BETWEEN.search(cell) or dashed(cell)[1:] for cell in top)
        if is_named and is_sure and is_even and is_plain and not is_header(below):
            return width
    return 0


def _alternates(body: list[ListLine], is_word: Fits) -> bool:
    """Whether each word has its meaning on the line below."""
    words, others = [line.text for line in body[::2]], [line.text for line in body[1::2]]
    if len(words) != len(others) or share(is_word, words) < 0.75:
        return False
    pairs = zip(words, others, strict=True)
    longer = sum(len(other.split()) > max(2, len(word.split())) for word, other in pairs)
    marks = {(at % 2, line.is_marked) for at, line in enumerate(body)}
    is_phrases = len(words) < 4 and all(is_word(each) and each.count(" ") < 3 for each in others)
    is_prose = longer > 0.6 * len(words) and (1, True) not in marks and not is_phrases
    is_paired = marks == {(0, True), (1, False)} or (len(words) > 2 and differ(words, others))
    return (is_prose or is_paired) and share(lambda each: dashed(each)[1:], others) < 0.5


def propose(texts: list[str], is_word: Fits) -> Shape:
    parts = [bare(part) for text in texts for part in filled(BETWEEN.split(text))]
    if len(texts) == 1 and parts[2:] and share(is_word, parts[1:]) > 0.6:
        is_entry = described(texts[0])[1:] and ":" not in texts[0] and " / " not in texts[0]
        return Shape.DASH if is_entry else Shape.RUN
    unquoted = [re.sub(r'"[^"]*"|\([^()]*\)', "x", text) for text in texts]
    shares = {
        shape: sum(mark in text for text in unquoted) / (len(texts) or 1)
        for shape, mark in SEPARATORS.items()
    }
    # A meaning may hold any mark, so a dash counts only where it comes first.
    dashes = share(lambda text: described(re.split("[\t;|]", text)[0])[1:], texts)
    best = Shape.TABS if shares[Shape.TABS] >= 0.5 else max(shares, key=shares.__getitem__)
    if dashes and (dashes >= shares[best] or shares[best] < 0.5):
        labels = [described(text)[0] for text in texts]
        is_labelled = all(":" in text for text in texts) and len(parts) > len(texts)
        return Shape.RUN if is_labelled and not any(map(is_word, labels)) else Shape.DASH
    if shares[best]:
        if _is_run([split(text, SEPARATORS[best]) for text in texts], best, texts, is_word):
            return Shape.RUN
        return best if shares[best] >= 0.5 or best == Shape.TABS else Shape.LINES
    return _unmarked_shape(texts, is_word)


def _unmarked_shape(texts: list[str], is_word: Fits) -> Shape:
    """Of lines in which nothing but spaces could part one word from another."""
    if tight_mark(texts):
        return Shape.DASH
    words = [bare(word) for text in texts for word in text.split()]
    # One line of five-letter words is a list for the ordinary game, though it could be a phrase.
    may_be_phrases = texts[1:] or any(len(word) != WORD_LENGTH for word in words)
    if len(words) < 3 * len(texts) or (may_be_phrases and share(is_word, texts) >= 0.5):
        return Shape.LINES
    is_prose = any(len(word) < 3 or names.key(word) in names.ARTICLE for word in words)
    if len({*words}) > 0.9 * len(words) and (not is_prose or (not texts[1:] and words[4:])):
        return Shape.SPACED_RUN
    firsts = {text.split()[0] for text in texts}
    is_glossary = len(firsts) == len(texts) > 1 and share(lambda w: len(w) > 3, firsts) > 0.7
    return Shape.FIRST_WORD if is_glossary else Shape.LINES


def _is_run(rows: list[list[str]], shape: Shape, texts: list[str], is_word: Fits) -> bool:
    """Whether the cells are all words, and not words with their meanings."""
    if has_header(rows):
        return False
    rows = [filled(row) for row in rows]
    parts = [part for row in rows for cell in row for part in filled(BETWEEN.split(cell))]
    widths, wide = {*map(len, rows)}, [row for row in rows if row[1:]]
    if not wide or share(cells.is_number, parts) > 0.2:
        return False
    if share(lambda part: " " not in bare(part), parts) <= 0.7:
        is_long = len(parts) > 3 * len(rows) and shape != Shape.TABS if rows[1:] else len(parts) > 2
        return is_long and share(is_word, parts) > 0.9
    if wide[1:] and differ((row[0] for row in wide), (row[1] for row in wide)):
        return False
    is_typed = shape == Shape.COMMAS and ", " in texts[0]
    if max(widths) == 2:
        return shape != Shape.TABS and len(wide) < (3 if is_typed else 2)
    is_varied = len({*parts}) > 0.8 * len(parts)
    is_mostly_pairs = sum(len(row) == 2 for row in rows) > max(1, len(rows) / 2)
    is_grid = shape in (Shape.COMMAS, Shape.TABS) and " " not in "".join(parts)
    is_table = len(widths) == 1 and len(rows) > 1 and not is_grid
    return not is_mostly_pairs and (is_typed or (is_varied and not is_table))
