"""The forms run the checks of `changes` as they validate, so a refusal keeps what was typed."""

from typing import Any

from django import forms
from django.utils.html import escape

from games.dictionaries import changes, meanings
from games.dictionaries.admin.merging import MergingForm
from games.dictionaries.admin.uploading import MEGABYTE, MOST_BYTES
from games.dictionaries.plans import ImportMode
from games.dictionaries.reading.cells import LONGEST_DEFINITION, one_line
from games.dictionaries.reading.files import MAX_FILE_BYTES
from games.dictionaries.reading.results import ALL, NONE, Outline
from games.dictionaries.reading.tables import ENCODINGS
from games.dictionaries.report import PURPOSES
from games.models import Role, Word

_MODES = {purpose.replace(" ", "-"): mode for mode, purpose in PURPOSES.items()}
_CONSEQUENCES = {
    ImportMode(answers=False, replace=False): "Players may guess them. Nothing is taken away.",
    ImportMode(answers=True, replace=False): "They may also be secrets. Nothing is taken away.",
    ImportMode(answers=True, replace=True): "Answers that are not in the file become guess-only.",
    ImportMode(answers=False, replace=True): "Words that are not in the file are removed.",
}


class DictionaryForm(MergingForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fixed = changes.fixed_settings(self.instance) if self.instance.pk else {}
        for name in fixed.keys() & self.fields.keys():
            self.fields[name].disabled = True
            self.fields[name].help_text = fixed[name]

    def clean(self) -> None:
        super().clean()
        if self.instance.pk:
            try:
                changes.check_settings(self.instance, self.cleaned_data)
            except changes.EditRefused as refusal:
                raise forms.ValidationError(str(refusal)) from None


def word_definition(word: Word) -> str:
    return meanings.definition(word.dictionary.language, word.text, word.definition)


class WordForm(MergingForm):
    definition = forms.CharField(
        required=False,
        max_length=LONGEST_DEFINITION,
        widget=forms.TextInput({"class": "vLargeTextField", "dir": "auto"}),
        help_text="One line, shown at the end of a game. Without one, players get a link.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if word := kwargs.get("instance"):
            kwargs["initial"] = {"definition": word_definition(word)}
        super().__init__(*args, **kwargs)
        as_shipped = word and meanings.definition(word.dictionary.language, word.text, None)
        if as_shipped and as_shipped != self.initial["definition"]:
            self.fields["definition"].help_text += escape(f" As shipped: {as_shipped}")
        if spelling := self.fields.get("spelling"):
            spelling.help_text = "With its accents, such as Käse. The end of a game shows it."
            spelling.widget.attrs |= {"autocapitalize": "none", "autofocus": True, "dir": "auto"}
            if not self.instance.pk:
                spelling.label = "Word"
        if mark := self.fields.get("mark"):
            mark.required = False
            mark.help_text = (
                "Easy games, puzzles and the coach prefer everyday answers. A rare answer is drawn "
                "a tenth as often as others. A never-suggested name may still be a challenge."
            )

    def clean_definition(self) -> str:
        return one_line(self.cleaned_data["definition"])

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        try:
            if self.instance.pk:
                changes.check_word(
                    self.instance, spelling=data["spelling"], role=Role(data["role"])
                )
            else:
                changes.check_new_word(data["dictionary"], data["spelling"])
        except changes.EditRefused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class ImportForm(forms.Form):
    # An empty file gets the reader's message, which says what to do.
    file = forms.FileField(max_length=255, allow_empty_file=True)
    mode = forms.ChoiceField(
        choices=[
            (name, f"{PURPOSES[mode].capitalize()}. {_CONSEQUENCES[mode]}")
            for name, mode in _MODES.items()
        ],
        initial=next(iter(_MODES)),
        widget=forms.RadioSelect,
    )

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > MOST_BYTES:
            raise forms.ValidationError(
                f"The file is larger than the {MOST_BYTES // MEGABYTE} MB that the admin takes, so "
                "nothing was changed. Split it, or keep only its five-letter words, or import it "
                "on the server with “wordcode import_words”, which takes "
                f"{MAX_FILE_BYTES // MEGABYTE} MB."
            )
        return self.cleaned_data["file"]

    def clean_mode(self) -> ImportMode:
        return _MODES[self.cleaned_data["mode"]]


class OutlineForm(forms.Form):
    """Never validated: the reader checks the choices, as it does for the command."""

    def __init__(self, outline: Outline) -> None:
        super().__init__(initial=outline.taken._asdict(), label_suffix="")
        if outline.is_text:
            known = dict.fromkeys([*filter(None, [outline.encoding]), *ENCODINGS])
            self._offer("encoding", "Encoding", [(name, name) for name in known])
        if not outline.rows:
            return
        lines = [(str(line), f"Line {line}") for line, _ in outline.rows]
        self._offer("header", "Header", [(NONE, "None"), *lines])
        columns = [(str(at + 1), f"Column {outline.label(at)}") for at in outline.names]
        if len(outline.names) > 1:
            self._offer("word", "Words", [*columns, (ALL, "All columns")])
            self._offer("role", "Roles", [(NONE, "None"), *columns])
            self._offer("spelling", "Spellings", [(NONE, "None"), *columns])
            self._offer("mark", "Marks", [(NONE, "None"), *columns])
            self._offer("definition", "Definitions", [(NONE, "None"), *columns])
        self.fields["first"] = forms.IntegerField(
            label="Answers: the first", min_value=1, required=False, show_hidden_initial=True
        )
        if outline.taken.first:
            self._offer("frequency", "Frequencies", [(NONE, "None"), *columns])
            if len(outline.names) > 1:
                self._offer("rank", "Ranks", [(NONE, "None"), *columns])

    def _offer(self, name: str, label: str, choices: list[tuple[str, str]]) -> None:
        undecided = [] if self.initial[name] else [("", "Choose…")]
        self.fields[name] = forms.ChoiceField(
            label=label, choices=undecided + choices, required=False, show_hidden_initial=True
        )
