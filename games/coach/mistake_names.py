"""What each kind of mistake is called."""

from django.utils.translation import gettext as _


def of(kind: str) -> str:
    return {
        "contradiction": _("A try that could not win"),
        "missed-fact": _("A fact was missed"),
        "idle": _("It could teach nothing"),
        "gamble": _("A needless gamble"),
    }[kind]
