"""What makes the site installable, and lets it open with no connection."""

import json

import rjsmin
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from games import preferences
from games.pages import release

_OFFLINE_FILES = [
    "css/site.css",
    "img/icon.svg",
    "js/offline/storage.js",
    "js/request.js",
    "js/site.js",
]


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
    context = {
        "release": release.name(),
        "debug": settings.DEBUG,
        "page": json.dumps(" ".join(page.split()), ensure_ascii=False),
        "files": json.dumps([static(name) for name in _OFFLINE_FILES]),
    }
    script = rjsmin.jsmin(render_to_string("service-worker.js", context))
    return HttpResponse(script, content_type="text/javascript")
