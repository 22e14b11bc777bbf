"""Readers for environment variables. Each refuses a bad value with its name and the fix."""

import fcntl
import os
import re
import secrets
import tempfile
from contextlib import suppress
from email.utils import formataddr, parseaddr
from pathlib import Path
from typing import IO, Any, NoReturn
from urllib.parse import unquote, urlsplit

import environ
import idna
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


def choice(name: str, *choices: str) -> str:
    """Blank if it is unset."""
    value = text(name).lower()
    if value and value not in choices:
        refuse(name, f"must be {' or '.join(choices)}.")
    return value


def number(name: str, default: int, *, least: int, most: int) -> int:
    value = text(name, str(default))
    if not (re.fullmatch("[0-9]{1,20}", value) and least <= int(value) <= most):
        refuse(name, f"must be a whole number from {least} to {most}, such as {default}.")
    return int(value)


def _ascii(host: str) -> str:
    """A host name as browsers send it: wörter.example is xn--wrter-jua.example.

    Raises ValueError. Python's own codec follows older rules, which turn ß into another name.
    """
    if host.isascii():
        return host
    dot = "." if host.startswith(".") else ""
    return dot + idna.encode(host.removeprefix("."), uts46=True).decode()


def host_names(name: str) -> list[str]:
    hosts = text(name).replace(",", " ").split()
    if not any("/" in host or (":" in host and not host.endswith("]")) for host in hosts):
        with suppress(ValueError):
            return [_ascii(host) for host in hosts]
    refuse(name, "must list host names without scheme or port, such as a.example,b.example.")


def origin(name: str) -> str:
    value = text(name).rstrip("/")
    if not value:
        return ""
    parts = re.fullmatch(r"(?i)(https?://)(\[[0-9a-f:.]+]|[^\s/?#@:[\]]+)(:[0-9]+)?", value)
    with suppress(ValueError):
        if parts and urlsplit(value).port != 0:
            return f"{parts[1]}{_ascii(parts[2])}{parts[3] or ''}".lower()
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
                config["EMAIL_PORT"] = config["EMAIL_PORT"] or usual_port
                # Port 465 speaks TLS from the first byte. The library would wait for a greeting.
                if config["EMAIL_PORT"] == 465 or config.get("EMAIL_USE_SSL"):
                    config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
                return config
    refuse(name, "must look like smtp+tls://user:password@host:587, or be unset to print mail.")


def sender(name: str, default: str) -> str:
    """A From header. A bare address gets the product's name."""
    value = text(name, default)
    label, address = parseaddr(value)
    if re.fullmatch(r"[!-?A-~]+@[^@\s]+", address) and len(value.splitlines()) == 1:
        mailbox, _, domain = address.partition("@")
        with suppress(ValueError):
            return formataddr((label or "Word Code", f"{mailbox}@{_ascii(domain)}"))
    refuse(name, "must be an address, such as Word Code <play@words.example.org>.")


def oauth_app(prefix: str) -> dict[str, str]:
    """A sign-in provider's keys, or nothing if neither is set."""
    names = {"client_id": f"{prefix}_CLIENT_ID", "secret": f"{prefix}_CLIENT_SECRET"}
    app = {key: text(name) for key, name in names.items() if text(name)}
    if len(app) == 1:
        refuse(" and ".join(names.values()), "must both be set, or neither.")
    return app


def path(name: str, default: Path) -> Path:
    value = Path(text(name) or default)
    try:
        return value.expanduser().absolute()
    except RuntimeError:
        refuse(name, f"must name a folder by its full path: there is no home at {value.parts[0]}.")


def writable_folder(name: str, default: Path) -> Path:
    folder = path(name, default)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        refuse(name, f"must name a folder that can be written to. {folder}: {error.strerror}.")
    if not os.access(folder, os.W_OK | os.X_OK):
        refuse(name, f"must name a folder that can be written to. {folder} is read-only.")
    return folder


def stored_key(file: Path, *, in_use: bool) -> str:
    """Read the key, making it first if need be. Of two processes that race, one key wins.

    A damaged one is replaced only if nothing is `in_use` that it may have signed.
    """
    try:
        if not file.exists():
            _make_key(file)
        key = _key_in(file.read_bytes()) or ("" if in_use else _replace_key(file))
    except OSError as error:
        refuse("SECRET_KEY", f"is not set, and {file} cannot be read or made: {error.strerror}.")
    if not key:
        refuse(
            "SECRET_KEY",
            f"is not set, and {file} is empty or damaged. Restore it from a backup, or delete it "
            "to get a new key: then every account is signed out.",
        )
    return key


def _key_in(content: bytes) -> str:
    try:
        return "" if b"\0" in content else content.decode().strip()
    except UnicodeError:
        return ""


def _make_key(file: Path) -> None:
    with tempfile.NamedTemporaryFile(dir=file.parent) as draft:
        _write_key(draft)
        with suppress(FileExistsError):
            os.link(draft.name, file)


def _replace_key(file: Path) -> str:
    with file.open("r+b") as opened:
        fcntl.flock(opened, fcntl.LOCK_EX)
        if key := _key_in(opened.read()):
            return key
        os.fchmod(opened.fileno(), 0o600)
        opened.seek(0)
        opened.truncate()
        return _write_key(opened)


def _write_key(file: IO[bytes]) -> str:
    key = secrets.token_urlsafe(50)
    file.write(key.encode())
    file.flush()
    os.fsync(file.fileno())
    return key
