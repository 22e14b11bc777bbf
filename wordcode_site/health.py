from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.models import Dictionary
from wordcode_site.errors import discard_dead_connections


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Dictionary.objects.exists()
    except Error:
        discard_dead_connections()
        return HttpResponse("database unreachable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
