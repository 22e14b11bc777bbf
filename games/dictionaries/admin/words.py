import re
from collections import defaultdict
from functools import partial, reduce
from operator import or_
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db.models import Count, Q, QuerySet, Value
from django.db.models.functions import StrIndex, Substr
from django.db.models.sql import Query
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from games.dictionaries import changes, history
from games.dictionaries.admin.base import EditingAdmin, editor, in_pool
from games.dictionaries.admin.forms import WordForm, word_definition
from games.engine.alphabets import A_TO_Z
from games.engine.rules import WORD_LENGTH
from games.models import Dictionary, Role, Word
from games.models.dictionaries import Mark

MOST_PATTERNS = 20

WordCount = tuple[str, str, int]
"""A dictionary's name, a role's or a mark's label, and how many of the selected words have both."""


def matching(search: str) -> Q:
    """Words that fit any of the terms, as their own dictionaries fold those."""
    asked = re.split(r"[\s,;]+", search)
    # Most alphabets read a search alike, and share one condition.
    readers = defaultdict(list)
    for dictionary in Dictionary.objects.all():
        alphabet = dictionary.alphabet
        terms = {term for term in map(alphabet.fold, asked) if len(term) <= WORD_LENGTH}
        possible = {term for term in terms if alphabet.has(term.replace("?", alphabet.letters[0]))}
        readers[frozenset(possible)].append(dictionary.pk)
    conditions = (Q(dictionary__in=ids) & _any_of(terms) for terms, ids in readers.items())
    return reduce(or_, conditions, Q(pk__in=[]))


def _any_of(terms: frozenset[str]) -> Q:
    whole = {term for term in terms if len(term) == WORD_LENGTH and "?" not in term}
    found = Q(text__in=whole)
    for term in sorted(terms - whole)[:MOST_PATTERNS]:
        found |= Q(text__regex=term.replace("?", ".")) if "?" in term else Q(text__contains=term)
    return found


class AlphabeticalList(ChangeList):
    """One dictionary's words come in the order of its alphabet, which no database knows."""

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        ordering: list[Any] = super().get_ordering(request, queryset)
        chosen = request.GET.get("dictionary__id__exact", "")
        dictionary = Dictionary.objects.filter(pk=chosen).first() if chosen.isdecimal() else None
        if dictionary is None or dictionary.alphabet.letters == A_TO_Z.letters:
            return ordering  # The index serves, which is faster.
        letters = Value(dictionary.alphabet.letters)
        places = [StrIndex(letters, Substr("text", at + 1, 1)) for at in range(WORD_LENGTH)]
        by_letter: dict[str, list[Any]] = {"text": places, "-text": [at.desc() for at in places]}
        return [part for term in ordering for part in by_letter.get(term, [term])]


def _action(to: Role | Mark, description: str) -> Any:
    def action(_: Any, request: HttpRequest, words: QuerySet[Word]) -> HttpResponse | None:
        changing = words.exclude(**{changes.field_of(to): to})
        if is_all := request.POST.get("select_across", "0") != "0":
            groups = _groups(changing, to)
            # Ask again if the numbers have changed since the editor confirmed them.
            if request.POST.get("confirmed") not in ("", str(groups)):
                return _ask_first(request, groups, to, description)
        elif overtaken := _overtaken(request, changing, changes.field_of(to)):
            messages.error(
                request,
                f"Somebody changed {history.naming(overtaken)} after you opened the list. "
                "Nothing was changed: check the list and try again.",
            )
            return None
        try:
            job = partial(_set_all, words.query, to, editor(request))
            count = in_pool(request, job) if is_all else job()
        except changes.EditRefused as refusal:
            messages.error(request, f"{refusal} Nothing was changed.")
        else:
            messages.success(request, f"Set {history.words(count)} to “{to.label}”.")
        return None

    action.__name__ = f"make_{to.name.lower()}"
    return admin.action(action, description=description, permissions=["change"])


def _set_all(query: Query, to: Role | Mark, by: int) -> int:
    """A query travels to the pool without its rows, and a queryset with them."""
    words = Word.objects.all()
    words.query = query
    return changes.set_all(words=words, to=to, by=by)


