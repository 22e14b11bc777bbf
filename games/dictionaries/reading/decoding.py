"""Bytes to text, and the refusal of files that are not text."""

import codecs
import re

from games.dictionaries.reading import code_pages
from games.dictionaries.reading.results import Reading, WordFileError, shorten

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
_UTF8_PAIR = re.compile(rb"[\xc2-\xdf][\x80-\xbf]")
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


def decode(data: bytes, reading: Reading, *, language: str, chosen: str) -> str:
    """The text, with every line ending as a line feed. Notes the encoding on `reading`."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise unsupported(kind)
    if chosen:
        text, reading.encoding = _as_chosen(data, chosen)
    else:
        text, reading.encoding = _as_unicode(data) or _in_a_code_page(data, reading, language)
    # Joined files have byte-order marks in the middle; DOS ended a file with Ctrl-Z.
    text = _unify_line_ends(text.replace("\ufeff", "").rstrip("\0\x1a"))
    text = text.rstrip("\n ")
    _refuse_binary(text)
    if _MARKUP.match(text):
        raise unsupported("a web page or XML document")
    return text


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


def _as_chosen(data: bytes, chosen: str) -> tuple[str, str]:
    if not (encoding := code_pages.usual_name(chosen)):
        raise WordFileError(
            "no-such-encoding",
            "“{encoding}” is not an encoding that can be read. Choose from: {encodings}.",
            encoding=shorten(chosen),
            encodings=", ".join(code_pages.CHOICES),
        )
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        raise WordFileError(
            "broken-encoding",
            "Line {line} is not {encoding}. Choose another encoding, or save the file as UTF-8.",
            encoding=encoding.upper(),
            line=_last_line(data[: error.start].decode(encoding, "replace")),
        ) from None


def _as_unicode(data: bytes) -> tuple[str, str] | None:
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
    return None


def _has_utf8(data: bytes) -> bool:
    """Whether part of the file is UTF-8. A code page makes a valid pair of bytes only by chance."""
    sample = code_pages.sample_of(data)
    high = _HIGH_BYTE.subn(b"", sample)[1]
    if code_pages.is_latin(sample):
        return _UTF8_LETTER.subn(b"", sample)[1] * 20 > high
    # The chance is greater here: a Ukrainian capital before a dotted I makes such a pair.
    return _UTF8_PAIR.subn(b"", sample)[1] * 4 > high


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16, every other byte is 0 for Latin letters, and at most 6 for Greek to Arabic."""
    even, odd = (sum(map(half.count, range(7))) for half in (sample[::2], sample[1::2]))
    if max(even, odd) * 3 < len(sample) or min(even, odd) * 4 >= max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _in_a_code_page(data: bytes, reading: Reading, language: str) -> tuple[str, str]:
    encoding, rival = code_pages.choose(data, reading.alphabet, language)
    text = (
        _windows_1252(data) if encoding == code_pages.WESTERN else data.decode(encoding, "replace")
    )
    if rival:
        reading.notice(
            "doubtful-encoding",
            "The file was read as {encoding}, but it may be {rival}. If its letters look wrong, "
            "choose that encoding (--encoding), or save the file as UTF-8.",
            encoding=encoding,
            rival=rival,
        )
    return text, encoding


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
        "so its letters would be misread. Check that the dictionary has the list's alphabet, or "
        "save the file as UTF-8.",
        line=_last_line(text[: found.start()]),
        encoding=likely.encoding if likely else "an older one",
    )
