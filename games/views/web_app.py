"""What makes the site installable, and lets it open with no connection."""

import json

import rjsmin
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from games import preferences
from games.display import release

_OFFLINE_FILES = ["css/site.css", "css/tiles.css", "img/icon.svg", "js/site.js"]
_JOINED_TO_SITE = ["js/cache.js", "js/outbox.js", "js/server.js"]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "name": "Word Code",
        "short_name": "Word Code",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f2e8",
        "theme_color": "#222b3d",
        "icons": icons,
    }
    headers = {"Cache-Control": "max-age=3600"}
    return JsonResponse(content, content_type="application/manifest+json", headers=headers)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """The offline page rides inside the script, so a new release, language or theme replaces it.

    It is drawn without the request: nothing of a player or a game can be in it.
    """
    page = render_to_string("pages/offline.html", {"preferences": preferences.of(request)})
    # Collecting gives a file a new name, and joins its imports to it.
    is_collected = not static("js/site.js").endswith("/site.js")
    files = _OFFLINE_FILES if is_collected else _OFFLINE_FILES + _JOINED_TO_SITE
    context = {
        "release": release.name(),
        "debug": settings.DEBUG,
        "page": json.dumps(" ".join(page.split())),
        "files": json.dumps([static(name) for name in files]),
    }
    script = rjsmin.jsmin(render_to_string("service-worker.js", context))
    return HttpResponse(script, content_type="text/javascript")
