import json

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html

from games import preferences
from games.engine.alphabets import Alphabet
from games.engine.rules import Counts
from games.play import markup, players
from games.play.board import Board, Line
from games.preferences import Palette, Theme

register = template.Library()
register.simple_tag(preferences.language, name="page_language")


@register.simple_tag
def icon(name: str) -> str:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"></use></svg>', sprite, name
    )


@register.simple_tag
def appearance_choices() -> dict[str, object]:
    return {"themes": Theme, "palettes": Palette}


@register.simple_tag
def language_choices(request: HttpRequest) -> dict[str, object]:
    current, every = players.dictionaries(request)
    return {"current": current, "every": every}


@register.simple_tag
def row(line: Line) -> str:
    return markup.picture(line)


@register.simple_tag
def board_rows(board: Board, lines: list[Line]) -> str:
    return markup.rows(board, lines)


@register.simple_tag
def board_keys(board: Board) -> str:
    return markup.keyboard(board, backspace_icon=icon("backspace"))


@register.simple_tag
def count_squares(counts: Counts) -> str:
    return markup.counts(counts)


@register.filter
def colour_name(colour: str) -> str:
    return markup.vocabulary()[colour]


@register.filter
def spoken_counts(counts: Counts) -> str:
    return markup.vocabulary()["counts"] % counts._asdict()


@register.filter
def names(listed: list[str]) -> str:
    """Proper names within a translated sentence, which a browser must not translate either."""
    return format_html('<span translate="no">{}</span>', ", ".join(listed))


@register.filter
def first_letters(alphabet: Alphabet) -> list[str]:
    return [alphabet.upper(letter) for letter in alphabet.letters[:3]]


@register.filter
def browser_tables(alphabet: Alphabet) -> str:
    return json.dumps(alphabet.for_browser(), ensure_ascii=False, separators=(",", ":"))
