from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import Palette, Theme
from games.board import Line
from games.engine.rules import Counts

register = template.Library()


@register.simple_tag
def icon(name: str) -> str:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"></use></svg>', sprite, name
    )


@register.simple_tag
def appearance_choices() -> dict[str, object]:
    return {"themes": Theme, "palettes": Palette}


@register.filter
def colour_name(colour: str) -> str:
    if not colour:
        return _("no note")
    return {"green": _("green"), "yellow": _("yellow"), "grey": _("grey")}[colour]


@register.filter
def spoken_counts(counts: Counts) -> str:
    return _("%(green)d green, %(yellow)d yellow, %(grey)d grey") % counts._asdict()


@register.filter
def spoken(line: Line) -> str:
    """A played row and its clue, as a screen reader should say it."""
    if line.counts:
        clue = spoken_counts(line.counts)
    else:
        clue = ", ".join(f"{tile.letter.upper()} {colour_name(tile.colour)}" for tile in line.tiles)
    return f"{line.word.upper()}: {clue}"


@register.filter
def capitals(spelling: str) -> str:
    """Upper case that keeps a true spelling true: ß would otherwise become SS."""
    return spelling.replace("ß", "ẞ").upper()
