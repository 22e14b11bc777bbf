"""JSON as rows: an array of words, of objects with a word key, or of rows."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from games.dictionaries.reading import names
from games.dictionaries.reading.cells import Row, is_number
from games.dictionaries.reading.columns import MAX_COLUMNS
from games.dictionaries.reading.results import WordFileError, shorten

_START = re.compile(r'\s*(?:\[\s*(?:["\[\]{]|(?:-?[\d.]+|null|true|false)\s*,)|\{\s*["}])')
_ABOVE = re.compile(r"(?:\s*+(?:#|//|```).*+)*+\s*+")
_ASIDE = re.compile(r"^[ \t]*(?:#|//|```).*", re.MULTILINE)
_MAX_CONTAINERS = 1_500_000


class Record(NamedTuple):
    """An object with a word key, cut down while parsing so that a long array stays small."""

    keys: tuple[str, ...]  # The word's first. Records of one shape share the tuple.
    cells: tuple[str, ...]


def json_in(text: str, suffix: str) -> str | None:
    """The JSON, without comment lines or a Markdown fence around it, or None for other text."""
    above = _ABOVE.match(text)
    start = above.end() if above else 0
    if not (
        _START.match(text, start) or (suffix == ".json" and text.startswith(("[", "{"), start))
    ):
        return None
    # Blank lines take their place, so that an error gives the file's own line number.
    return _ASIDE.sub("", text) if "```" in text or "//" in text or "#" in text else text


def items_of(text: str) -> list[Any]:
    if text.count("[") + text.count("{") > _MAX_CONTAINERS:
        raise _wrong_shape("it has too many arrays and objects")
    try:
        value = _parse(text)
    except json.JSONDecodeError as error:
        raise WordFileError(
            "bad-json",
            "The JSON is not valid at line {line}, column {column}: {problem}. "
            "Correct it, or save the words one on each line.",
            line=error.lineno,
            column=error.colno,
            problem=error.msg,
        ) from None
    except RecursionError:
        raise _wrong_shape("it is nested too deeply") from None
    while isinstance(value, dict):
        value = _unwrap(value)
    return value if isinstance(value, list) else [value]


def keys_of(items: list[Any]) -> tuple[str, ...]:
    """The records' keys as the columns of a table, with the word's first. Empty without records."""
    shapes = dict.fromkeys(item.keys for item in items if isinstance(item, Record))
    others = dict.fromkeys(key for shape in shapes for key in shape[1:])
    described_first = sorted(others, key=lambda key: key not in ("role", "spelling"))
    return (next(iter(shapes))[0], *described_first)[:MAX_COLUMNS] if shapes else ()


def rows_of(items: list[Any], keys: tuple[str, ...]) -> Iterator[Row]:
    for number, item in enumerate(items, 1):
        if isinstance(item, str):
            yield number, [item]
        elif isinstance(item, Record) and item.keys == keys and item.cells[0]:  # usual, and fast
            yield number, list(item.cells)
        elif isinstance(item, Record):
            cells = dict(zip(item.keys, item.cells, strict=True))
            yield number, [item.cells[0] or "(empty)", *[cells.get(key, "") for key in keys[1:]]]
        elif isinstance(item, list):
            yield number, [_text(cell) for cell in item]
        elif isinstance(item, dict):
            yield number, ["{" + ", ".join(list(item)[:10]) + "}"]
        else:
            yield number, [_text(item) or "(null)"]


def _parse(text: str) -> Any:
    # Numbers stay text: they are never words, and a huge one cannot be made an int.
    decoder = json.JSONDecoder(object_hook=_reduce, parse_int=str, parse_float=str)
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" or not text.lstrip().startswith("{"):
            raise
        try:  # JSON Lines
            return [decoder.decode(line) for line in text.split("\n") if line.strip()]
        except json.JSONDecodeError:
            raise error from None


@lru_cache(maxsize=64)
def _record_keys(keys: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """The keys with the word's first: as they are written, and as they are compared."""
    word = max(keys, key=names.word_rank, default="")
    if not names.word_rank(word):
        return None
    written = (word, *(key for key in keys if key != word))
    return written, tuple(map(names.key, written))


def _reduce(fields: dict[str, Any]) -> Any:
    found = _record_keys(tuple(fields)) if len(fields) <= 100 else None
    if found is None:
        return fields
    written, keys = found
    if not isinstance(word := fields[written[0]], str) or word[:1].isdigit():
        return fields
    # {"name": "My list", "items": [...]} wraps a list, though it has a key for a word.
    if keys[0] not in names.WORD and any(type(value) is list for value in fields.values()):
        return fields
    return Record(keys, tuple([_text(fields[key]) for key in written]))


def _unwrap(fields: dict[str, Any]) -> Any:
    """The list inside an object, or the pairs of an object that maps words to numbers."""
    lists = [key for key, value in fields.items() if isinstance(value, list)]
    named = [key for key in lists if names.key(key) in names.WORD]
    if len(lists) == 1 or (len(named) == 1 and len(lists) < 10):
        return fields[(named or lists)[0]]
    if lists:
        raise _wrong_shape(f"it has several arrays ({shorten(', '.join(lists[:20]))})")
    nested = [value for value in fields.values() if isinstance(value, dict)]
    if len(nested) == 1:
        return nested[0]
    if len(set(map(type, fields.values()))) > 1 or any(map(_is_prose, fields.values())):
        raise _wrong_shape("it is an object with no array in it")
    if all(isinstance(value, str) for value in fields.values()):
        return [Record(("word", "frequency"), pair) for pair in fields.items()]
    return list(fields)


def _is_prose(value: Any) -> bool:
    return isinstance(value, str) and not is_number(value)


def _text(value: Any) -> str:
    """Other values are bracketed so that false is not read as the word FALSE."""
    if value is None or isinstance(value, str):
        return value or ""
    return f"({str(value).lower()})" if isinstance(value, bool | float) else "(nested value)"


def _wrong_shape(problem: str) -> WordFileError:
    return WordFileError(
        "json-shape",
        'The JSON is not a list of words: {problem}. Use one array, such as ["plant", "crane"].',
        problem=problem,
    )
