"""Every format as a table: rows of cells, with no view yet on which of them are words."""

import csv
import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import PurePath
from typing import Any

from charset_normalizer import from_bytes

from games.dictionaries.reading import cells, names, workbooks
from games.dictionaries.reading.results import Outline, Row, WordFileError, shorten

ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"windows-{number}" for number in range(1250, 1258)),
    *(f"iso-8859-{number}" for number in (1, 2, 4, 5, 6, 7, 8, 9, 13, 15, 16)),
    *("koi8-r", "koi8-u", "cp866", "mac-roman"),
)
MOST_ENTRIES = 10_000_000
"""Lines, or cells that are read for a word. Debian's list of Polish has under half of this."""
_MOST_JSON_CONTAINERS = 1_500_000
SPACES = " "
DASH = "-"  # Or a colon, brackets or the like, between a word and its meaning.
_SEPARATORS = ("\t", DASH, ";", "|", ",")  # A tab is seldom part of a cell, and a comma often is.
_CHUNK = 65_536

_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file (.xls, .doc)",
    rb"\x89PNG|\xff\xd8\xff": "an image",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "an archive",
    rb"%PDF-": "a PDF document",
    rb"{\\rtf": "a rich text document (.rtf)",
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table)": "a web page or XML document",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b]")
# Not every # begins a comment: "#" heads a column of ranks, and #3 and #N/A are cells.
_HASH = r'#(?!"?[,;|\t]|\d+(?:[,;|\t]|$)|N/A|[A-Z/0]{3,6}[!?])'
_COMMENT = re.compile(rf'\s*(?:"?{_HASH}|//|--\s|%\s|```|;+ \w+ \w[^;]*$|"?sep=.)')
_LAST_COMMENT = re.compile(rf'("[^"\n]*")|(?:(?<=[^\W\d]{{2}})|[ \t]){_HASH}.*|[ \t]//.*', re.M)
_JSON = re.compile(r'\[\s*(?:["\[\]{]|(?:-?[\d.]+|null|true|false)\s*,)|\{\s*["}]')
_FLAGGED = re.compile(r"[^\s/,;]+/\S|\S+[ \t]+[a-z]{2}:\S")
_AFTER_STEM = re.compile(r"(?<!\\)/|\t|\s[a-zA-Z]{2}:|\s#|\s\[")
_NUMBERED = re.compile(r"(?:^|[\s,;]{1,9})\(?\d{1,3}[.)] *(?=[^\W\d])")


@dataclass(frozen=True)
class Table:
    format: str
    rows: Callable[[], Iterator[Row]]  # From the top at each call, so that no list of them is held.
    separator: str = ""
    names: tuple[str, ...] | None = None  # Of the columns, in a format that has no header row.
    encoding: str = ""
    sheet: str = ""


def from_file(data: bytes, *, name: str, code_page: str, encoding: str = "") -> list[Table]:
    """One table, or one for each visible sheet."""
    if workbooks.is_zip(data):
        return from_workbook(data)
    text, encoding = decode(data, code_page=code_page, encoding=encoding)
    return [replace(from_saved_text(text, name=name), encoding=encoding)]


def decode(data: bytes, *, code_page: str, encoding: str = "") -> tuple[str, str]:
    """The text and its encoding. Unless that is chosen, it is UTF-8, UTF-16 or the code page."""
    for start, kind in _OTHER_FORMATS.items():
        if re.match(start, data):
            raise workbooks.unsupported(kind)
    if encoding:
        text = _as_chosen(data, encoding)
    # A list is no prose, so none is too messy, and UTF-8 that fits wins however it looks.
    elif found := from_bytes(
        data, cp_isolation=["utf_8", "utf_16", code_page or "ascii"], threshold=99
    ):
        best = min(found, key=lambda match: match.encoding != "utf_8")
        text, encoding = str(best), best.encoding.replace("_", "-").replace("cp", "windows-")
    else:
        problem = "The file is binary, or not in UTF-8, UTF-16 or its language's usual code page."
        raise _not_text("unknown-encoding", problem)
    # Joined files have byte-order marks in the middle, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        problem = f"The file is binary, or not {encoding}: line {line} has a control character."
        raise _not_text("binary", problem)
    return text, encoding


