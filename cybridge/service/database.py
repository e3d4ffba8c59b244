"""The service's SQLite file, and the history of its schema."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cybridge.service.refusals import ServiceError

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


class Database:
    """One connection that all threads share. It holds the file's lock, so a data folder has one service at a time."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.RLock()
        self._connection = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
        self._connection.row_factory = sqlite3.Row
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
            self._connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; BEGIN EXCLUSIVE;"
                f"{''.join(STEPS[version:])} PRAGMA user_version = {len(STEPS)}; COMMIT;"
            )
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise ServiceError(
                    f"Another cybridge service is using {path.parent}. Stop it, or choose another --data-dir."
                ) from None
            raise ServiceError(
                f"{path} cannot be opened ({error}). Restore it from a backup, or choose another --data-dir."
            ) from None

    def run(self, statement: str, *values: Any) -> list[sqlite3.Row]:
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

    def insert(self, table: str, row: dict[str, Any]) -> None:
        self.run(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keep other threads out between a read and the write that depends on it."""
        with self._lock:
            yield

    def close(self) -> None:
        with self._lock:
            self._connection.close()
