from django.db import Error
from django.http import HttpRequest, HttpResponse

from games.models import Dictionary
from wordcode_site.errors import discard_dead_connections
from wordcode_site.middleware import Handler


def middleware(get_response: Handler) -> Handler:
    """Not a route: a load balancer asks by IP address, which the check of the host would refuse."""

    def answer(request: HttpRequest) -> HttpResponse:
        return _check() if request.path == "/healthz" else get_response(request)

    return answer


def _check() -> HttpResponse:
    try:
        Dictionary.objects.exists()
    except Error:
        discard_dead_connections()
        return HttpResponse("database unreachable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
