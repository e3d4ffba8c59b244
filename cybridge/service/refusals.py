"""Why the service says no, and the HTTP status of each reason."""

import errno
import sqlite3

from cybridge.errors import CybridgeError, CytoscapeError, InputError


class ServiceError(CybridgeError):
    """The service cannot start, or its own work broke down."""


class ForbiddenError(CybridgeError):
    """The request lacks the secret, or comes from a place that is not allowed."""


class MissingError(CybridgeError):
    """The request names something that the service does not have."""


class ConflictError(CybridgeError):
    """The request is sound, but what it names is not in the right state."""


class TooLargeError(CybridgeError):
    """The request, or its file once decompressed, is past the operator's limit."""


class BusyError(CybridgeError):
    """The same request may succeed later."""


class DiskFullError(CybridgeError):
    """Nothing more can be written."""

    def __str__(self) -> str:
        return "The service's disk is full. Delete some analyses or uploads, and try again."


def is_disk_full(error: BaseException | None) -> bool:
    """Whether `error`, or one that led to it, comes of a full disk, a used-up quota or a limit on file size."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return True
    if isinstance(error, sqlite3.OperationalError):
        return error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)
    return error is not None and (isinstance(error, DiskFullError) or is_disk_full(error.__context__))


_STATUSES = {
    InputError: 400,
    ForbiddenError: 403,
    MissingError: 404,
    ConflictError: 409,
    CytoscapeError: 409,
    TooLargeError: 413,
    BusyError: 429,
    DiskFullError: 507,
}


def status_of(error: CybridgeError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)
