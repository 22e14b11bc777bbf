"""An alphabet's parts as a form. Letters and keys are shown apart, or Arabic ones would join."""

import unicodedata
from typing import Any

from django import forms
from django.http import QueryDict

from games.engine.alphabets import Alphabet, AlphabetError, from_letters, keyboards


def _part(label: str, help_text: str, *, rows: int = 0, required: bool = False) -> forms.CharField:
    attributes = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
    widget = forms.Textarea(attributes | {"rows": rows}) if rows else forms.TextInput(attributes)
    return forms.CharField(
        label=label,
        help_text=help_text,
        widget=widget,
        required=required,
        max_length=600,
        show_hidden_initial=True,
    )


class AlphabetForm(forms.Form):
    prefix = "alphabet"
    use_required_attribute = False  # It shares a page with a Cancel button.

    letters = _part("Letters", "In order. Each fills one tile.", rows=2, required=True)
    keys = _part(
        "Keyboard", "A row on each line, from left to right. Empty it to have it laid out.", rows=4
    )
    folds = _part("Stands for", "Such as ä=ae. Any other accent is dropped.")
    capitals = _part("Unusual capitals", "Such as Turkish i=İ ı=I.")
    finals = _part("Final forms", "What the last tile shows: the letter, =, and its final form.")
    direction = forms.ChoiceField(
        choices=[("ltr", "Left to right"), ("rtl", "Right to left")], show_hidden_initial=True
    )
    desktop = _part(
        "Computer keyboard",
        "The letters on the rows that begin at Q, A and Z, with - for a key that has none. "
        "A player whose computer is set to another script types these. It may be empty.",
        rows=3,
    )

    def __init__(self, alphabet: Alphabet, data: QueryDict | None = None, *, language: str) -> None:
        initial = alphabet.as_data() | {
            "letters": " ".join(alphabet.letters),
            "keys": _as_lines(alphabet.keys),
            "desktop": _as_lines(alphabet.desktop),
        }
        super().__init__(data, initial=initial, label_suffix="")
        self.language = language
        self.alphabet = alphabet  # The one described, once the form is valid.
        # The other parts show their characters from left to right in any script: see admin.css.
        self.fields["letters"].widget.attrs["dir"] = "auto"

    @classmethod
    def is_in(cls, data: QueryDict) -> bool:
        return f"{cls.prefix}-letters" in data

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        parts = {name: _visible(text) for name, text in self.cleaned_data.items()}
        try:
            self.alphabet = self._described(parts)
        except AlphabetError as error:
            self.add_error(error.part, str(error))

    def _described(self, parts: dict[str, Any]) -> Alphabet:
        letters = "".join(parts["letters"].replace(",", "").split())
        keys = _as_rows(parts["keys"])
        if not keys:
            keys = keyboards.adapted(from_letters(letters, self.language).keys, letters)
        tidied: dict[str, Any] = {name: " ".join(text.split()) for name, text in parts.items()}
        tidied |= {"letters": letters, "keys": keys, "desktop": _as_rows(parts["desktop"])}
        return Alphabet(**tidied)


def _visible(text: str) -> str:
    """Pasted right-to-left text brings invisible marks of direction with it."""
    return "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")


def _as_lines(rows: str) -> str:
    return "\n".join(" ".join(row) for row in rows.split())


def _as_rows(text: str) -> str:
    """A row is a line, or else a run of letters: "qwertyuiop asdfghjkl zxcvbnm"."""
    lines = text.strip().splitlines()
    if len(lines) == 1 and max(map(len, text.split())) > 1:
        lines = text.split()
    return " ".join(filter(None, ("".join(line.split()) for line in lines)))
