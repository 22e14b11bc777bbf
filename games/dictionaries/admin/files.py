"""The pages that import and export a dictionary's words."""

import shutil
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.dictionaries import exports, uploads
from games.dictionaries.admin import alphabets
from games.dictionaries.admin.alphabet_form import AlphabetForm
from games.dictionaries.admin.base import dictionary_page, editor, in_pool, require
from games.dictionaries.admin.forms import ImportForm, OutlineForm
from games.dictionaries.changes import EditRefused
from games.dictionaries.reading import Choices, Outline, WordFileError
from games.dictionaries.reading.cells import cell_at
from games.dictionaries.report import plural
from games.models.dictionaries import Dictionary, Upload

EXPORTING = ("games.view_word",)
IMPORTING = ("games.add_word", "games.change_word")
_EXPORTS = {"xlsx": ".xlsx", "csv": ".csv", "words": "-words.txt", "answers": "-answers.txt"}
_CHECK_AGAIN = (
    "Nothing is imported yet, because you changed the alphabet or how the file is read. "
    "Check this new preview first."
)


def links(request: HttpRequest, dictionary: Dictionary) -> list[tuple[str, str]]:
    """The address and label of each of these pages that the user may open."""
    pages = {"import": IMPORTING, "export": EXPORTING, "alphabet": alphabets.CHANGING}
    return [
        (reverse(f"admin:games_dictionary_{name}", args=[dictionary.pk]), name.capitalize())
        for name, permissions in pages.items()
        if request.user.has_perms(permissions)
    ]


def to_upload_form(dictionary: Dictionary, *, mode: str) -> HttpResponse:
    return redirect(
        reverse("admin:games_dictionary_import", args=[dictionary.pk], query={"mode": mode})
    )


@require_safe
def export(request: HttpRequest, dictionary_id: int) -> HttpResponseBase:
    require(request, *EXPORTING)
    dictionary = get_object_or_404(Dictionary, pk=dictionary_id)
    if ending := _EXPORTS.get(kind := request.GET.get("as", "")):
        try:
            job = partial(exports.save, dictionary.pk, kind)
            return _download(request, job, dictionary.language + ending)
        except EditRefused as refusal:
            messages.error(request, str(refusal))
    return dictionary_page(request, "export", dictionary, f"Export {dictionary}")


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, dictionary_id: int) -> HttpResponse:
    require(request, *IMPORTING)
    dictionary = get_object_or_404(Dictionary, pk=dictionary_id)
    if request.method != "POST":
        form = ImportForm(initial=request.GET.dict())
    elif (form := ImportForm(request.POST, request.FILES)).is_valid():
        file, mode = form.cleaned_data["file"], form.cleaned_data["mode"]
        try:
            with NamedTemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                copy.flush()
                upload_id = in_pool(
                    request,
                    uploads.keep,
                    dictionary_id=dictionary.pk,
                    name=file.name,
                    path=Path(copy.name),
                    mode=mode,
                    by=editor(request),
                )
        except WordFileError as error:
            form.add_error("file", f"{error} Nothing was changed.")
        else:
            return redirect("admin:games_dictionary_preview", upload_id)
    return dictionary_page(request, "import", dictionary, f"Import into {dictionary}", form=form)


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    require(request, *IMPORTING)
    try:
        kept = uploads.find(upload_id=upload_id, by=editor(request))
        return _decide(request, kept) if request.method == "POST" else _preview(request, kept)
    except (uploads.Gone, WordFileError) as refusal:
        return _start_again(request, refusal)


@require_safe
def skipped(request: HttpRequest, upload_id: UUID) -> HttpResponseBase:
    require(request, *IMPORTING)
    try:
        choices = _choices(request.GET)
        job = partial(uploads.save_skipped, upload_id, by=editor(request), choices=choices)
        return _download(request, job, "skipped.csv")
    except (uploads.Gone, WordFileError) as refusal:
        return _start_again(request, refusal)


def _choices(query: Mapping[str, Any]) -> Choices:
    """From the query string. The preview's form posts to the same address, so they last."""
    return Choices(*(query.get(name, "") for name in Choices._fields))


