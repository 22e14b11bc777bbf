"""The page that shows a dictionary's alphabet, and changes it after a preview."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from games.dictionaries import changes, history, letter_counts, refolding
from games.dictionaries.admin.alphabet_form import AlphabetForm
from games.dictionaries.admin.base import dictionary_page, editor, in_pool, require
from games.dictionaries.refolding import Refolding, Stored
from games.dictionaries.report import WordGroup
from games.engine.alphabets import Alphabet, AlphabetError, propose
from games.models import Dictionary, Role

CHANGING = ("games.change_dictionary", "games.change_word")


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, dictionary_id: int) -> HttpResponse:
    require(request, *CHANGING)
    dictionary = get_object_or_404(Dictionary, pk=dictionary_id)
    is_proposed = "proposed" in request.GET
    start = in_pool(request, _proposed, dictionary.pk) if is_proposed else dictionary.alphabet
    sent = request.POST if request.method == "POST" else None
    form = AlphabetForm(start, sent, language=dictionary.language)
    if form.is_valid() and "previewed" in request.POST:
        try:
            previewed = request.POST["previewed"]
            done = in_pool(
                request, _change, dictionary.pk, form.alphabet, previewed, editor(request)
            )
        except changes.EditRefused as refusal:
            messages.warning(request, str(refusal))
        else:
            messages.success(request, f"Changed the alphabet of {dictionary}: {done}.")
            return redirect(request.path)
    context = in_pool(request, _preview, dictionary.pk, form.alphabet) | {"alphabet_form": form}
    return dictionary_page(request, "alphabet", dictionary, f"Alphabet of {dictionary}", **context)


def _change(dictionary_id: int, alphabet: Alphabet, previewed: str, by: int) -> str:
    dictionary = Dictionary.objects.get(pk=dictionary_id)
    done = changes.change_alphabet(
        dictionary=dictionary, alphabet=alphabet, previewed=previewed, by=by
    )
    return done.summary


def _preview(dictionary_id: int, alphabet: Alphabet) -> dict[str, Any]:
    plan = refolding.plan(Dictionary.objects.get(pk=dictionary_id), alphabet)
    proposed = _proposed(dictionary_id)
    return {
        "letter_counts": letter_counts.of_refolding(plan),
        "plan": {"summary": plan.summary, "obstacle": plan.obstacle, "digest": plan.digest()},
        "groups": list(_groups(plan)),
        "is_new": plan.is_change,
        "proposed": proposed if proposed.letters != alphabet.letters else None,
    }


def _proposed(dictionary_id: int) -> Alphabet:
    dictionary = Dictionary.objects.get(pk=dictionary_id)
    try:
        spellings = [word.spelling for word in refolding.stored_words(dictionary)]
        return propose(spellings, dictionary.language)
    except AlphabetError:
        return dictionary.alphabet


def _groups(plan: Refolding) -> Iterator[WordGroup]:
    """The words that the alphabet touches, by what happens to them and by role."""
    merged = [word for words in plan.merged.values() for word in words]
    fates: dict[str, Iterable[Stored]] = {
        "Set aside, merged into another word": (word for word in merged if word.text),
        "Set aside, not five letters of the alphabet": (w for w in plan.unplayable if w.text),
        "Folded differently": plan.moving.values(),
        "Brought back": plan.returning.values(),
        "Set aside earlier": (word for word in merged + plan.unplayable if not word.text),
    }
    for fate, words in fates.items():
        by_role = defaultdict(list)
        for word in words:
            by_role[word.role].append(word.spelling)
        for role in filter(by_role.__contains__, Role):
            spellings = sorted(by_role[role])
            yield WordGroup(
                f"{fate} ({role.label.lower()})", len(spellings), history.naming(spellings)
            )
