from typing import Any

from django.http import HttpRequest

from games import preferences, sharing


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "preferences": preferences.of(request),
        "origin": sharing.origin(request),
    }
