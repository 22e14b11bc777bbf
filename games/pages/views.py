"""Pages that hold no game: the rules, the credits and the settings."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games import preferences
from games.dictionaries import shipped
from games.engine.rules import SECRET_WORD, WORD_CODE
from games.forms import cleaned, is_local
from games.models import Dictionary
from games.play import board, players
from games.preferences import Palette, Theme

EXAMPLE = ["stare", "store", "horde", "fumes", "plain", "plant"]


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    rows = WORD_CODE.rows("plant", EXAMPLE)
    context = {
        "example": board.lines(rows),
        "repeated": [
            board.line(1, "balsa", rules.clue("float", "balsa"))
            for rules in (WORD_CODE, SECRET_WORD)
        ],
        "noted": board.line(1, *rows[0], notes=["", "yellow", "green", "grey", "grey"]),
        "coloured": board.line(1, "stare", SECRET_WORD.clue("plant", "stare")),
    }
    return render(request, "pages/rules.html", context)


@require_safe
def credits(request: HttpRequest) -> HttpResponse:
    lists = sorted(shipped.lists(), key=lambda words: words.language != settings.LANGUAGE_CODE)
    sources = [
        [source | {"text": words.read(source["notice"])} for source in words.about["sources"]]
        for words in lists
    ]
    shared = [source for source in sources[0] if all(source in others for others in sources)]
    languages = [
        {
            "code": words.language,
            "name": words.about["name"],
            "sources": [source for source in own if source not in shared],
        }
        for words, own in zip(lists, sources, strict=True)
    ]
    return render(request, "pages/credits.html", {"languages": languages, "shared": shared})


class PreferencesForm(forms.Form):
    language = forms.ModelChoiceField(
        Dictionary.objects.filter(is_active=True), to_field_name="language", required=False
    )
    theme = forms.ChoiceField(choices=Theme, required=False)
    palette = forms.ChoiceField(choices=Palette, required=False)

    def clean_language(self) -> str:
        dictionary: Dictionary | None = self.cleaned_data["language"]
        return dictionary.language if dictionary else ""


@require_http_methods(["GET", "HEAD", "POST"])
def choose_settings(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        changes = {name: v for name, v in cleaned(PreferencesForm(request.POST)).items() if v}
        back = request.POST.get("next", "")
        response = redirect(back if is_local(back) else "settings")
        preferences.save(request, response, changes)
        return response
    dictionary, dictionaries = players.dictionaries(request)
    return render(
        request, "pages/settings.html", {"dictionary": dictionary, "dictionaries": dictionaries}
    )
