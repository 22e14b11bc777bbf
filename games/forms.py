"""What the forms of several features share."""

import re
from typing import Any

from django import forms
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import names
from games.refusals import Refusal

_EMAIL_ADDRESS = re.compile(r"\w@[\w-]+\.\w")


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The data of a form that no person fills in by hand, so any error is a malformed request."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise malformed(name, str(errors[0]))
    return form.cleaned_data


def malformed(name: str, problem: str) -> Refusal:
    message = _("The field “%(name)s” is wrong. %(problem)s")
    return Refusal(message % {"name": name, "problem": problem})


class NicknameForm(forms.Form):
    nickname = forms.CharField(
        label=gettext_lazy("Your nickname"),
        help_text=gettext_lazy("Optional. Everyone who finishes this challenge will see it."),
        max_length=40,
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )

    def clean_nickname(self) -> str:
        nickname = visible_name(self.cleaned_data["nickname"])
        if _EMAIL_ADDRESS.search(nickname):
            raise forms.ValidationError(_("Others will see this, so do not use an email address."))
        return nickname


def visible_name(typed: str) -> str:
    name = names.visible(typed)
    if typed and not name:
        raise forms.ValidationError(_("Use at least one letter, digit or symbol that can be seen."))
    return name


def is_local(url: str) -> bool:
    """Whether a `next` address is a path on this site."""
    return url.startswith("/") and url_has_allowed_host_and_scheme(url, None)
