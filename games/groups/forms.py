import secrets
from functools import partial
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import limits as rate_limits
from games import pool
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.forms import NicknameForm, visible_name
from games.groups import limits, rounds, word_lists
from games.groups.word_lists import BadList, OwnWords
from games.models import Dictionary, Kind, Level
from games.models.groups import MOST_WORDS, RoundWord


class MemberForm(NicknameForm):
    nickname = forms.CharField(
        label=gettext_lazy("Your nickname"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


class NameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name of the group"),
        max_length=60,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_name(self) -> str:
        return visible_name(self.cleaned_data["name"])


class SettingsForm(NameForm):
    takes_members = forms.BooleanField(
        label=gettext_lazy("Anyone with the link can join"), required=False
    )
    anyone_starts = forms.BooleanField(
        label=gettext_lazy("Any member can start a round"), required=False
    )


class RoundForm(forms.Form):
    """A file is never taken unseen: its words go into the text area, and the form comes back."""

    words = forms.CharField(
        label=gettext_lazy("Your own words"),
        help_text=gettext_lazy(
            "Optional. Up to 30 words of 3 to 8 letters, in any form. "
            "A meaning after a dash is shown once its word is played."
        ),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "autocomplete": "off"}),
    )
    size = forms.IntegerField(
        label=gettext_lazy("Words to draw"),
        help_text=gettext_lazy("They are drawn in secret, so you can play too."),
        min_value=1,
        max_value=MOST_WORDS,
        initial=rounds.USUAL_SIZE,
        required=False,
    )
    shuffle = forms.BooleanField(label=gettext_lazy("Shuffle the order"), required=False)

    def __init__(self, request: HttpRequest, dictionary: Dictionary, **initial: Any) -> None:
        super().__init__(request.POST.dict() if request.method == "POST" else None, initial=initial)
        self.request, self.dictionary = request, dictionary
        self.listed: OwnWords | None = None
        self.wants_preview = "preview" in request.POST or "file" in request.FILES

    @property
    def lexicon(self) -> Lexicon:
        return editions.latest(self.dictionary)

    def clean_words(self) -> str:
        text: str = self.cleaned_data["words"]
        try:
            if isinstance(file := self.request.FILES.get("file"), UploadedFile):
                limits.FILES_BY_ADDRESS.spend(rate_limits.address(self.request))
                read = self._text_of(file)
                text = read if read in text else f"{text.rstrip()}\n{read}".lstrip("\n")
                self.data = {**self.data, "words": text}
            if text.strip():
                limits.PREVIEWS_BY_ADDRESS.spend(rate_limits.address(self.request))
                self.listed = word_lists.read(text.replace("\r\n", "\n"), self.lexicon)
        except BadList as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if self.listed and self.listed.problem:
            raise forms.ValidationError(self.listed.problem)
        return text

    def _text_of(self, file: UploadedFile) -> str:
        job = partial(
            word_lists.text_of,
            file.read(word_lists.MOST_FILE_BYTES + 1),
            name=file.name or "",
            language=self.dictionary.language,
            alphabet=self.dictionary.alphabet,
        )
        return pool.run(job, owner=rate_limits.address(self.request))

    @property
    def is_ready(self) -> bool:
        return self.is_valid() and not self.wants_preview

    @property
    def chosen(self) -> dict[str, Any]:
        """The arguments that say what the round is made of."""
        words: list[RoundWord] = list(self.listed.words) if self.listed else []
        if self.cleaned_data["shuffle"]:
            secrets.SystemRandom().shuffle(words)
        return {"words": words, "size": self.cleaned_data["size"] or rounds.USUAL_SIZE}

    @property
    def preview(self) -> list[tuple[str, str]]:
        """Each word that is taken, as it will be shown, with its meaning."""
        show = self.lexicon.alphabet.show
        words = self.listed.words if self.listed else []
        return [(show(word.secret, word.spelling), word.meaning) for word in words]

    @property
    def left_out(self) -> str:
        """For after the round is made, in case the preview was never seen."""
        entries = self.listed.left_out if self.listed else []
        named = [f"{text[:20]} ({reason})" for text, reason in entries[:12]]
        more = ", …" * (len(entries) > len(named))
        return _("Left out: %(list)s") % {"list": ", ".join(named) + more} if named else ""

    @property
    def file_limit(self) -> tuple[int, str]:
        return word_lists.MOST_FILE_BYTES, word_lists.file_too_large()


class GroupForm(RoundForm, NameForm, MemberForm):
    game = forms.ChoiceField(
        choices=Kind, initial=Kind.WORD_CODE, required=False, widget=forms.RadioSelect
    )
    level = forms.ChoiceField(
        choices=Level, initial=Level.STANDARD, required=False, widget=forms.RadioSelect
    )
