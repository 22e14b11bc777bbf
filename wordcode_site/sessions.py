"""Django's database sessions, made safe against odd and outdated cookies, and a changed key."""

from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY as USER_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.signing import Signer
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.models import sql
from games.play import players
from wordcode_site.operating import access


class _Unchecked(Signer):
    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


class SessionStore(db.SessionStore):
    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        """The signature is not checked, so that a guest's games outlast a change of SECRET_KEY.

        The data never leaves our database. An account's session holds a hash of the key, and ends.
        """
        return dict(_Unchecked().unsign_object(str(session_data)))

    def get_session_cookie_age(self) -> int:
        """A session with no player, user or admission holds only a sign-in that was begun."""
        lasting = players.SESSION_KEY in self or USER_KEY in self or access.SESSION_KEY in self
        return super().get_session_cookie_age() if lasting else 3600

    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        # Postgres would fail on a cookie with a NUL.
        if key.isalnum() and (data := sql.session_data(key, now=timezone.now())):
            return self.decode(data)
        self._session_key = None
        return {}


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
