"""The menus above a list's table, with which its host changes the shape and the columns."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.dictionaries.reading.shapes import Shape
from games.dictionaries.reading.vocabulary import NO_COLUMN, Vocabulary
from games.groups.lists.table import printable


class Menu(NamedTuple):
    """What was proposed is sent as no choice, so that it follows the text as that is typed."""

    name: str
    label: str
    options: Mapping[Any, str]
    taken: object
    proposed: object


def of(reading: Vocabulary) -> list[Menu]:
    taken, proposed, names = reading.layout, reading.proposed, _shape_names()
    shapes = {shape: names[shape] for shape in reading.shapes}
    # Translators: above a menu of the ways in which a pasted list can be laid out.
    menus = [Menu("shape", _("Read the list as"), shapes, taken.shape, proposed.shape)]
    if len(reading.columns) > 1:
        columns = {
            at: f"{at + 1}: {Truncator(printable(sample[:99])).chars(24)}"
            for at, sample in reading.columns.items()
        }
        others = {at: name for at, name in columns.items() if at != taken.word}
        others[NO_COLUMN] = _("No meanings")
        menus += [
            Menu("word_column", _("Column of words"), columns, taken.word, proposed.word),
            Menu(
                "meaning_column", _("Column of meanings"), others, taken.meaning, proposed.meaning
            ),
        ]
    return menus


def _shape_names() -> dict[Shape, str]:
    def parted_by(mark: str) -> str:
        return mark.join([_("Word"), _("Meaning")])

    return {
        Shape.LINES: _("A word or phrase on each line"),
        Shape.DASH: parted_by(" – "),
        Shape.TABS: _("Columns of a table"),
        Shape.SEMICOLONS: parted_by("; "),
        Shape.BARS: parted_by(" | "),
        Shape.COMMAS: parted_by(", "),
        Shape.FIRST_WORD: _("Meanings after a space"),
        Shape.STACKED: _("Meanings on the next line"),
        Shape.RUN: _("Words only, with commas or tabs"),
        Shape.SPACED_RUN: _("Words only, with spaces"),
    }
