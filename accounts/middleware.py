from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token

from games import preferences

Handler = Callable[[HttpRequest], HttpResponse]


def forget_on_sign_out(get_response: Handler) -> Handler:
    """However a player leaves, the browser keeps no typed row, unsent note or choice of theirs."""

    def middleware(request: HttpRequest) -> HttpResponse:
        was_signed_in = request.user.is_authenticated
        response = get_response(request)
        if was_signed_in and not request.user.is_authenticated:
            # Ignored over plain http on a network, where account.js does the same job.
            response["Clear-Site-Data"] = '"storage"'
            for cookie in preferences.COOKIES.values():
                response.delete_cookie(cookie)
            # Forms left open in other tabs stop working, and signed-in.js leaves their pages.
            rotate_token(request)
        return response

    return middleware
