"""The solver's page. The whole position is in the query, so it can be shared and bookmarked."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from games.coach.solutions import Doubt, Solution, solve
from games.coach.views.turns import take_turn
from games.coach.views.typed_rows import (
    TypedRow,
    corrected,
    read,
    require_within_limits,
    with_blanks,
)
from games.dictionaries import editions
from games.engine.notation import MOST_ROWS
from games.engine.rules import RULES
from games.forms import cleaned
from games.models import Dictionary, Kind
from games.play import modes, players
from games.refusals import Refusal, TooMany


class ChoicesForm(forms.Form):
    game = forms.ChoiceField(choices=Kind)
    aim = forms.ChoiceField(choices=[("safe", "safe"), ("average", "average")])
    hard = forms.BooleanField(required=False)


@require_safe
def solver(request: HttpRequest) -> HttpResponse:
    usual, dictionaries = players.dictionaries(request)
    by_language = {dictionary.language: dictionary for dictionary in dictionaries}
    defaults = {"game": Kind.WORD_CODE.value, "language": usual.language, "aim": "safe"}
    form = ChoicesForm(defaults | request.GET.dict())
    form.fields["language"] = forms.ChoiceField(choices=[(code, code) for code in by_language])
    form.full_clean()
    # The page is drawn even if a choice is wrong, so that the rows are not lost.
    chosen = defaults | form.cleaned_data
    entries = read(request.GET)
    page = {
        "chosen": chosen,
        "rules": RULES[chosen["game"]],
        "kinds": Kind,
        "dictionaries": dictionaries,
        "entries": with_blanks(entries, request.GET.get("next", "")),
        "filled": len(entries),
        "most_rows": MOST_ROWS,
    }
    try:
        require_within_limits(entries)
        valid = cleaned(form)
        if "word" in request.GET:
            solution = _solve(request, by_language[valid["language"]], valid, entries)
            page |= {"solution": solution} | _corrections(solution.doubt, chosen, entries)
    except Refusal as refusal:
        page |= _corrections(getattr(refusal, "doubt", None), chosen, entries)
        return _refuse(request, page, refusal)
    return render(request, "coach/solver.html", page)


def _solve(
    request: HttpRequest, dictionary: Dictionary, chosen: dict[str, Any], entries: list[TypedRow]
) -> Solution:
    rules = RULES[chosen["game"]]
    typed = [entry.notation(rules) for entry in entries]
    lexicon = editions.latest(dictionary)
    if player_id := players.find(request):
        words = {lexicon.fold(entry.word) for entry in entries}
        for mode in modes.every():
            mode.require_solver(player_id=player_id, words=words)
    return take_turn(request, partial(solve, rules, lexicon, typed, chosen["aim"], chosen["hard"]))


def _corrections(
    doubt: Doubt | None, chosen: dict[str, Any], entries: list[TypedRow]
) -> dict[str, Any]:
    """Each correction with the query that applies it, and keeps the visitor's choices."""
    if doubt is None:
        return {}
    choices = [(name, "on" if value is True else value) for name, value in chosen.items() if value]
    links = [
        (offer, urlencode([*choices, *corrected(entries, offer.correction.changes)]))
        for offer in doubt.offers
    ]
    return {"doubt": doubt, "corrections": links}


def _refuse(request: HttpRequest, page: dict[str, Any], refusal: Refusal) -> HttpResponse:
    context = page | {"refusal": refusal}
    response = render(request, "coach/solver.html", context, status=refusal.status)
    if isinstance(refusal, TooMany):
        response["Retry-After"] = str(refusal.seconds)
    return response
