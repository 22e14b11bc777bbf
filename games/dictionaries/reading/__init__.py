"""The one reader of word files and pasted lists. Plain Python: no Django and no database.

`tables` makes a table of any format, `proposal` proposes its header and columns, and `words`
collects a dictionary's words from it. For a host's list, `vocabulary` gives words and meanings,
by way of `lines`, `shape_proposal` and `shapes`.
"""

from games.dictionaries.reading.files import contents_of, read, read_path, read_proposing
from games.dictionaries.reading.results import Choices, Outline, Reading, SkipReason, WordFileError

__all__ = [
    "Choices",
    "Outline",
    "Reading",
    "SkipReason",
    "WordFileError",
    "contents_of",
    "read",
    "read_path",
    "read_proposing",
]
