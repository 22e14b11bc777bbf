"""The shapes of requests. Whether a move is legal is for `play` to say."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engine.rules import WORD_CODE, WORD_LENGTH
from games.models import Assistant, Colour, Kind, Level
from games.play import Notes
from games.refusals import Refusal

_NOTE = re.compile(rf"([0-9]{{1,3}})\.([1-{WORD_LENGTH}])\.({'|'.join(Colour.values)}|none)")


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The data of a form that no person fills in by hand, so any error is a malformed request."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise _malformed(name, str(errors[0]))
    return form.cleaned_data


def _malformed(name: str, problem: str) -> Refusal:
    message = _("The field “%(name)s” is wrong. %(problem)s")
    return Refusal(message % {"name": name, "problem": problem})


class StartForm(forms.Form):
    game = forms.ChoiceField(choices=Kind)
    level = forms.ChoiceField(choices=Level, required=False)
    giving_up = forms.UUIDField(required=False)


class WordForm(forms.Form):
    word = forms.CharField(max_length=100, required=False)


class GuessForm(WordForm):
    row = forms.IntegerField(min_value=1, max_value=WORD_CODE.max_guesses + 1)


class AssistantsForm(forms.Form):
    assistant = forms.MultipleChoiceField(choices=Assistant, required=False)


def notes(data: QueryDict) -> Notes:
    """Each `note` field is row.tile.colour, such as 2.5.green; the last for a tile wins."""
    parsed = {}
    for text in data.getlist("note") or [""]:
        match = _NOTE.fullmatch(text)
        if not match:
            raise _malformed("note", _("It needs a row, a tile from 1 to 5 and a colour."))
        row, tile, colour = match.groups()
        parsed[int(row), int(tile) - 1] = "" if colour == "none" else colour
    return parsed