def _as_chosen(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _not_text("broken-encoding", f"Line {line} is not {encoding}.") from None
    except (LookupError, ValueError):
        problem = f"“{shorten(encoding)}” is not an encoding, such as windows-1250 or mac-roman."
        raise _not_text("no-such-encoding", problem) from None


def _not_text(code: str, problem: str) -> WordFileError:
    template = "{problem} Choose its encoding, or save the words as .xlsx or as text in UTF-8."
    return WordFileError(code, template, problem=problem).showing(Outline(is_text=True))


def from_saved_text(text: str, *, name: str) -> Table:
    text, suffix = with_line_feeds(text), PurePath(name).suffix.lower()
    top = _top(text) or [""]
    start = "".join(top[:2]).lstrip()
    if _JSON.match(start) or (suffix == ".json" and start.startswith(("[", "{"))):
        return _from_json(text)
    is_counted = top[0].split("#")[0].strip().isdecimal()
    flagged = sum(bool(_FLAGGED.match(line)) for line in top) / len(top)
    # A plain list may begin with a number and hold the odd "km/h".
    if flagged > (0.05 if is_counted else 0.5) or (suffix == ".dic" and (is_counted or flagged)):
        return Table("hunspell", lambda: islice(_stems(text), is_counted, None), names=())
    return from_text(_LAST_COMMENT.sub(r"\1", text) if "#" in text or "//" in text else text)


def from_text(text: str) -> Table:
    """Lines, all parted by one separator: the one that most of them have."""
    text = with_line_feeds(text)
    top = _top(text)
    items = [item for line in top for item in _items(line)]
    declared = re.match(r'"?sep=([\t;|,])', text)
    separator = declared[1] if declared else _separator(items)
    is_delimited = separator not in ("", SPACES, DASH)
    is_tabular = is_delimited and sum(separator in line for line in top) * 3 > len(top)
    is_typed = '"' not in text and (items != top or "(" in "".join(top))
    rows = _csv_rows if is_delimited and not is_typed and _is_csv(text, separator) else _typed_rows
    kind = "text" if not is_tabular else "tsv" if separator == "\t" else "csv"
    return Table(kind, partial(rows, text, separator), separator)


def with_line_feeds(text: str) -> str:
    for end in ("\r\r\n", "\r\n", *"\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"):
        text = text.replace(end, "\n")
    if text.count("\n") > MOST_ENTRIES:
        raise too_many_entries()
    return text


def too_many_entries() -> WordFileError:
    return WordFileError(
        "too-many-entries",
        "The file has more than the limit of {limit:,} lines or entries. Remove the empty ones "
        "and the words that are not five letters long.",
        limit=MOST_ENTRIES,
    )


def _pieces(text: str, separator: str) -> Iterator[str]:
    """The text in parts that end at a separator, so that it is never all split at once."""
    start = 0
    while start < len(text):
        end = text.find(separator, start + _CHUNK) % (len(text) + 1)
        yield text[start:end]
        start = end + 1


def _lines(text: str) -> Iterator[str]:
    """A comment is an empty line."""
    for piece in _pieces(text, "\n"):
        for line in piece.split("\n"):
            yield line if line.isalpha() or not _COMMENT.match(line) else ""


def _top(text: str) -> list[str]:
    return [line[:2000] for line in islice(filter(str.strip, _lines(text)), 200)]


def _separator(lines: list[str]) -> str:
    # Quotes, and the comma of "apple 1,204", separate nothing.
    bare = [re.sub(r'"[^"]*"|(?<= \d)(?:\d*,\d+)+$', "x", line).strip(" ") for line in lines]
    heads = [line if "\t" in line else cells.with_meaning(line)[0] for line in bare]
    counts = {mark: sum(mark in head for head in heads) for mark in _SEPARATORS}
    described = sum(head != line for head, line in zip(heads, bare, strict=True))
    counts[DASH] = described if described * 2 >= len(bare) else 0
    best = max(counts, key=counts.__getitem__)
    late = bare[len(bare) // 2 :]  # These are past any title.
    spaced = [line for line in late if len(cells.tidy(line).split()) > 1]
    is_marked = best == DASH or sum(best in line for line in spaced) * 2 >= len(spaced) > 0
    is_grid = not counts[best] and len(bare) > 1 and all(" " in line for line in bare[:-1])
    if is_grid or (len(spaced) * 2 > len(late) and not is_marked):
        return SPACES
    return best if counts[best] else ""


def _is_csv(text: str, separator: str) -> bool:
    """Not if a stray quote would swallow the lines below it, or one line is the whole list."""
    if max(map(len, _lines(text)), default=0) > _CHUNK:
        return False
    try:
        deque(_csv_rows(text, separator) if '"' in text else (), maxlen=0)
    except csv.Error:
        return False
    return True


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    lines = (line + "\n" for line in _lines(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    for row in reader:
        yield number, row
        number = reader.line_num + 1


def _typed_rows(text: str, separator: str) -> Iterator[Row]:
    between = re.compile(re.escape(separator) + cells.OUTSIDE_BRACKETS)
    for number, line in enumerate(_lines(text), 1):
        if line.isalpha():
            yield number, [line]
            continue
        for item in _items(line) if len(line) < _CHUNK else _pieces(line, separator or ","):
            if separator in ("", DASH):
                yield number, cells.with_meaning(item) if separator else [item]
            elif separator == SPACES:
                yield number, item.split()
            else:
                yield number, between.split(item) if ")" in item else item.split(separator)


def _items(line: str) -> list[str]:
    """A line without its bullet. It may hold several rows, as "1. cat 2. dog" does."""
    if (numbered := _NUMBERED.split(line))[2:] and not numbered[0]:
        return numbered[1:]
    line = cells.without_bullet(line)
    if "," not in line and ";" not in line:
        return [line]
    label, colon, rest = line.partition(": ")
    listed = cells.parts(rest if colon else "")
    is_label = listed[1:] and (names.is_list_name(label) or not cells.is_token(label))
    if is_label and cells.parts(label) == [label] and all(map(cells.is_token, listed)):
        return [f"{label}:", rest]
    each = cells.parts(line)
    return each if each[1:] and all(cells.with_meaning(part)[1:] for part in each) else [line]


def _stems(text: str) -> Iterator[Row]:
    for number, line in enumerate(_lines(text), 1):
        # Dictionaries keep their licence in lines that begin with a tab.
        if line.strip() and not line.startswith(("\t", "/")):
            yield number, [_AFTER_STEM.split(line, maxsplit=1)[0]]


def _from_json(text: str) -> Table:
    value = _parsed("\n".join(_lines(text)))
    while isinstance(value, dict):
        value = _unwrapped(value)
    objects = [item for item in value[:300] if isinstance(item, dict)]
    keys = [*dict.fromkeys(key.casefold() for item in objects for key in item)][:60]
    keys.sort(key=names.word_rank, reverse=True)

    def rows() -> Iterator[Row]:
        for number, item in enumerate(value, 1):
            if isinstance(item, dict):
                item = [*map({key.casefold(): cell for key, cell in item.items()}.get, keys)]
            yield number, [*map(_json_cell, item if isinstance(item, list) else [item])]

    has_rows = any(isinstance(item, list) for item in value[:1])
    return Table("json", rows, names=None if has_rows else tuple(keys))


def _parsed(text: str) -> Any:
    if text.count("[") + text.count("{") > _MOST_JSON_CONTAINERS:
        raise _wrong_shape("it has too many arrays and objects")
    if re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):  # JSON Lines
        text = "[" + re.sub(r"\}(?=[ \t]*\n\s*\{)", "},", text) + "]"
    try:
        # Numbers stay text: they are never words, and a huge one cannot be made an int.
        return json.loads(text, parse_int=str, parse_float=str)
    except RecursionError:
        raise _wrong_shape("it is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise WordFileError(
            "bad-json",
            "The JSON is not valid at line {line}, column {column}: {problem}. "
            "Correct it, or save the words one on each line.",
            line=error.lineno,
            column=error.colno,
            problem=error.msg,
        ) from None


def _unwrapped(fields: dict[str, Any]) -> Any:
    """The list inside an object, or the pairs of an object that maps words to numbers."""
    if any(names.key(key) == "word" and str(cell).isalpha() for key, cell in fields.items()):
        return [fields]
    inner = [key for key, cell in fields.items() if isinstance(cell, list)]
    inner = inner or [key for key, cell in fields.items() if isinstance(cell, dict)]
    named = [key for key in inner if names.word_rank(key) == 3 and len(inner) < 10]
    if len(named or inner) == 1:
        return fields[(named or inner)[0]]
    if inner and isinstance(fields[inner[0]], list):
        raise _wrong_shape(f"it has several arrays ({shorten(', '.join(inner[:20]))})")
    if any(isinstance(cell, str) and not cells.is_number(cell) for cell in fields.values()):
        raise _wrong_shape("it is an object with no array in it")
    return [{"word": word, "frequency": number} for word, number in fields.items()]


def _json_cell(value: Any) -> str:
    """Other values are bracketed, so that false is not read as the word FALSE."""
    if value is None or isinstance(value, str):
        return value or ""
    return f"({json.dumps(value)})" if isinstance(value, bool | float) else "(nested value)"


def _wrong_shape(problem: str) -> WordFileError:
    template = 'The JSON is not a list of words: {problem}. Use one array, such as ["plant"].'
    return WordFileError("json-shape", template, problem=problem)


def from_workbook(data: bytes, limits: workbooks.Limits = workbooks.LIMITS) -> list[Table]:
    return [_from_sheet(name, rows) for name, rows in workbooks.sheets(data, limits)]


def _from_sheet(name: str, every_row: Callable[[], Iterator[Row]]) -> Table:
    def rows() -> Iterator[Row]:
        return (row for row in every_row() if any(row[1]) and not _COMMENT.match(_first(row)))

    # A spreadsheet that expects another separator puts each line of a CSV file in one cell.
    top = [cells.filled(row) for _, row in islice(rows(), 100)]
    joined = sum("," in row[0] or ";" in row[0] for row in top)
    if any(row[1:] for row in top) or joined * 2 <= len(top):
        return Table("xlsx", rows, sheet=name)
    text = "\n".join("".join(row).replace("\n", " ") for _, row in every_row())
    return replace(from_text(text), format="xlsx", sheet=name)


def _first(row: Row) -> str:
    """With a tab after it, as in text, so that a column headed # is no comment."""
    return next(filter(None, row[1])) + "\t"
