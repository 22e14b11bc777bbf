"""Readers for environment variables. Each refuses a bad value with its name and the fix."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from email.utils import formataddr, parseaddr
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def refuse(name: str, problem: str) -> NoReturn:
    # The value is never repeated: several of these variables hold a password.
    raise ImproperlyConfigured(f"{name} {problem}")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    value = text(name, "false").lower()
    if value not in {"true", "1", "yes", "on", "false", "0", "no", "off"}:
        refuse(name, "must be true or false.")
    return value in {"true", "1", "yes", "on"}


def number(name: str, default: int, *, least: int, most: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and least <= int(value) <= most):
        refuse(name, f"must be a whole number from {least} to {most}, such as {default}.")
    return int(value)


def host_names(name: str) -> list[str]:
    hosts = text(name).replace(",", " ").split()
    if any("/" in host or (":" in host and not host.endswith("]")) for host in hosts):
        refuse(name, "must list host names without scheme or port, such as a.example,b.example.")
    return hosts


def origin(name: str) -> str:
    value = text(name).rstrip("/").lower()
    if not value:
        return ""
    with suppress(ValueError):
        url = urlsplit(value)
        is_bare = value == f"{url.scheme}://{url.netloc}" and not url.username and url.port != 0
        if url.scheme in {"http", "https"} and url.hostname and is_bare:
            return value
    refuse(name, "must be the site's address with no path, such as https://words.example.org.")


def database(name: str) -> dict[str, Any]:
    value = text(name)
    if not value:
        return {}
    if value.partition("://")[0] in {"postgres", "postgresql", "sqlite"}:
        with suppress(ValueError):
            config: dict[str, Any] = environ.Env.db_url_config(value)
            if config.get("NAME") not in {"", ":memory:", None}:
                # A socket's folder is written %2Fvar%2Frun, which the library leaves as it is.
                return config | {"HOST": unquote(config.get("HOST") or "")}
    refuse(name, "must look like postgres://user:password@host:5432/name, or be unset for SQLite.")


def mail(name: str) -> dict[str, Any]:
    value = text(name)
    if not value:
        return {}
    if value.partition("://")[0] in {"smtp", "smtps", "smtp+tls", "smtp+ssl"}:
        with suppress(ValueError):
            config: dict[str, Any] = environ.Env.email_url_config(value)
            if config["EMAIL_HOST"]:
                usual_port = {"smtp": 25, "smtp+ssl": 465}.get(value.partition("://")[0], 587)
                return config | {"EMAIL_PORT": config["EMAIL_PORT"] or usual_port}
    refuse(name, "must look like smtp+tls://user:password@host:587, or be unset to print mail.")


def sender(name: str, default: str) -> str:
    """A From header. A bare address gets the product's name."""
    value = text(name, default)
    label, address = parseaddr(value)
    if not re.fullmatch(r"[!-?A-~]+@[^@\s]+", address) or len(value.splitlines()) > 1:
        refuse(name, "must be an address, such as Word Code <play@words.example.org>.")
    return formataddr((label or "Word Code", address))


def oauth_app(prefix: str) -> dict[str, str]:
    """A sign-in provider's keys, or nothing if neither is set."""
    names = {"client_id": f"{prefix}_CLIENT_ID", "secret": f"{prefix}_CLIENT_SECRET"}
    app = {key: text(name) for key, name in names.items() if text(name)}
    if len(app) == 1:
        refuse(" and ".join(names.values()), "must both be set, or neither.")
    return app


def writable_folder(name: str, default: Path) -> Path:
    folder = Path(text(name) or default).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        refuse(name, f"must name a folder that can be written to. {folder}: {error.strerror}.")
    if not os.access(folder, os.W_OK):
        refuse(name, f"must name a folder that can be written to. {folder} is read-only.")
    return folder


def stored_key(path: Path) -> str:
    """Read the key, making it first if need be. Of two processes that race, one key wins."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
