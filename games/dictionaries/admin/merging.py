"""A form that does not undo what somebody else changed while it was open."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.http import QueryDict

if TYPE_CHECKING:
    ModelForm = forms.ModelForm[Any]
else:
    ModelForm = forms.ModelForm


class MergingForm(ModelForm):
    """The page carries the values that it was opened with. A field left at that value takes the
    stored one, and a field that both people changed is refused once, with the stored value."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._clashes: list[forms.BoundField] = []
        was_shown = any(name.startswith("initial-") for name in self.data)
        for field in self.fields.values():
            field.show_hidden_initial = bool(self.instance.pk) and (was_shown or not self.is_bound)
        if self.instance.pk and was_shown and isinstance(self.data, QueryDict):
            self.data = data = self.data.copy()
            for bound in self:
                self._merge(bound, data)

    def _merge(self, bound: forms.BoundField, data: QueryDict) -> None:
        field = bound.field
        shown = field.hidden_widget().value_from_datadict(data, self.files, bound.html_initial_name)
        if not field.has_changed(bound.initial, shown):
            return
        stored = field.prepare_value(bound.initial)
        values = [str(value) for value in (stored if isinstance(stored, list) else [stored])]
        data.setlist(bound.html_initial_name, values)
        if not field.has_changed(shown, bound.data):
            data.setlist(bound.html_name, values)
        elif field.has_changed(bound.initial, bound.data):
            self._clashes.append(bound)

    def clean(self) -> None:
        super().clean()
        for bound in self._clashes:
            self.add_error(
                bound.name,
                f"Somebody changed this to “{self._stored(bound)}” after you opened the page. "
                "Save again to replace that with yours.",
            )

    def _stored(self, bound: forms.BoundField) -> str:
        if isinstance(bound.initial, list):
            return ", ".join(map(str, bound.initial))
        labels = dict(getattr(bound.field, "choices", []))
        return str(labels.get(bound.initial, bound.initial))

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
