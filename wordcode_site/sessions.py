"""Django's database sessions, made safe against odd and outdated cookies."""

from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY as USER_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from games import players


class SessionStore(db.SessionStore):
    def get_session_cookie_age(self) -> int:
        """A session with no player and no user holds only a sign-in that was begun."""
        lasting = players.SESSION_KEY in self or USER_KEY in self
        return super().get_session_cookie_age() if lasting else 3600

    def load(self) -> dict[str, Any]:
        if not (self.session_key or "").isalnum():  # Postgres fails on a cookie with a NUL.
            self._session_key = None
            return {}
        return super().load()


class Middleware(SessionMiddleware):
    """Only the request that ends a session deletes the cookie.

    A request that left before a sign-in names a session that is gone. By the time its reply
    arrives, the browser's cookie is the account's.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response
