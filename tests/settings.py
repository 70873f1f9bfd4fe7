"""The site's settings, with a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["ROUNDWISE_DATA"] = tempfile.mkdtemp(prefix="roundwise-test-")
atexit.register(shutil.rmtree, os.environ["ROUNDWISE_DATA"], ignore_errors=True)
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running

from tournaments.site.settings import *  # noqa: F403
from tournaments.site.settings import DATA_DIR, DATABASES

STATIC_ROOT = None
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_USE_FINDERS = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that the live server's threads lock as they do in use. Tests need no waiting on the disk.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
