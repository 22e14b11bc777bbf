from typing import Any

from django.conf import settings
from django.http import HttpRequest

from games import preferences


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "preferences": preferences.of(request),
        "origin": settings.SITE_URL or f"{request.scheme}://{request.get_host()}",
    }
