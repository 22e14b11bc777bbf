"""Apart from `mistakes`, so that the statistics page does not import NumPy."""

from django.utils.translation import gettext as _


def of(kind: str) -> str:
    return {
        "contradiction": _("A try that could not win"),
        "missed-fact": _("A fact was missed"),
        "idle": _("It could teach nothing"),
        "gamble": _("A needless gamble"),
    }[kind]
