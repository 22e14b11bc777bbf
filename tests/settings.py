"""The real settings, with a data folder of their own and no collected static files."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="wordcode-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

# Whatever this shell has set for a real installation, the tests must not reach it.
for _name in list(os.environ):
    if _name.startswith(("WORDCODE_", "GOOGLE_CLIENT", "GITHUB_CLIENT")):
        del os.environ[_name]
for _name in ("SITE_URL", "EMAIL_URL", "ALLOWED_HOSTS", "TRUSTED_PROXY_COUNT", "HOST", "DEBUG"):
    os.environ.pop(_name, None)
os.environ |= {
    "DATABASE_URL": os.environ.get("TEST_DATABASE_URL", ""),
    "WORDCODE_DATA_DIR": _folder,
    "WORDCODE_STATIC_DIR": tempfile.mkdtemp(dir=_folder),
    # Playwright runs an event loop in the thread that the tests query from.
    "DJANGO_ALLOW_ASYNC_UNSAFE": "true",
}

from wordcode_site.settings import *  # noqa: E402, F403
from wordcode_site.settings import DATABASES, INSTALLED_APPS, STORAGES  # noqa: E402

INSTALLED_APPS = [*INSTALLED_APPS, "tests"]  # For its `flush`.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production: an in-memory database has different locks.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
else:  # As a server has. Closing it ends the connections that the tests' threads leave open.
    DATABASES["default"]["OPTIONS"]["pool"] = {"min_size": 1, "max_size": 28}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
