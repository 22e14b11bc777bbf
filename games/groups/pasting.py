"""Finding the entries in a list as people paste it. Whether each is a word is judged later."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.dictionaries.reading import names
from games.dictionaries.reading.cells import filled, is_comment, is_number, tidy
from games.dictionaries.reading.columns import is_token
from games.engine.rules import SHORTEST

_NUMBERING = re.compile(r"^\s*(?:[(#]?\d{1,3}(?:\s*[.):–-]+|\s)|\(?[a-zA-Z][.)]\s|[-*•·◦▪‣–—]+)\s*")
# Repeats are bounded, or a long line of dashes or commas would take seconds.
_INLINE_NUMBER = re.compile(r"(?:^|[\s,;]{1,9})\(?\d{1,3}[.)]\s*(?=[^\W\d])")
_MEANING = re.compile(r"(.{1,80}?)(?:\s*(?:[:=—–→]|->)+\s*|\s+-+\s*|-+\s+)(.*)")
_BRACKETED = re.compile(r"([^(),;]{1,80}?)\s*\((.*)\)\.?")
_BETWEEN = re.compile(r"[,;|،、](?![^()]{0,200}+\))")
_MEANING_NAMES = {"meaning", "definition", "translation", "перевод", "значение"}


class Entry(NamedTuple):
    text: str
    meaning: str = ""
    is_heading: bool = False


def entries(text: str) -> list[Entry]:
    lines = [line for line in text.splitlines() if line.strip() and not is_comment(line.strip())]
    if rows := _as_table(lines):
        return list(_from_table(rows))
    lines = [" ".join(filter(_is_text, line.split("\t"))) for line in lines]
    lines = [_NUMBERING.sub("", part).strip() for line in lines for part in _numbered_parts(line)]
    lines = filled([" ".join(line.split()) for line in lines])
    spaced = _spaces_part_words(lines)
    found = [entry for line in lines for entry in _from_line(line, spaced)]
    if len(found) > 1 and len(lines) > 1 and names.key(lines[0]) in names.WORD:
        found[0] = Entry(lines[0], is_heading=True)
    return found


def _numbered_parts(line: str) -> list[str]:
    parts = _INLINE_NUMBER.split(line)
    return parts if len(parts) > 2 and not parts[0] else [line]


def _spaces_part_words(lines: list[str]) -> bool:
    """Among lines of one word, ICE CREAM is one entry."""
    if not lines:
        return False
    rows = [line.split() for line in lines]
    is_grid = all(len(row) > 1 for row in rows[:-1]) and len(rows[0]) > 1
    is_prose = any(len(cell) < SHORTEST or not is_token(cell) for row in rows for cell in row)
    return len(rows) == 1 or (is_grid and not is_prose)


def _from_line(line: str, spaced: bool) -> Iterator[Entry]:
    parts = filled([_tidy(part) for part in _BETWEEN.split(line)])
    described = _BRACKETED.fullmatch(line) or _MEANING.fullmatch(line)
    if described and not _BETWEEN.search(described[1]) and not _all_described(parts):
        head, rest = _tidy(described[1]), described[2].strip()
        listed = filled([_tidy(part) for part in _BETWEEN.split(rest)])
        is_label = names.is_list_name(head) or not is_token(head)
        if not rest or (is_label and len(listed) > 1 and all(map(is_token, listed))):
            yield Entry(head, is_heading=bool(rest) or line.endswith(":"))
            yield from map(Entry, listed)
        else:
            yield Entry(head, rest)
    elif _all_described(parts):
        for part in parts:
            yield from _from_line(part, False)
    elif len(parts) > 1 and is_token(parts[0]) and _is_prose(parts[1:]):
        yield Entry(parts[0], _BETWEEN.split(line, maxsplit=1)[1].strip().strip('"'))
    else:
        for part in parts:
            if bracketed := _BRACKETED.fullmatch(part):
                yield Entry(_tidy(bracketed[1]), bracketed[2])
            else:
                cells = part.split() if spaced and len(parts) == 1 else [part]
                yield from (Entry(_tidy(cell)) for cell in cells if not is_number(cell))


def _all_described(parts: list[str]) -> bool:
    return len(parts) > 1 and all(_BRACKETED.fullmatch(p) or _MEANING.fullmatch(p) for p in parts)


def _is_prose(parts: list[str]) -> bool:
    plain = [part for part in parts if " " not in part or _BRACKETED.fullmatch(part)]
    return len(plain) * 2 < len(parts)


def _tidy(cell: str) -> str:
    return tidy(tidy(cell).rstrip(".!"))


def _as_table(lines: list[str]) -> list[list[str]]:
    """Cells, if the lines were copied from a spreadsheet or a CSV file with a heading."""
    for mark in "\t;,":
        rows = _split(lines, mark)
        wide = sum(len([cell for cell in row if _is_text(cell)]) > 1 for row in rows)
        if not wide:
            continue
        is_headed = len(rows) > 1 and _is_header(rows[0])
        is_pairs = len(rows) > 1 and all(len(row) == 2 for row in rows)
        if mark == "\t" or is_headed or (mark == ";" and is_pairs):
            return rows
    return []


def _split(lines: list[str], mark: str) -> list[list[str]]:
    text = "\n".join(lines)
    # A stray quote must not swallow the lines below it.
    if text.count('"') % 2:
        text = text.replace('"', "”")
    rows = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def _is_text(cell: str) -> bool:
    return bool(_NUMBERING.sub("", f"{cell} ").strip()) and not is_number(cell)


def _is_header(row: list[str]) -> bool:
    """Not every row with "word" in it: a meaning may have it, and so may a list."""
    cells = filled(row)
    named = [cell for cell in cells if len(cell.split()) < 3 and names.is_column_name(cell)]
    best = max(map(names.word_rank, named), default=0)
    return (best == 3 and len(cells) == 2) or (best > 0 and len(named) > 1)


def _from_table(rows: list[list[str]]) -> Iterator[Entry]:
    top = next((at for at, row in enumerate(rows[:-1][:3] or rows) if _is_header(row)), None)
    if top is not None:
        yield from (Entry(", ".join(filled(row)), is_heading=True) for row in rows[: top + 1])
        yield from _under_header(rows[top], rows[top + 1 :])
        return
    rows = [[cell for cell in row if _is_text(cell)] for row in rows]
    cells = [cell for row in rows for cell in row]
    is_wide = len(rows) == 1 or min(map(len, rows[:-1])) > 2
    if is_wide and sum(is_token(_word(cell)) for cell in cells) >= 0.8 * len(cells):
        yield from (Entry(_word(cell)) for cell in cells)
    else:
        for first, *rest in filter(None, rows):
            if rest:
                yield Entry(_word(first), "; ".join(rest))
            else:
                yield from _from_line(_NUMBERING.sub("", first), False)


def _under_header(header: list[str], rows: list[list[str]]) -> Iterator[Entry]:
    word = max(range(len(header)), key=lambda at: (names.word_rank(header[at]), bool(header[at])))
    named = [at for at, name in enumerate(header) if names.key(name) in _MEANING_NAMES]
    beside = [at for at in range(word + 1, len(header)) if not names.is_column_name(header[at])]
    for row in rows:
        cells = dict(enumerate(row))
        meaning = next((cells[at] for at in named or beside if _is_text(cells.get(at, ""))), "")
        yield Entry(_word(cells.get(word, "")) or ", ".join(filled(row)), meaning)


def _word(cell: str) -> str:
    return _tidy(_NUMBERING.sub("", cell))
