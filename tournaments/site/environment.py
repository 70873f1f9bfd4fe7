"""Reading the environment. A malformed value stops the program, with its name and what was expected."""

import os
import re
import secrets
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

_TRUTHS = {"1": True, "true": True, "yes": True, "on": True}
_TRUTHS |= {"0": False, "false": False, "no": False, "off": False, "": False}


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    if (truth := _TRUTHS.get(_text(name).lower())) is None:
        raise ImproperlyConfigured(f"{name} must be yes or no, not {_text(name)!r}.")
    return truth


def port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ValueError(text)
    return int(text)


def server_port() -> int:
    try:
        return port(_text("ROUNDWISE_PORT") or "8000")
    except ValueError as error:
        raise ImproperlyConfigured(f"ROUNDWISE_PORT must be from 1 to 65535, not '{error}'.") from None


def public_url() -> str:
    """The scheme, host and port, written as a browser writes an origin."""
    if not (text := _text("ROUNDWISE_URL")):
        return ""
    if url := re.fullmatch(r"(https?)://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?", text.lower()):
        with suppress(UnicodeError):
            origin = f"{url[1]}://{url[2].encode('idna').decode()}{url[3] or ''}"
            return origin.removesuffix({"http": ":80", "https": ":443"}[url[1]])
    raise ImproperlyConfigured(
        f"ROUNDWISE_URL must be like https://pairings.example.org, with no path, not {text!r}."
    )


def data_folder() -> Path:
    return Path(_text("ROUNDWISE_DATA") or platformdirs.user_data_dir("roundwise")).expanduser().resolve()


def ensure(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} cannot be made: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    """From the environment, else from the data folder, where it is made on first use."""
    if key := _text("ROUNDWISE_SECRET_KEY"):
        if len(key) < 50:
            raise ImproperlyConfigured("ROUNDWISE_SECRET_KEY must have at least 50 random characters.")
        return key
    path = ensure(folder) / "secret-key"
    try:
        with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+", encoding="ascii") as file:
            locks.lock(file, locks.LOCK_EX)
            if not (key := file.read().strip()):
                key = secrets.token_urlsafe(48)
                file.write(key)
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        raise ImproperlyConfigured(f"The secret key {path} cannot be kept: {error.strerror}.") from None
    return key


def database(folder: Path) -> dict[str, Any]:
    """PostgreSQL at DATABASE_URL, else SQLite in the data folder. Each thread keeps its connection."""
    if not (url := _text("DATABASE_URL")):
        # Each commit reaches the disk, writers queue instead of failing, and what is erased is overwritten.
        pragmas = (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA secure_delete=ON"
        )
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "roundwise.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": pragmas},
        }
    try:
        config = environ.Env.db_url_config(url) if url.startswith(("postgres://", "postgresql://")) else {}
    except ValueError:
        config = {}
    if not config.get("NAME"):
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured("DATABASE_URL must be like postgres://USER:PASSWORD@HOST:PORT/NAME.")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured('DATABASE_URL needs a driver. Run: pip install "psycopg[binary]"')
    return {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, **config}
