"""What a page tells the browser, so that nothing kept for one person is shown to the next."""

from django import template
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from games import players
from games.display import release

register = template.Library()
register.simple_tag(release.name, name="release")


@register.filter
def owner(request: HttpRequest | str | None) -> str:
    """A tag that begins with `u` for a user and `g` for a guest. Blank for anyone else."""
    if not isinstance(request, HttpRequest):  # Error pages and the offline page get none.
        return ""
    kind, key = ("u", request.user.pk) if request.user.pk else ("g", players.find(request))
    return kind + salted_hmac("owner", f"{kind}{key}").hexdigest()[:10] if key else ""
