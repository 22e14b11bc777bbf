"""The solver's page. The whole position is in the query, so it can be shared and bookmarked."""

from itertools import zip_longest
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import players
from games.dictionaries import editions
from games.engine.folding import FOLDINGS
from games.engine.notation import MOST_ROWS
from games.engine.rules import RULES, Rules
from games.forms import cleaned
from games.models import Dictionary, Kind
from games.refusals import Refusal, TooMany
from games.views.coach.turns import turn

MOST_CHARACTERS = 16
BLANK_ROWS = 3


class Entry(NamedTuple):
    """A row as it was typed: counts for Word Code, colours for Secret Word."""

    word: str = ""
    green: str = ""
    yellow: str = ""
    colours: str = ""

    def notation(self, rules: Rules) -> str:
        clue = self.colours if rules.shows_colours else f"{self.green},{self.yellow}"
        return f"{self.word}={clue}"


class ChoicesForm(forms.Form):
    game = forms.ChoiceField(choices=Kind)
    language = forms.ChoiceField()
    aim = forms.ChoiceField(choices=[("safe", "safe"), ("average", "average")])
    hard = forms.BooleanField(required=False)

    def __init__(self, data: dict[str, Any], languages: list[str]) -> None:
        super().__init__(data)
        self.fields["language"] = forms.ChoiceField(choices=[(code, code) for code in languages])


@require_safe
def solver(request: HttpRequest) -> HttpResponse:
    usual, dictionaries = players.dictionaries(request)
    by_language = {dictionary.language: dictionary for dictionary in dictionaries}
    defaults = {"game": Kind.WORD_CODE, "language": usual.language, "aim": "safe"}
    form = ChoicesForm(defaults | request.GET.dict(), list(by_language))
    form.full_clean()
    chosen = defaults | form.cleaned_data
    rules, dictionary = RULES[chosen["game"]], by_language[chosen["language"]]
    entries = _entries(request.GET)
    page = {
        "chosen": chosen,
        "rules": rules,
        "kinds": Kind,
        "dictionaries": [(each, _folding(each)) for each in dictionaries],
        "entries": _with_blanks(entries, request.GET.get("next", "")),
        "filled": len(entries),
        "most_rows": MOST_ROWS,
    }
    try:
        _require_within_limits(entries)
        cleaned(form)
        if "word" in request.GET:
            with turn(request):
                from games.coach import solving

                typed = [entry.notation(rules) for entry in entries]
                lexicon = editions.latest(dictionary)
                page["solution"] = solving.solve(
                    rules, lexicon, typed, chosen["aim"], chosen["hard"]
                )
    except Refusal as refusal:
        return _refuse(request, page, refusal)
    return render(request, "coach/solver.html", page)


def _entries(query: QueryDict) -> list[Entry]:
    typed = zip_longest(*map(query.getlist, Entry._fields), fillvalue="")
    entries = (Entry(*map(str.strip, fields)) for fields in typed)
    return [entry for entry in entries if any(entry)]


def _with_blanks(entries: list[Entry], suggestion: str) -> list[Entry]:
    """The rows to draw. One past the limit is kept, so that it can be seen and removed."""
    blanks = [Entry(suggestion), *[Entry()] * (BLANK_ROWS - 1)]
    return entries[: MOST_ROWS + 1] + blanks[: max(0, MOST_ROWS - len(entries))]


def _require_within_limits(entries: list[Entry]) -> None:
    if len(entries) > MOST_ROWS:
        raise Refusal(_("The solver takes at most %(most)d rows.") % {"most": MOST_ROWS})
    for number, entry in enumerate(entries, 1):
        if max(map(len, entry)) > MOST_CHARACTERS:
            message = _("Row %(row)d is too long. It takes a word of five letters and its clue.")
            raise Refusal(message % {"row": number})


def _folding(dictionary: Dictionary) -> str:
    return " ".join(map("".join, FOLDINGS[dictionary.folding].items()))


def _refuse(request: HttpRequest, page: dict[str, Any], refusal: Refusal) -> HttpResponse:
    context = page | {"refusal": refusal}
    response = render(request, "coach/solver.html", context, status=refusal.status)
    if isinstance(refusal, TooMany):
        response["Retry-After"] = str(refusal.seconds)
    return response
