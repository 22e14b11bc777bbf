"""The shapes of requests. Whether a move is legal is for `play` to say."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import names
from games.dictionaries.editions import Lexicon
from games.engine.rules import LONGEST
from games.models import Assistant, Colour, Kind, Level
from games.play import Notes, require_challenge_word
from games.refusals import Refusal

_ROW = re.compile(r"[1-9][0-9]?")
_STAMP = re.compile(r"[0-9]{1,9}\.[0-9]{1,9}")
_NOTE = re.compile(rf"([0-9]{{1,3}})\.([1-{LONGEST}])\.({'|'.join(Colour.values)}|none)")
_EMAIL_ADDRESS = re.compile(r"\w@[\w-]+\.\w")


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


class AssistantsForm(forms.Form):
    assistant = forms.MultipleChoiceField(choices=Assistant, required=False)


class ChallengeForm(forms.Form):
    word = forms.CharField(
        label=gettext_lazy("Your secret word"),
        max_length=20,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    game = forms.ChoiceField(
        choices=Kind, initial=Kind.WORD_CODE, required=False, widget=forms.RadioSelect
    )

    def __init__(self, data: QueryDict | None, *, lexicon: Lexicon) -> None:
        super().__init__(data)
        self.lexicon = lexicon

    def clean_word(self) -> str:
        word = self.lexicon.fold(self.cleaned_data["word"])
        try:
            require_challenge_word(word, self.lexicon)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return word

    def clean_game(self) -> str:
        return self.cleaned_data["game"] or Kind.WORD_CODE


class NicknameForm(forms.Form):
    nickname = forms.CharField(
        label=gettext_lazy("Your nickname"),
        help_text=gettext_lazy("Optional. Everyone who finishes this challenge will see it."),
        max_length=40,
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )

    def clean_nickname(self) -> str:
        nickname = visible_name(self.cleaned_data["nickname"])
        if _EMAIL_ADDRESS.search(nickname):
            raise forms.ValidationError(_("Others will see this, so do not use an email address."))
        return nickname


def visible_name(typed: str) -> str:
    name = names.visible(typed)
    if typed and not name:
        raise forms.ValidationError(_("Use at least one letter, digit or symbol that can be seen."))
    return name


# Guesses and notes are read without a Form: building one is slow for so common a request.


def word(data: QueryDict) -> str:
    text = data.get("word", "")
    if len(text) > 100 or "\0" in text:
        raise _malformed("word", _("A word has five letters."))
    return text


def guess(data: QueryDict) -> tuple[int, str]:
    """The row that a guess is meant for, and its word as typed."""
    row = data.get("row", "")
    if not _ROW.fullmatch(row):
        raise _malformed("row", _("It needs a row number."))
    return int(row), word(data)


def stamp(data: QueryDict) -> str:
    text = data.get("stamp", "")
    return text if _STAMP.fullmatch(text) else ""


def dark_row(data: QueryDict) -> int | None:
    """The row to note dark, for a browser without script: a button has only one value."""
    row = data.get("darken")
    if row is not None and not _ROW.fullmatch(row):
        raise _malformed("darken", _("It needs a row number."))
    return int(row) if row else None


def notes(data: QueryDict) -> Notes:
    """Each `note` field is row.tile.colour, such as 2.5.green; the last for a tile wins."""
    parsed = {}
    for text in data.getlist("note", [] if "darken" in data else [""]):
        match = _NOTE.fullmatch(text)
        if not match:
            raise _malformed("note", _("It needs a row, a tile and a colour."))
        row, tile, colour = match.groups()
        parsed[int(row), int(tile) - 1] = "" if colour == "none" else colour
    return parsed
