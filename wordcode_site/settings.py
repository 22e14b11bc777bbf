"""Every setting, from the environment. docs/operating.md lists the variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from wordcode_site import databases
from wordcode_site import environment as env
from wordcode_site.serving import faults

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
CLIENT_TIMEOUT = env.number("WORDCODE_CLIENT_TIMEOUT", 30, least=1, most=3600)
# Longer than the 60 s of many load balancers, which answer 502 if the server closes first.
KEEP_ALIVE = env.number("WORDCODE_KEEP_ALIVE", 75, least=1, most=3600)
SITE_URL = env.origin("SITE_URL")
PRODUCTION = SITE_URL.startswith("https://")
TRUSTED_PROXY_COUNT = env.number("TRUSTED_PROXY_COUNT", 0, least=0, most=9)
RATE_LIMIT_FACTOR = env.number("WORDCODE_RATE_LIMIT_FACTOR", 1, least=1, most=1_000_000)
ACCESS = env.choice("WORDCODE_ACCESS", "open", "invite")  # Blank: as the site last was.
LOG_REQUESTS = env.flag("WORDCODE_LOG_REQUESTS")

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
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    # First, so that static files go without the headers that only pages need.
    "wordcode_site.serving.static_files.Middleware",
    "django.middleware.security.SecurityMiddleware",
    "wordcode_site.middleware.Compression",
    "wordcode_site.middleware.protective_headers",
    "wordcode_site.serving.health.middleware",
    "wordcode_site.logs.requests",
    "wordcode_site.serving.robots.middleware",
    "wordcode_site.middleware.no_nul_in_path",
    "wordcode_site.serving.connections.middleware",
    "wordcode_site.serving.bodies.Middleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "wordcode_site.serving.resent_forms.middleware",
    "wordcode_site.sessions.Middleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.preferences.middleware",
    "wordcode_site.middleware.size_limit",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.middleware.forget_on_sign_out",
    "django.contrib.messages.middleware.MessageMiddleware",
    "wordcode_site.operating.access.middleware",
    "allauth.account.middleware.AccountMiddleware",
    "wordcode_site.errors.RefusalMiddleware",
    "wordcode_site.middleware.redirects_for_scripts",
    "games.dictionaries.admin.middleware.AdminMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Installed, they are the first app's. Found twice, the admin's would extend themselves.
        "DIRS": [] if _INSTALLED else [ASSETS_DIR / "templates"],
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
STATIC_ROOT = env.path("WORDCODE_STATIC_DIR", DATA_DIR / "static")
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_ALLOW_ALL_ORIGINS = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "wordcode_site.serving.static_files.Storage"},
}

# Database

DATABASE_TIMEOUT = env.number("WORDCODE_DATABASE_TIMEOUT", 10, least=1, most=600)
DATABASES = {"default": databases.configured(DATA_DIR, timeout=DATABASE_TIMEOUT)}
_POSTGRES = DATABASES["default"]["ENGINE"] == databases.POSTGRES
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Security

if PRODUCTION and _POSTGRES and not env.text("SECRET_KEY"):
    env.refuse(
        "SECRET_KEY",
        "must be set, to the same value on every server. Make one with: "
        "python3 -c 'import secrets; print(secrets.token_urlsafe(50))'",
    )
SECRET_KEY = env.text("SECRET_KEY") or env.stored_key(
    DATA_DIR / "secret-key", in_use=_POSTGRES or os.access(DATABASES["default"]["NAME"], os.F_OK)
)
if PRODUCTION and DEBUG:
    env.refuse("DEBUG", "must be off when SITE_URL is https: its error pages show secrets.")

CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "wordcode_site.errors.csrf_failure"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = PRODUCTION
if PRODUCTION:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
# Both reach beyond this site and take months to undo, so they are the operator's choice.
SECURE_HSTS_PRELOAD = env.flag("WORDCODE_HSTS_PRELOAD")
SECURE_HSTS_INCLUDE_SUBDOMAINS = env.flag("WORDCODE_HSTS_SUBDOMAINS") or SECURE_HSTS_PRELOAD
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

SESSION_ENGINE = "wordcode_site.sessions"
# A guest's games hang on this cookie, so it lasts as long as browsers allow.
SESSION_COOKIE_AGE = 400 * 24 * 3600

# Mail. Without a server no address has to be confirmed.

_MAIL = env.mail("EMAIL_URL")
SENDS_MAIL = bool(_MAIL)
if SENDS_MAIL and "*" in ALLOWED_HOSTS and not SITE_URL:
    env.refuse(
        "EMAIL_URL",
        "needs SITE_URL, or host names in ALLOWED_HOSTS. While any host name is accepted, "
        "a stranger could point the link in a password-reset mail at their own site.",
    )
# Unsent mail is printed, except under https: whoever read that log could open any account.
OFFERS_MAIL = SENDS_MAIL or not PRODUCTION
_UNSENT = f"django.core.mail.backends.{'console' if OFFERS_MAIL else 'dummy'}.EmailBackend"
EMAIL_BACKEND = "wordcode_site.serving.other_servers.MailBackend" if SENDS_MAIL else _UNSENT
EMAIL_HOST = _MAIL.get("EMAIL_HOST", "")
EMAIL_PORT = _MAIL.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _MAIL.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _MAIL.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _MAIL.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _MAIL.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = env.number("EMAIL_TIMEOUT", 10, least=1, most=120)
_MAIL_DOMAIN = urlsplit(SITE_URL).hostname or next(iter(_NAMED_HOSTS), "localhost").lstrip(".")
DEFAULT_FROM_EMAIL = env.sender("DEFAULT_FROM_EMAIL", f"noreply@{_MAIL_DOMAIN}")

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
PASSWORD_HASHERS = ["wordcode_site.serving.hashing.Hasher"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 24 * 3600

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "add_email": "accounts.forms.ChangeEmailForm",
    "confirm_email_verification_code": "accounts.forms.ConfirmAddressForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 10 * 60
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.ResetTokens"
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa", *(["code"] if SENDS_MAIL else [])]
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Word Code: "
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SENDS_MAIL else "none"
# A link may open in the mail app's browser. A code is typed into the one with the guest's games.
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = SENDS_MAIL
ACCOUNT_PREVENT_ENUMERATION = SENDS_MAIL

# An IP address may be a whole school. A key is one email address, and is held tightly.
_CROWD = f"{300 * RATE_LIMIT_FACTOR}/10m/ip"
ACCOUNT_RATE_LIMITS = {
    "signup": _CROWD,
    "login": f"{600 * RATE_LIMIT_FACTOR}/10m/ip",
    "login_failed": f"{_CROWD},5/5m/key",
    "request_login_code": f"{_CROWD},5/10m/key",
    "confirm_email": "5/10m/key",
    "reset_password": f"{_CROWD},5/10m/key",
    "reset_password_from_key": _CROWD,
}
MFA_RATE_LIMITS = {"webauthn_login": _CROWD}
# allauth counts in the cache, which every process must therefore share.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

MFA_ADAPTER = "accounts.adapters.MFAAdapter"
MFA_FORMS = {
    "activate_totp": "accounts.second_step.ActivateForm",
    "generate_recovery_codes": "accounts.second_step.RecoveryCodesForm",
    "add_webauthn": "accounts.passkeys.AddForm",
    "login_webauthn": "accounts.passkeys.LoginForm",
    "reauthenticate_webauthn": "accounts.passkeys.ReauthenticateForm",
}
MFA_SUPPORTED_TYPES = ["webauthn", "totp", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_TOTP_ISSUER = "Word Code"
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = not SENDS_MAIL

SOCIALACCOUNT_ADAPTER = "wordcode_site.serving.other_servers.ProviderAdapter"
SOCIALACCOUNT_PROVIDERS = {
    name: {"APPS": [app]} for name in ("google", "github") if (app := env.oauth_app(name.upper()))
}
INSTALLED_APPS += [f"allauth.socialaccount.providers.{name}" for name in SOCIALACCOUNT_PROVIDERS]
# An address that the provider vouches for opens the account that has it.
SOCIALACCOUNT_EMAIL_AUTHENTICATION = SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = SENDS_MAIL

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("cs", "Čeština"),
    ("da", "Dansk"),
    ("de", "Deutsch"),
    ("el", "Ελληνικά"),
    ("es", "Español"),
    ("fr", "Français"),
    ("it", "Italiano"),
    ("nb", "Norsk bokmål"),
    ("nl", "Nederlands"),
    ("pl", "Polski"),
    ("pt", "Português"),
    ("ru", "Русский"),
    ("sv", "Svenska"),
    ("tr", "Türkçe"),
    ("uk", "Українська"),
]
LOCALE_PATHS = [ASSETS_DIR / "locale" / "colour-blind", ASSETS_DIR / "locale"]
TIME_ZONE = "UTC"

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "wordcode_site.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused word is a 4xx and part of play, not an event.
        "django.request": {"level": "ERROR", "filters": [faults.is_news]},
        "gunicorn.error": {"filters": [faults.is_news]},
        # It warns of each connection that it replaces. `serving.upkeep` logs the outages.
        "psycopg.pool": {"level": "ERROR"},
        # Any scanner sends these, and each would be logged with a traceback.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
