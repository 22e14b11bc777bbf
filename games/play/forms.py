"""The shapes of requests. Whether a move is legal is for `play` to say."""

import re

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.forms import malformed
from games.models import Assistant, Kind, Level
from games.play.notes import Notes

_ROW = re.compile(r"[1-9][0-9]?")
_STAMP = re.compile(r"[0-9]{1,9}\.[0-9]{1,9}")
_NOTE = re.compile(r"([0-9]{1,3})\.([1-9]|1[0-6])\.(green|yellow|grey|none)")


class StartForm(forms.Form):
    game = forms.ChoiceField(choices=Kind)
    level = forms.ChoiceField(choices=Level, required=False)
    giving_up = forms.UUIDField(required=False)


class AssistantsForm(forms.Form):
    assistant = forms.MultipleChoiceField(choices=Assistant, required=False)


# Guesses and notes are read without a Form: building one is slow for so common a request.


def word(data: QueryDict) -> str:
    text = data.get("word", "")
    if len(text) > 100 or "\0" in text:
        raise malformed("word", _("A word has five letters."))
    return text


def row(data: QueryDict) -> int:
    """The row that a move is meant for."""
    text = data.get("row", "")
    if not _ROW.fullmatch(text):
        raise malformed("row", _("It needs a row number."))
    return int(text)


def stamp(data: QueryDict) -> str:
    text = data.get("stamp", "")
    return text if _STAMP.fullmatch(text) else ""


def dark_row(data: QueryDict) -> int | None:
    """The row to note dark, for a browser without script: a button has only one value."""
    row = data.get("darken")
    if row is not None and not _ROW.fullmatch(row):
        raise malformed("darken", _("It needs a row number."))
    return int(row) if row else None


def notes(data: QueryDict) -> Notes:
    """Each `note` field is row.tile.colour, such as 2.5.green; the last for a tile wins."""
    parsed = {}
    for text in data.getlist("note", [] if "darken" in data else [""]):
        match = _NOTE.fullmatch(text)
        if not match:
            raise malformed("note", _("It needs a row, a tile and a colour."))
        row, tile, colour = match.groups()
        parsed[int(row), int(tile) - 1] = "" if colour == "none" else colour
    return parsed
