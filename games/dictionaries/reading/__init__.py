"""The one place that reads people's word files. Plain Python: no Django and no database."""

from games.dictionaries.reading.files import (
    MAX_FILE_BYTES,
    check_size,
    contents_of,
    read,
    read_path,
)
from games.dictionaries.reading.new_language import read_proposing
from games.dictionaries.reading.outlines import Choices, Outline
from games.dictionaries.reading.results import (
    ROLES,
    Entry,
    Heading,
    Notice,
    Reading,
    Skipped,
    SkipReason,
    WordFileError,
)
from games.dictionaries.reading.workbooks import MAX_UNPACKED_BYTES

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_UNPACKED_BYTES",
    "ROLES",
    "Choices",
    "Entry",
    "Heading",
    "Notice",
    "Outline",
    "Reading",
    "SkipReason",
    "Skipped",
    "WordFileError",
    "check_size",
    "contents_of",
    "read",
    "read_path",
    "read_proposing",
]
