from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.timesince import timesince

from wordcode_site.operating.status import counting

register = template.Library()
register.simple_tag(counting.players, name="count_players")


@register.filter
def ago(when: datetime) -> str:
    is_recent = timezone.now() - when < timedelta(minutes=1)
    return "just now" if is_recent else f"{timesince(when, depth=1)} ago"
