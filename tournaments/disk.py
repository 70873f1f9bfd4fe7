"""Recognising a full disk, whoever reports it."""

import errno
import sqlite3

_POSTGRESQL_DISK_FULL = "53100"


def is_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    cause = error.__cause__ or error  # Django wraps the driver's error
    if isinstance(cause, sqlite3.Error):
        # SQLite calls it an I/O error when a quota or its shared-memory file is what runs out.
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    return getattr(cause, "sqlstate", None) == _POSTGRESQL_DISK_FULL
