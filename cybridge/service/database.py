"""The service's SQLite file, and the history of its schema."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cybridge.service.refusals import DiskFullError, ServiceError, is_disk_full

# Step n turns version n into n + 1. Released steps never change: a new schema is a new step at the end.
STEPS = (
    """
    CREATE TABLE uploads (id TEXT PRIMARY KEY, name TEXT NOT NULL, size INTEGER NOT NULL, created REAL NOT NULL);
    CREATE TABLE jobs (
        id TEXT PRIMARY KEY,
        analysis TEXT NOT NULL,
        title TEXT NOT NULL,
        request TEXT NOT NULL,
        status TEXT NOT NULL,
        progress INTEGER NOT NULL,
        message TEXT NOT NULL,
        notes TEXT NOT NULL,
        warnings TEXT NOT NULL,
        outcome TEXT NOT NULL,
        attempts INTEGER NOT NULL,
        created REAL NOT NULL,
        started REAL,
        finished REAL,
        app TEXT,
        expires REAL
    );
    CREATE INDEX jobs_by_status ON jobs (status);
    CREATE TABLE links (
        token TEXT PRIMARY KEY,
        job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
        file TEXT NOT NULL,
        expires REAL NOT NULL
    );
    """,
    """
    ALTER TABLE links ADD COLUMN issuer TEXT;
    CREATE INDEX links_by_job ON links (job);
    """,
)


def _connect(where: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(where, timeout=0.5, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


class Database:
    """One connection that all threads share. It holds the file's lock, so a data folder has one service at a time.

    Even deleting a row takes room. So while the disk is full, changes go to a copy in memory, until `settle` can write
    that back. Nothing new is accepted meanwhile, since it might be lost.
    """

    def __init__(self, path: Path) -> None:
        self._lock = threading.RLock()
        self._file = self._current = _connect(path)
        try:
            self._open(path)
        except BaseException:
            self.close()
            raise

    def _open(self, path: Path) -> None:
        try:
            self.run("PRAGMA locking_mode = EXCLUSIVE")
            version = self.run("PRAGMA user_version")[0][0]
            if version > len(STEPS):
                raise ServiceError(
                    f"{path.parent} was written by a newer cybridge (job store version {version}; this release reads "
                    f"up to {len(STEPS)}). Upgrade cybridge, or choose another --data-dir."
                )
            upgrade = f"{''.join(STEPS[version:])} PRAGMA user_version = {len(STEPS)};" if STEPS[version:] else ""
            self._file.executescript(
                f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE; {upgrade} COMMIT;"
            )
        except sqlite3.DatabaseError as error:
            if is_disk_full(error):
                raise ServiceError(f"The disk of {path.parent} is full. Make some room there.") from None
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise ServiceError(
                    f"Another cybridge service is using {path.parent}. Stop it, or choose another --data-dir."
                ) from None
            raise ServiceError(
                f"{path} cannot be opened ({error}). Restore it from a backup, or choose another --data-dir."
            ) from None

    def run(self, statement: str, *values: Any) -> list[sqlite3.Row]:
        with self._lock:
            try:
                return self._current.execute(statement, values).fetchall()
            except sqlite3.OperationalError as error:
                if not is_disk_full(error):
                    raise
            self._current = _connect(":memory:")
            self._file.backup(self._current)
            return self._current.execute(statement, values).fetchall()

    def insert(self, table: str, row: dict[str, Any]) -> None:
        statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        with self._lock, _naming_a_full_disk():
            self.settle()
            self._file.execute(statement, tuple(row.values()))

    def settle(self) -> None:
        """Write back what a full disk kept in memory, or raise `DiskFullError`."""
        with self._lock, _naming_a_full_disk():
            if self._current is not self._file:
                self._current.backup(self._file)
                self._current.close()
                self._current = self._file

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keep other threads out between a read and the write that depends on it."""
        with self._lock:
            yield

    def close(self) -> None:
        with self._lock:
            with suppress(DiskFullError):
                self.settle()
            self._current.close()
            self._file.close()


@contextmanager
def _naming_a_full_disk() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if is_disk_full(error):
            raise DiskFullError from error
        raise