def _preview(
    request: HttpRequest, kept: Upload, refused: AlphabetForm | None = None
) -> HttpResponse:
    shown = {name: request.GET.get(name, "") for name in ("reason", "page")}
    bring_back = "bring_back" in request.GET
    try:
        report = in_pool(
            request,
            uploads.preview,
            kept.pk,
            by=editor(request),
            choices=_choices(request.GET),
            bring_back=bring_back,
            **shown,
        )
    except WordFileError as refusal:
        if not refusal.outline:
            raise
        return _preview_page(request, kept, refusal.outline, question=str(refusal))
    pages = Paginator(range(report.skipped_count), uploads.SKIPPED_PAGE)
    context = {
        "report": report,
        "reason": shown["reason"],
        "page": pages.get_page(shown["page"]),
        "bring_back": bring_back,
    }
    if counts := report.letter_counts:
        form = refused or AlphabetForm(counts.alphabet, language=kept.dictionary.language)
        context |= {"alphabet_form": form, "letter_counts": counts}
    return _preview_page(request, kept, report.outline, **context)


def _preview_page(
    request: HttpRequest, kept: Upload, outline: Outline, **context: Any
) -> HttpResponse:
    context |= {
        "upload": kept,
        "switch_on": "switch_on" in (request.POST or request.GET),
        "outline": outline,
        "columns": [(column + 1, plural(outline.use_of(column))) for column in outline.names],
        "rows": [
            (line, [(cell_at(cells, column), outline.use_of(column)) for column in outline.names])
            for line, cells in outline.rows
        ],
        "form": OutlineForm(outline),
    }
    return dictionary_page(
        request, "preview", kept.dictionary, f"Preview of {kept.name}", **context
    )


def _decide(request: HttpRequest, kept: Upload) -> HttpResponse:
    if "cancel" in request.POST:
        uploads.discard(kept)
        messages.info(request, "The import was cancelled. Nothing was changed.")
        return redirect("admin:games_dictionary_import", kept.dictionary_id)
    sent = request.POST
    if AlphabetForm.is_in(sent) and (form := _adjusted(request, kept)).errors:
        return _preview(request, kept, form)
    changed = [name for name in sent if sent[name] != sent.get(f"initial-{name}", sent[name])]
    query = _next_query(request, changed)
    again = redirect(reverse("admin:games_dictionary_preview", args=[kept.pk], query=query))
    if "previewed" not in sent:
        return again
    if switch_on := "switch_on" in sent:
        require(request, "games.change_dictionary")
    try:
        summary = in_pool(
            request,
            uploads.confirm,
            kept.pk,
            by=editor(request),
            choices=_choices(query),
            bring_back="bring_back" in query,
            previewed=sent["previewed"],
            switch_on=switch_on,
        )
    except uploads.Gone:
        raise
    except (EditRefused, WordFileError) as refusal:
        messages.warning(request, _CHECK_AGAIN if changed else str(refusal))
        return again
    messages.success(request, f"Imported {kept.name} into {kept.dictionary}: {summary}.")
    if switch_on:
        messages.success(request, f"Switched on: {kept.dictionary}.")
    return _to_dictionaries(request)


def _next_query(request: HttpRequest, changed: list[str]) -> dict[str, str]:
    """All that the editor has chosen so far. The file goes on deciding the rest."""
    chosen = {"sheet", *changed, *request.GET}
    query = {name: request.POST.get(name, "") for name in Choices._fields if name in chosen}
    if request.POST.get("bring_back", "bring_back" in request.GET):
        query["bring_back"] = "on"
    if "switch_on" in request.POST:
        query["switch_on"] = "on"
    return query


def _adjusted(request: HttpRequest, kept: Upload) -> AlphabetForm:
    """Save the editor's changes to the proposed alphabet, unless the form has errors."""
    dictionary = kept.dictionary
    form = AlphabetForm(dictionary.alphabet, request.POST, language=dictionary.language)
    if form.is_valid() and form.has_changed():
        try:
            job = partial(uploads.adjust, alphabet=form.alphabet, choices=_choices(request.GET))
            in_pool(request, job, kept.pk, by=editor(request))
        except WordFileError as refusal:
            form.add_error("letters", str(refusal))
    return form


def _start_again(request: HttpRequest, refusal: Exception) -> HttpResponse:
    messages.warning(request, str(refusal))
    return _to_dictionaries(request)


def _to_dictionaries(request: HttpRequest) -> HttpResponse:
    may_see = admin.site.get_model_admin(Dictionary).has_view_permission(request)
    return redirect("admin:games_dictionary_changelist" if may_see else "admin:index")


def _download(request: HttpRequest, write: Callable[[Path], None], name: str) -> FileResponse:
    with NamedTemporaryFile() as file:
        in_pool(request, write, Path(file.name))
        response = FileResponse(Path(file.name).open("rb"), as_attachment=True, filename=name)  # noqa: SIM115
    if not name.endswith(".xlsx"):
        response["Content-Type"] += "; charset=utf-8"
    return response
