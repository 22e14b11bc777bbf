from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join

from games.dictionaries import changes, history, shipped
from games.dictionaries.admin import alphabets, files
from games.dictionaries.admin.base import EditingAdmin, editor, in_pool
from games.dictionaries.admin.forms import DictionaryForm
from games.models import Dictionary, Role
from games.models.dictionaries import Mark

HISTORY_PAGE = 100
_UPGRADES = "wordcode.upgrades"
_COUNTS = {f"count_{role.name.lower()}": {"role": role.value} for role in Role}
_COUNTS["count_everyday"] = {"role": Role.ANSWER.value, "mark": Mark.EVERYDAY.value}


def _count_column(name: str, heading: str) -> Any:
    @admin.display(description=heading, ordering=name)
    def word_count(dictionary: Dictionary) -> str:
        wanted = {"dictionary__id": dictionary.pk, **_COUNTS[name]}
        query = {f"{field}__exact": value for field, value in wanted.items()}
        address = reverse("admin:games_word_changelist", query=query)
        return format_html('<a href="{}">{}</a>', address, f"{getattr(dictionary, name):,}")

    return word_count


def _set_upgrades(dictionary_id: int, upgrades: str, *, by: int) -> None:
    dictionary = Dictionary.objects.get(pk=dictionary_id)
    changes.change_settings(dictionary=dictionary, settings={"upgrades": upgrades}, by=by)


class DictionaryAdmin(EditingAdmin):
    form = DictionaryForm
    actions = ["switch_on", "switch_off"]
    list_display = [
        "name",
        "language",
        "is_active",
        _count_column("count_answer", "answers"),
        _count_column("count_everyday", "everyday"),
        _count_column("count_guess", "guess only"),
        _count_column("count_never_suggested", "never suggested"),
        _count_column("count_removed", "removed"),
        "letter_count",
    ]
    ordering = ["name"]
    readonly_fields = ["letters"]

    @admin.display(description="alphabet")
    def letters(self, dictionary: Dictionary) -> str:
        alphabet = dictionary.alphabet
        return format_html("<bdi>{}</bdi>", " ".join(alphabet.upper(alphabet.letters)))

    @admin.display(description="letters")
    def letter_count(self, dictionary: Dictionary) -> int:
        return len(dictionary.alphabet.letters)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Dictionary]:
        dictionaries: QuerySet[Dictionary] = super().get_queryset(request)
        is_list = request.path == reverse("admin:games_dictionary_changelist")
        counts = {
            name: Count("words", filter=Q(**{f"words__{field}": to for field, to in kind.items()}))
            for name, kind in _COUNTS.items()
        }
        return dictionaries.annotate(**counts) if is_list else dictionaries

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description="pages")
        def file_links(dictionary: Dictionary) -> str:
            links = files.links(request, dictionary)
            return format_html_join(" · ", '<a href="{}">{}</a>', links)

        return [*self.list_display, file_links]

    def get_fields(self, request: HttpRequest, obj: Dictionary | None = None) -> list[Any]:
        fields = ["name", "language"]
        if obj:
            fields.append("letters")
        if obj and shipped.find(obj.language):
            fields.append("upgrades")
        return [*fields, "meaning_url", "is_active"] if obj else fields

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A new Upgrades setting applies a whole list, so it waits for the form's transaction."""
        response = super().changeform_view(request, *args, **kwargs)
        if upgrades := request.META.get(_UPGRADES):
            in_pool(request, _set_upgrades, *upgrades, by=editor(request))
        return response

    def save_model(self, request: HttpRequest, obj: Dictionary, form: Any, change: bool) -> None:
        if change:
            settings = form.changes()
            if "upgrades" in settings:
                request.META[_UPGRADES] = (obj.pk, settings.pop("upgrades"))
            changes.change_settings(dictionary=obj, settings=settings, by=editor(request))
        else:
            obj.pk = changes.create_dictionary(**form.cleaned_data, by=editor(request)).pk

    def response_post_save_add(self, request: HttpRequest, obj: Dictionary) -> Any:
        if request.user.has_perms(files.IMPORTING):
            return files.to_upload_form(obj, mode="add-answers")
        return super().response_post_save_add(request, obj)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if dictionary := context["original"]:
            context["file_links"] = files.links(request, dictionary)
        return super().render_change_form(request, context, *args, **kwargs)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        dictionary = self.get_object(request, object_id)
        lines = Paginator(history.of(dictionary) if dictionary else [], HISTORY_PAGE)
        page = lines.get_page(request.GET.get("page"))
        return super().history_view(request, object_id, {"page": page})

    def get_urls(self) -> list[URLPattern]:
        routes: dict[str, tuple[str, Callable[..., HttpResponseBase]]] = {
            "alphabet": ("<int:dictionary_id>/alphabet/", alphabets.edit),
            "export": ("<int:dictionary_id>/export/", files.export),
            "import": ("<int:dictionary_id>/import/", files.upload),
            "preview": ("imports/<uuid:upload_id>/", files.preview),
            "skipped": ("imports/<uuid:upload_id>/skipped.csv", files.skipped),
        }
        ours = [
            path(route, self.admin_site.admin_view(view), name=f"games_dictionary_{name}")
            for name, (route, view) in routes.items()
        ]
        return ours + super().get_urls()

    @admin.action(description="Switch on", permissions=["change"])
    def switch_on(self, request: HttpRequest, chosen: QuerySet[Dictionary]) -> None:
        self._switch(request, chosen, on=True)

    @admin.action(description="Switch off", permissions=["change"])
    def switch_off(self, request: HttpRequest, chosen: QuerySet[Dictionary]) -> None:
        self._switch(request, chosen, on=False)

    def _switch(self, request: HttpRequest, chosen: QuerySet[Dictionary], *, on: bool) -> None:
        dictionaries = list(chosen.order_by("pk"))
        try:
            changes.switch(dictionaries=dictionaries, on=on, by=editor(request))
        except changes.EditRefused as refusal:
            messages.error(request, f"{refusal} Nothing was changed.")
        else:
            names = ", ".join(map(str, dictionaries))
            messages.success(request, f"Switched {'on' if on else 'off'}: {names}.")
