"""What each kind of reasoning is called, and where it is taught."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.topics import Reasoning


def of(reasoning: str) -> str:
    """It is its lesson's title too."""
    return {
        Reasoning.COUNTING: _("Counting what is accounted for"),
        Reasoning.REPEATS: _("Repeated letters"),
        Reasoning.COMPARING: _("Comparing two rows"),
        # Translators: a kind of reasoning, from knowing that just one of two letters is in.
        Reasoning.EITHER_OR: _("One or the other"),
        Reasoning.ADDING_UP: _("Adding up to five"),
        # Translators: a kind of reasoning: suppose something, and find that it cannot be so.
        Reasoning.SUPPOSING: _("Supposing the opposite"),
    }[Reasoning(reasoning)]


def lesson_url(reasoning: str) -> str:
    return reverse("lesson", args=[reasoning])
