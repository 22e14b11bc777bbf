"""Bytes to text, and the refusal of files that are not text."""

import codecs
import re

from games.dictionaries.reading.results import WordFileError

_SAMPLE = 65_536
# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file (.xls, .doc)",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document (.rtf)",
    b"\x1f\x8b": "a gzip archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!\x1a": "a RAR archive",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"SQLite format 3\0": "a database",
}
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table)", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b]")
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
# What other code pages look like as Windows-1252: a symbol or a rare capital inside a word,
# or a word made of accented letters alone.
_GARBLED = re.compile("[a-zA-Z][€‚ƒ„†‡ˆ‰‹˜›•¡-¬®-³µ¶¸-¿×÷]+[a-zA-Z]|[a-z][ŠŽŒŸ]|[À-ÿ]{4,}|\ufffd")


def unsupported(kind: str) -> WordFileError:
    return WordFileError(
        "unsupported-format",
        "The file is {kind}, not a word list. Save the words as .txt, .csv or .xlsx.",
        kind=kind,
    )


def decode(data: bytes) -> tuple[str, str]:
    """The text, with every line ending as a line feed, and the name of its encoding."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise unsupported(kind)
    text, encoding = _decode(data)
    # Joined files have byte-order marks in the middle; DOS ended a file with Ctrl-Z.
    text = _unify_line_ends(text.replace("\ufeff", "").rstrip("\0\x1a"))
    text = text.rstrip("\n ")
    _refuse_binary(text)
    if _MARKUP.match(text):
        raise unsupported("a web page or XML document")
    return text, encoding


def _unify_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _last_line(text: str) -> int:
    return _unify_line_ends(text).count("\n") + 1


def _refuse_binary(text: str) -> None:
    if found := _CONTROL.search(text):
        raise WordFileError(
            "binary",
            "The file is binary, not text: line {line} has a control character. "
            "Save the words as .txt, .csv or .xlsx.",
            line=_last_line(text[: found.start()]),
        )


def _decode(data: bytes) -> tuple[str, str]:
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    declared = marked or _unmarked_utf16(data[:_SAMPLE])
    encoding = declared or "utf-8"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        if not declared:
            _refuse_binary(data[:_SAMPLE].decode("latin-1").rstrip("\0\x1a"))
        if declared or _has_utf8(data):
            raise WordFileError(
                "broken-encoding",
                "The file is {encoding}, but line {line} is not: it is damaged or mixes "
                "encodings. Retype that line and save the file as UTF-8.",
                encoding=encoding.upper(),
                line=_last_line(data[: error.start].decode(encoding, "replace")),
            ) from None
    return _windows_1252(data), "windows-1252"


def _has_utf8(data: bytes) -> bool:
    """Windows-1252 makes a valid UTF-8 pair only by rare chance, as in a quoted Ä”."""
    return _UTF8_LETTER.subn(b"", data)[1] * 20 > _HIGH_BYTE.subn(b"", data)[1]


def _unmarked_utf16(sample: bytes) -> str | None:
    """Latin letters in UTF-16 have a zero for every other byte."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 3 < len(sample) or min(even, odd) * 10 >= max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _windows_1252(data: bytes) -> str:
    """Detectors misjudge short lists, so Windows-1252 stands unless the text shows otherwise."""
    text = data.decode("cp1252", "replace")
    accented = _HIGH_BYTE.subn(b"", data)[1]
    found = _GARBLED.search(text)
    if not found or (len(text) - len(_GARBLED.sub("", text))) * 4 < accented:
        return text

    from charset_normalizer import from_bytes

    start = max(0, found.start() - 100)
    likely = from_bytes(data[start : start + _SAMPLE], cp_exclusion=["cp1252"]).best()
    raise WordFileError(
        "unknown-encoding",
        "Line {line} is not UTF-8, UTF-16 or Windows-1252 (the encoding may be {encoding}), "
        "so its letters would be misread. Save the file as UTF-8.",
        line=_last_line(text[: found.start()]),
        encoding=likely.encoding if likely else "an older one",
    )
