"""What Django's forms say to players, listed so that `scripts/translate` extracts it.

Django's own catalogues have gaps and mostly use formal address. Ours take priority over them.
Nothing imports this module to run the site. Each string must match Django's exactly.
"""

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext_lazy

ERRORS = (
    _("This field is required."),
    _("Enter a valid email address."),
    _("Enter a valid UUID."),
    _("Null characters are not allowed."),
    _("Select a valid choice. %(value)s is not one of the available choices."),
    _("Select a valid choice. That choice is not one of the available choices."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    _("This password is too common."),
    # Translators: the name is always that of the "email address".
    _("The password is too similar to the %(verbose_name)s."),
)
