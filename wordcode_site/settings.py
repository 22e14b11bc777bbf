"""Every setting, from the environment. docs/operating.md lists the variables."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from wordcode_site import environment as env

# Folders. In a wheel the templates, static files, words and translations ride in this package.

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "templates").is_dir()
ASSETS_DIR = _PACKAGE if _INSTALLED else _PACKAGE.parent
_USER_DATA = Path(env.text("XDG_DATA_HOME", "~/.local/share")) / "wordcode"
DATA_DIR = env.writable_folder(
    "WORDCODE_DATA_DIR", _USER_DATA if _INSTALLED else ASSETS_DIR / "data"
)
WORDS_DIR = ASSETS_DIR / "fixtures" / "words"

# Serving

DEBUG = env.flag("DEBUG")
HOST = env.text("HOST", "127.0.0.1")
PORT = env.number("PORT", 8000, least=0, most=65535)
WORKERS = env.number("WORDCODE_WORKERS", 2, least=1, most=256)
THREADS = env.number("WORDCODE_THREADS", 4, least=2, most=64)
SITE_URL = env.origin("SITE_URL")
PRODUCTION = SITE_URL.startswith("https://")
TRUSTED_PROXY_COUNT = env.number("TRUSTED_PROXY_COUNT", 0, least=0, most=9)
RATE_LIMIT_FACTOR = env.number("WORDCODE_RATE_LIMIT_FACTOR", 1, least=1, most=1_000_000)

_NAMED_HOSTS = env.host_names("ALLOWED_HOSTS")
if SITE_URL:
    _NAMED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
# Opened to a home network, the server cannot know by which address a phone will call it.
_ANY_HOST = HOST not in {"127.0.0.1", "localhost", "::1"} and not _NAMED_HOSTS
ALLOWED_HOSTS = ["*"] if _ANY_HOST else [*_NAMED_HOSTS, "localhost", "127.0.0.1", "[::1]"]

ROOT_URLCONF = "wordcode_site.urls"
WSGI_APPLICATION = "wordcode_site.wsgi.application"

INSTALLED_APPS = [
    "wordcode_site",
    "accounts",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "wordcode_site.middleware.protective_headers",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.preferences.middleware",
    "wordcode_site.middleware.size_limit",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "wordcode_site.errors.RefusalMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "wordcode_site.context.site",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = Path(env.text("WORDCODE_STATIC_DIR") or DATA_DIR / "static")
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "wordcode_site.static_files.Storage"},
}

# Database

_DATABASE: dict[str, Any] = env.database("DATABASE_URL") or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "wordcode.sqlite3",
}
_POSTGRES = _DATABASE["ENGINE"] == "django.db.backends.postgresql"
if _POSTGRES:
    _OPTIONS: dict[str, Any] = {
        "connect_timeout": 5,
        "pool": {"min_size": 1, "max_size": THREADS, "timeout": 3, "reconnect_timeout": 5},
    }
else:
    # A write that began as a read cannot wait for SQLite's lock; one that begins IMMEDIATE can.
    _OPTIONS = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
    _DATABASE["CONN_MAX_AGE"] = None
DATABASES = {"default": _DATABASE | {"OPTIONS": _OPTIONS | _DATABASE.get("OPTIONS", {})}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Security

if PRODUCTION and _POSTGRES and not env.text("SECRET_KEY"):
    env.refuse(
        "SECRET_KEY",
        "must be set, to the same value on every server. Make one with: "
        "python3 -c 'import secrets; print(secrets.token_urlsafe(50))'",
    )
SECRET_KEY = env.text("SECRET_KEY") or env.stored_key(DATA_DIR / "secret-key")
if PRODUCTION and DEBUG:
    env.refuse("DEBUG", "must be off when SITE_URL is https: its error pages show secrets.")

CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "wordcode_site.errors.csrf_failure"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = PRODUCTION
if PRODUCTION:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# A guest's games hang on this cookie, so it lasts as long as browsers allow.
SESSION_COOKIE_AGE = 400 * 24 * 3600

# Accounts

AUTH_USER_MODEL = "accounts.User"

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("it", "Italiano"),
    ("nl", "Nederlands"),
    ("pt", "Português"),
]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = "UTC"

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused word is a 4xx and part of play, not an event.
        "django.request": {"level": "ERROR"},
    },
}
