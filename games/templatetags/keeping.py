"""What a page tells the browser, so that nothing kept for one person is shown to the next."""

from django import template
from django.http import HttpRequest

from games.pages import release
from games.play import players

register = template.Library()
register.simple_tag(release.name, name="release")


@register.filter
def owner(request: HttpRequest | str | None) -> str:
    """Error pages and the offline page have no request, and belong to nobody."""
    return players.tag(request) if isinstance(request, HttpRequest) else ""
