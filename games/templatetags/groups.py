from uuid import UUID

from django import template
from django.utils.safestring import SafeString

from games import sharing
from games.engine.rules import Rules
from games.groups import boards, tables
from games.models.groups import score_of_a_loss

register = template.Library()

register.simple_tag(tables.hardest, name="hardest_words")


@register.simple_tag
def group_ending(game_id: UUID) -> boards.WordEnding | None:
    return boards.ending(game_id)


@register.filter
def qr_code(url: str) -> SafeString:
    return SafeString(sharing.qr_code(url))


@register.filter
def loss(rules: Rules) -> int:
    return score_of_a_loss(rules)
