from django import template
from django.utils.safestring import SafeString

from games import sharing
from games.engine.rules import Rules
from games.groups import tables
from games.models.groups import score_of_a_loss

register = template.Library()

register.simple_tag(tables.hardest, name="hardest_words")


@register.filter
def qr_code(url: str) -> SafeString:
    return SafeString(sharing.qr_code(url))


@register.filter
def loss(rules: Rules) -> int:
    return score_of_a_loss(rules)
