"""Django's database sessions, read with one plain statement since every request reads one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from games.models import sql

_SELECT = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        key = self.session_key or ""
        if key.isalnum() and (found := sql.fetch(_SELECT, [key, now])):
            return self.decode(found[0][0])
        self._session_key = None
        return {}
