"""Text formats as rows: plain lists, delimited tables and hunspell dictionaries."""

import contextlib
import csv
import re
from collections.abc import Iterator
from itertools import islice

from games.dictionaries.reading.cells import BLANKS, COMMENT_MARK, Row, tidy, without_comment

SPACES = " "
# In order of preference: a tab is seldom part of a cell, and a comma often is.
_DELIMITERS = "\t;|,"
_CHUNK = 65_536
_SAMPLE_LINES = 200
_MAX_COLUMNS = 1_000

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_COMMENT_LINE = re.compile(rf'\s*(?:"?{COMMENT_MARK}|//|--\s|%\s)')
_SPECIAL = re.compile('["#/]')
_QUOTED = re.compile(r'"[^"]*"')
_DEFINED = re.compile(r"\s*(\S{1,40}?)(?::|\s+[-–—=])\s+\S")
_COUNT_LINE = re.compile(r"\s*\d+[ \t]*(?:#.*)?\n")
_FLAGGED = re.compile(r"^[^\s/,;]+/\S|^\S+[ \t]+[a-z]{2}:\S", re.MULTILINE)
_AFTER_STEM = re.compile(r"(?<!\\)/|\t|\s[a-zA-Z]{2}:|\s#|\s\[")


def _lines(text: str, start: int = 0) -> Iterator[str]:
    while start < len(text):
        end = text.find("\n", start + _CHUNK) + 1 or len(text)
        yield from text[start:end].splitlines()
        start = end


def is_hunspell(text: str, suffix: str) -> bool:
    counted = _COUNT_LINE.match(text[:_CHUNK]) is not None
    flagged = len(_FLAGGED.findall(text, 0, _CHUNK))
    if suffix == ".dic":
        return counted or flagged > 0
    # A full list may begin with a number and hold the odd "km/h".
    return flagged > (0.05 if counted else 0.5) * (text.count("\n", 0, _CHUNK) + 1)


def hunspell_rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(_lines(text), 1):
        # Dictionaries keep their licence in lines that begin with a tab.
        if not line.startswith(("\t", "#", "/")):
            yield number, [_AFTER_STEM.split(line, maxsplit=1)[0]]


class Delimited:
    """Lines split at the delimiter that the file uses most, without their comments."""

    def __init__(self, text: str) -> None:
        self._text = text
        uncommented = (line for line in _lines(text) if not _COMMENT_LINE.match(line))
        sample = list(islice(filter(str.strip, uncommented), _SAMPLE_LINES))
        # The later half is past any title.
        late = [without_comment(line[:2_000]) for line in sample[len(sample) // 2 :]]
        declared = _SEP_LINE.match(text)
        self._skip = 1 if declared else 0
        self._defined = sum(bool(_DEFINED.match(line)) for line in late) > max(1, len(late) / 2)
        self.delimiter = declared[1] if declared else _delimiter(sample, late)
        self._tabular = sum(self.delimiter in line for line in sample) * 3 > len(sample)

    @property
    def format(self) -> str:
        if not self._tabular or self._defined or self.delimiter == SPACES:
            return "text"
        return "tsv" if self.delimiter == "\t" else "csv"

    def rows(self) -> Iterator[Row]:
        delimiter = self.delimiter
        simple = not self._defined
        separator = None if delimiter == SPACES else delimiter
        inside_cell, blanks = self._skip, BLANKS.replace('"', "") + delimiter
        offset = 0
        for number, line in enumerate(_lines(self._text), 1):
            offset += len(line) + 1
            if number <= inside_cell or not line:
                continue
            if line.isalpha():
                yield number, [line]
            elif not line.strip(blanks):
                continue
            elif simple and line[0].isalnum() and len(line) < _CHUNK and not _SPECIAL.search(line):
                yield number, line.split(separator)
            elif _COMMENT_LINE.match(line) or (line[:2] in ("; ", ";;") and self._is_remark(line)):
                continue
            elif self._defined and (defined := _DEFINED.match(line)):
                yield number, [defined[1]]
            elif len(line) > _CHUNK and line.count(delimiter) > _MAX_COLUMNS:
                yield from ((number, self._split(piece)) for piece in _pieces(line, delimiter))
            else:
                if self._tabular and line.count('"') % 2:
                    rest = self._rest_of_cell(line, offset)
                    inside_cell = number + rest.count("\n")
                    line += rest
                yield number, self._split(line)

    def _is_remark(self, line: str) -> bool:
        return not (self._tabular and self.delimiter == ";") and " " in line.strip("; ")

    def _rest_of_cell(self, line: str, offset: int) -> str:
        """The further lines of a quoted cell. A stray quote must not swallow the file."""
        mark = re.escape(self.delimiter)
        if not re.search(f'(?:^|{mark})"(?:[^"]|"")*+$', line):
            return ""
        cell = f'(?:[^"]|"")*+"(?:{mark}"(?:[^"]|"")*+"|{mark}[^"\n{mark}]*+)*+(?=\n|$)'
        closed = re.compile(cell).match(self._text, offset, offset + _CHUNK)
        return "\n" + closed[0] if closed else ""

    def _split(self, line: str) -> list[str]:
        if "#" in line or "//" in line:
            line = self._without_comment(line)
        if self.delimiter == SPACES:
            return line.split()
        if '"' in line and line.count('"') % 2 == 0:
            with contextlib.suppress(csv.Error):  # a cell past the csv module's size limit
                return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True))
        return line.split(self.delimiter)

    def _without_comment(self, line: str) -> str:
        masked = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), line)
        return line[: len(without_comment(masked))]


def _delimiter(sample: list[str], late: list[str]) -> str:
    bare = [_QUOTED.sub("x", without_comment(line[:2_000])) for line in sample]
    inner = [line.strip() for line in bare]
    counts = {mark: sum(mark in line for line in inner) for mark in _DELIMITERS}
    best = max(counts, key=counts.__getitem__)
    spaced = [line for line in late if len(tidy(_QUOTED.sub("x", line)).split()) > 1]
    # A comma inside a number, as in "apple 1,204", separates nothing.
    marked = sum(best in re.sub(r"(?<=\d),(?=\d)", "", line) for line in spaced)
    if len(spaced) * 2 > len(late) and marked * 2 < len(spaced):
        return SPACES
    if counts[best]:
        return best
    return "\t" if any("\t" in line for line in bare) else ","


def _pieces(line: str, delimiter: str) -> Iterator[str]:
    """One long line of words, in parts, so that they are never all in memory at once."""
    start = 0
    while start < len(line):
        end = line.find(delimiter, start + _CHUNK) + 1 or len(line)
        yield line[start:end]
        start = end
