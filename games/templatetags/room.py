from django import template
from django.utils.html import format_html

from games.groups import naming
from games.models import Group, Naming

register = template.Library()


@register.simple_tag
def people_waiting(group: Group) -> int:
    return group.arrivals.waiting().count()


@register.simple_tag
def namings(group: Group) -> list[tuple[str, str, bool]]:
    chosen = naming.of(group.pk)
    return [(each.value, str(each.label), each == chosen) for each in Naming]


@register.filter
def address(url: str) -> str:
    """As little as a pupil must type."""
    short = url.partition("://")[2].rstrip("/")
    return format_html('<b translate="no" dir="ltr">{}</b>', short)
