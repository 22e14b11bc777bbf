from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.dictionaries.editions import Lexicon
from games.groups.forms import MemberForm
from games.models import Kind
from games.models.matches import Format, Strength
from games.play.words import require_letters
from games.refusals import BadWord

FRIEND = "friend"


class MatchForm(MemberForm):
    game = forms.ChoiceField(
        choices=Kind, initial=Kind.WORD_CODE, required=False, widget=forms.RadioSelect
    )
    format = forms.ChoiceField(
        choices=Format, initial=Format.RACE, required=False, widget=forms.RadioSelect
    )
    opponent = forms.ChoiceField(
        choices=[(FRIEND, gettext_lazy("Friends")), *Strength.choices],
        initial=FRIEND,
        required=False,
        widget=forms.RadioSelect,
    )

    def chosen(self, name: str) -> str:
        return str(self.cleaned_data[name] or self.fields[name].initial)


class WordForm(forms.Form):
    """No message names the word, since the rival may be looking on.

    Styles hide its letters. A password field would be offered for saving, and would take only
    Latin letters on Apple's devices.
    """

    word = forms.CharField(
        label=gettext_lazy("Your secret word"),
        max_length=20,
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocorrect": "off",
                "autocapitalize": "none",
                "spellcheck": "false",
            }
        ),
    )

    def __init__(self, data: QueryDict | None, *, lexicon: Lexicon) -> None:
        super().__init__(data)
        self.lexicon = lexicon
        self.warned_of = ""

    def clean_word(self) -> str:
        lexicon = self.lexicon
        word = lexicon.fold(self.cleaned_data["word"])
        try:
            require_letters(word, lexicon.alphabet)
        except BadWord as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if word not in lexicon.accepted:
            raise forms.ValidationError(_("That word is not in the dictionary."))
        if lexicon.may_offend(word):
            raise forms.ValidationError(_("That word may offend. Choose another."))
        is_rare = word in lexicon.rare or word not in lexicon.answers
        if is_rare and self.data.get("warned_of") != word:
            self.warned_of = word
            raise forms.ValidationError(_("That is a rare word. Send it again to use it anyway."))
        return word
