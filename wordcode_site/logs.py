import logging
import re

_PRIVATE = re.compile(
    r"""(?mx)
    ( /[cg]/ | /password/reset/key/ | /confirm-email/ ) \S+  # Whoever holds such a link can use it.
    | ^( DETAIL: | CONTEXT: | LINE\ \d+: ) .*             # Postgres quotes the row or statement.
    """
)


class Formatter(logging.Formatter):
    """Keeps tokens and secret words out of messages and tracebacks."""

    def format(self, record: logging.LogRecord) -> str:
        return _PRIVATE.sub(r"\1\2[hidden]", super().format(record))
