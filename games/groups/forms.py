import secrets
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import limits as rate_limits
from games import pool
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.forms import NicknameForm, visible_name
from games.groups import limits, rounds
from games.groups.lists import files, menus, saved
from games.groups.lists.menus import Menu
from games.groups.lists.table import BadList, Entry, Table, fields_for
from games.groups.options import OptionsForm
from games.models import Dictionary, Kind, Level
from games.models.groups import MOST_WORDS, RoundWord
from games.models.lists import SavedList
from games.play import players
from games.refusals import TooMany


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
    """Its fields are named as the group's are."""

    takes_members = forms.BooleanField(
        label=gettext_lazy("Anyone with the link can join"), required=False
    )
    members_invite = forms.BooleanField(
        label=gettext_lazy("Members can invite people"), required=False
    )
    anyone_starts = forms.BooleanField(
        label=gettext_lazy("Any member can start a round"), required=False
    )
    hides_ranking = forms.BooleanField(
        label=gettext_lazy("Hide the ranking, and show only the group’s progress"), required=False
    )


class RoundForm(OptionsForm):
    """A file or a saved list is never taken unseen: it goes into the text, and the form comes back.

    The fields of the list's table are read by `Table`.
    """

    words = forms.CharField(
        label=gettext_lazy("Your own words"),
        help_text=gettext_lazy(
            "Optional. Paste or type up to 60 words or phrases of 2 to 16 letters, "
            "with meanings if you like."
        ),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 4, "spellcheck": "false", "autocomplete": "off", "dir": "auto"}
        ),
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

    def __init__(
        self,
        request: HttpRequest,
        dictionary: Dictionary,
        entries: Sequence[Entry] = (),
        **initial: Any,
    ) -> None:
        """It opens with the `entries` as its list."""
        super().__init__(request.POST.dict() if request.method == "POST" else None, initial=initial)
        self.request, self.dictionary = request, dictionary
        self.table: Table | None = None
        self.sheet = ""
        self.wants_preview = "preview" in request.POST or "file" in request.FILES
        if entries and not self.is_bound:
            self.initial = initial | fields_for(entries, self.lexicon)
            self.table = Table(self.initial["words"], self.lexicon, self.initial)

    @property
    def lexicon(self) -> Lexicon:
        return editions.latest(self.dictionary)

    @cached_property
    def saved_lists(self) -> QuerySet[SavedList]:
        return saved.of(players.find(self.request)).defer("entries")

    def clean_words(self) -> str:
        try:
            self._read()
            if isinstance(file := self.request.FILES.get("file"), UploadedFile):
                self._add_file(file)
            if chosen := self.data.get("list"):
                self._add_saved(chosen)
        except BadList as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        except TooMany as refusal:
            raise forms.ValidationError(str(refusal), "too-many") from refusal
        if self.table and self.table.problem:
            raise forms.ValidationError(self.table.problem)
        return str(self.data.get("words", ""))

    def _read(self, fields: dict[str, str] | None = None) -> None:
        """With `fields`, they replace the list, unless they are refused."""
        data = {**self.data, **(fields or {})}
        if (text := data.get("words", "")).strip():
            limits.PREVIEWS_BY_ADDRESS.spend(rate_limits.address(self.request))
            self.table = Table(text.replace("\r\n", "\n"), self.lexicon, data)
        self.data = data

    @property
    def _wanted(self) -> list[Entry]:
        rows = self.table.rows if self.table else []
        return [(row.text, row.meaning) for row in rows if not row.is_set_aside]

    def _add_file(self, file: UploadedFile) -> None:
        limits.FILES_BY_ADDRESS.spend(address := rate_limits.address(self.request))
        job = partial(
            files.text_of,
            file.read(files.MOST_BYTES + 1),
            name=file.name or "",
            language=self.dictionary.language,
            alphabet=self.dictionary.alphabet,
        )
        text, self.sheet = pool.run(job, owner=address)
        if not self.table:
            self._read({"words": text, "shape": "", "word_column": "", "meaning_column": ""})
            return
        # The two may differ in shape, so both become one table.
        items = Table(text, self.lexicon, {}).reading.items
        new = [(each.word, each.meaning) for each in items if not each.is_heading]
        new = [entry for entry in new if entry not in self._wanted]
        self._read(fields_for(self._wanted, self.lexicon, new=new))

    def _add_saved(self, list_id: str) -> None:
        self.wants_preview = True
        if not (found := saved.find(players.find(self.request), list_id)):
            raise BadList(_("That list is no longer saved."))
        entries = dict.fromkeys([*self._wanted, *map(tuple, found.entries)])
        self._read(fields_for([*entries], self.lexicon))

    @property
    def is_ready(self) -> bool:
        return self.is_valid() and not self.wants_preview

    @property
    def round_arguments(self) -> dict[str, Any]:
        words: list[RoundWord] = list(self.table.words) if self.table else []
        if self.cleaned_data["shuffle"]:
            secrets.SystemRandom().shuffle(words)
        size = self.cleaned_data["size"] or rounds.USUAL_SIZE
        return {"words": words, "size": size, "options": self.options}

    @property
    def menus(self) -> list[Menu]:
        return menus.of(self.table.reading) if self.table else []

    @property
    def left_out(self) -> str:
        """For after the round is made: what its host was never shown."""
        rows = [row for row in self.table.left_out if not row.is_seen] if self.table else []
        named = [f"{(row.text or row.meaning)[:20]} ({row.reason})" for row in rows[:12]]
        more = ", …" * (len(rows) > len(named))
        return _("Left out: %(list)s") % {"list": ", ".join(named) + more} if named else ""

    @property
    def file_limit(self) -> tuple[int, str]:
        return files.MOST_BYTES, files.too_large()


class GroupForm(RoundForm, NameForm, MemberForm):
    game = forms.ChoiceField(
        choices=Kind, initial=Kind.WORD_CODE, required=False, widget=forms.RadioSelect
    )
    level = forms.ChoiceField(
        choices=Level, initial=Level.STANDARD, required=False, widget=forms.RadioSelect
    )