def _overtaken(request: HttpRequest, words: QuerySet[Word], field: str) -> list[str]:
    """The words whose role, or mark, is not the one that the editor's list showed."""
    pairs = request.POST.get("shown" if field == "role" else "shown-marks", "").split()
    shown = dict(pair.partition(":")[::2] for pair in pairs)
    stored = words.select_related("dictionary")
    changed = (
        word for word in stored if shown.get(str(word.pk)) not in (None, getattr(word, field))
    )
    return sorted(word.dictionary.display_alphabet().show(word.text) for word in changed)


def _groups(words: QuerySet[Word], to: Role | Mark) -> list[WordCount]:
    columns = "dictionary__name", changes.field_of(to)
    counted = words.values_list(*columns).annotate(size=Count("pk")).order_by(*columns)
    return [(name, str(type(to)(present).label), size) for name, present, size in counted]


def _ask_first(
    request: HttpRequest, groups: list[WordCount], to: Role | Mark, title: str
) -> HttpResponse:
    """Confirm "Select all", which takes in words on pages that the editor has not seen."""
    if "confirmed" in request.POST:
        messages.warning(request, "Somebody changed these words meanwhile. Check the numbers.")
    context = {
        "title": f"{title}?",
        "to": to.label,
        "field": changes.field_of(to),
        "groups": groups,
        "action": request.POST["action"],
        "selected": request.POST.get("_selected_action", ""),
    }
    return render(
        request, "admin/games/word/confirm.html", admin.site.each_context(request) | context
    )


class WordAdmin(EditingAdmin):
    form = WordForm
    actions = [
        _action(Role.ANSWER, "Make answers"),
        _action(Role.GUESS, "Make guess-only"),
        _action(Role.NEVER_SUGGESTED, "Make never suggested"),
        _action(Role.REMOVED, "Remove"),
        _action(Mark.EVERYDAY, "Mark as everyday"),
        _action(Mark.RARE, "Mark as rare"),
        _action(Mark.NAME, "Mark as names"),
        _action(Mark.ORDINARY, "Clear the mark"),
    ]
    list_display = ["text", "role", "marked", "dictionary", "spelling", "edited_here", "defined"]
    list_filter = ["dictionary", "role", "mark", "edited"]
    list_select_related = ["dictionary"]
    ordering = ["text", "dictionary_id"]
    search_fields = ["text"]
    search_help_text = "Words or parts of words. ? stands for any letter: pla?t."

    @admin.display(description="mark", ordering="mark")
    def marked(self, word: Word) -> str:
        return "" if word.mark == Mark.ORDINARY else word.get_mark_display()

    @admin.display(description="definition")
    def defined(self, word: Word) -> str:
        return word_definition(word)

    @admin.display(description="edited", ordering="edited")
    def edited_here(self, word: Word) -> str:
        return "Yes" if word.edited else ""

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return AlphabeticalList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Word], search_term: str
    ) -> tuple[QuerySet[Word], bool]:
        found = matching(search_term)
        return (queryset.filter(found) if search_term.strip() else queryset), False

    def get_fields(self, request: HttpRequest, obj: Word | None = None) -> list[Any]:
        fixed = self.get_readonly_fields(request, obj) or ["dictionary"]
        return [*fixed, "spelling", "role", "mark", "definition"]

    def get_readonly_fields(self, request: HttpRequest, obj: Word | None = None) -> list[str]:
        return ["dictionary", "text"] if obj else []

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """A word added from a filtered list starts in that list's dictionary."""
        filters = QueryDict(request.GET.get("_changelist_filters", ""))
        initial = {"dictionary": filters.get("dictionary__id__exact")}
        return initial | super().get_changeform_initial_data(request)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "dictionary":  # Without the pop-ups that would add or change one.
            return db_field.formfield()
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Word, form: Any, change: bool) -> None:
        if change:
            changes.change_word(word=obj, **form.changes(), by=editor(request))
        else:
            obj.pk = changes.add_word(**form.cleaned_data, by=editor(request)).pk
