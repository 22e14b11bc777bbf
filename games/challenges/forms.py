from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from games.challenges.actions import require_challenge_word
from games.dictionaries.editions import Lexicon
from games.models import Kind
from games.refusals import Refusal


class ChallengeForm(forms.Form):
    word = forms.CharField(
        label=gettext_lazy("Your secret word"),
        max_length=20,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    game = forms.ChoiceField(
        choices=Kind, initial=Kind.WORD_CODE, required=False, widget=forms.RadioSelect
    )

    def __init__(self, data: QueryDict | None, *, lexicon: Lexicon, game: str) -> None:
        super().__init__(data, initial={"game": game} if game in Kind.values else {})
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
