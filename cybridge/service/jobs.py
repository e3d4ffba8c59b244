"""Jobs: a row in SQLite and a folder each. Nothing here runs one."""

import json
import shutil
import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from cybridge.service.folder import DataFolder, link_or_copy
from cybridge.service.refusals import BusyError, ConflictError, DiskFullError, MissingError

Status = Literal["queued", "running", "complete", "failed", "cancelled"]
_JSON_COLUMNS = ("request", "notes", "warnings", "outcome")
_WAITING = "Waiting for a worker"


@dataclass(frozen=True, kw_only=True)
class Job:
    """`request` holds the options, and the input files by their paths in the job's folder.

    While `app` is set, the job is a task of that Service App, and it lasts until `expires`.
    """

    id: str
    analysis: str
    title: str
    request: dict[str, Any]
    status: Status = "queued"
    progress: int = 0
    message: str = _WAITING
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    outcome: dict[str, Any] = field(default_factory=dict)
    attempts: int = 0
    created: float = field(default_factory=time.time)
    started: float | None = None
    finished: float | None = None
    app: str | None = None
    expires: float | None = None

    @property
    def views(self) -> list[str]:
        """The views that the result holds as CX2, the main one first."""
        return [view for view in ("network", "modules", "terms") if f"{view}.cx2" in self.outcome.get("files", ())]


def keep_inputs(folder: Path, inputs: Mapping[str, Sequence[Path]]) -> dict[str, list[str]]:
    """Give the job in `folder` its own link to each input, so that deleting the upload cannot harm it."""
    kept: dict[str, list[str]] = {name: [] for name in inputs}
    for number, (name, source) in enumerate((name, path) for name, paths in inputs.items() for path in paths):
        target = folder / "inputs" / str(number) / source.name
        target.parent.mkdir(parents=True)
        link_or_copy(source, target)
        kept[name].append(target.relative_to(folder).as_posix())
    return kept


class Jobs:
    def __init__(self, folder: DataFolder, max_queue: int) -> None:
        self._folder = folder
        self._database = folder.database
        self._max_queue = max_queue

    def folder(self, job: Job) -> Path:
        return self._folder.jobs / job.id

    def inputs(self, job: Job) -> dict[str, list[Path]]:
        return {name: [self.folder(job) / path for path in paths] for name, paths in job.request["inputs"].items()}

    def result(self, job: Job) -> Path:
        """The result folder of a job that has one."""
        if job.status != "complete":
            raise ConflictError(f"The job {job.id} has no result, since it is {job.status}: {job.message}")
        return self.folder(job) / "result"

    def draft(self) -> AbstractContextManager[Path]:
        """A folder to fill for `add`, whose name is to be the job's id. A full queue refuses before that work."""
        self._require_room()
        return self._folder.draft()

    def add(self, job: Job) -> None:
        with self._database.alone():
            self._require_room()
            (self._folder.scratch / job.id).rename(self.folder(job))
            self._database.insert("jobs", _encoded(asdict(job)))

    def _require_room(self) -> None:
        if self._database.run("SELECT count(*) FROM jobs WHERE status = 'queued'")[0][0] >= self._max_queue:
            raise BusyError(f"The queue is full, with {self._max_queue} waiting. Try again when some have run.")

    def get(self, id: str) -> Job:
        for job in self._select("id = ?", id):
            return job
        raise MissingError(f"There is no job with the id {id[:80]!r}. It may have been deleted.")

    def analyses(self, limit: int | None = None) -> list[Job]:
        """The jobs that are not tasks of an app, newest first."""
        return self._select("app IS NULL ORDER BY rowid DESC LIMIT ?", limit or -1)

    def expired(self) -> list[Job]:
        return self._select("expires < ?", time.time())

    def _select(self, condition: str, *values: Any) -> list[Job]:
        return [_decoded(row) for row in self._database.run(f"SELECT * FROM jobs WHERE {condition}", *values)]

    def update(self, job: Job, only: Sequence[Status] = (), **changes: Any) -> bool:
        """Change the job if it still exists and, where `only` names statuses, has one of them. Say whether it did."""
        columns = ", ".join(f"{name} = ?" for name in changes)
        condition = f"AND status IN ({', '.join('?' * len(only))})" if only else ""
        statement = f"UPDATE jobs SET {columns} WHERE id = ? {condition} RETURNING id"
        return bool(self._database.run(statement, *_encoded(changes).values(), job.id, *only))

    def extend(self, job: Job, expires: float) -> None:
        """Put off a task's expiry. One that has just become an analysis has none, and gets none."""
        self._database.run("UPDATE jobs SET expires = ? WHERE id = ? AND app IS NOT NULL", expires, job.id)

    def claim(self) -> Job | None:
        """Mark the job that has waited longest as running, and return it."""
        with self._database.alone():
            for job in self._select("status = 'queued' ORDER BY rowid LIMIT 1"):
                self.update(job, status="running", message="Starting", started=time.time(), attempts=job.attempts + 1)
                return self.get(job.id)
        return None

    def finish(self, job: Job, status: Status, message: str, **changes: Any) -> bool:
        """End the job, unless something else ended it first."""
        return self.update(
            job, ("queued", "running"), status=status, message=message, progress=100, finished=time.time(), **changes
        )

    def recover(self) -> None:
        """Queue again what the last service left running. A job that was cut off twice may be the cause, and fails."""
        for job in self._select("status = 'running'"):
            self.clear(job)
            if job.attempts > 1:
                self.finish(job, "failed", "The service stopped twice while this job ran. Start it again.")
            else:
                self.update(job, status="queued", progress=0, message=_WAITING, notes=[], warnings=[], started=None)

    def clear(self, job: Job) -> None:
        """Remove whatever an attempt that did not complete has written."""
        for path in self.folder(job).glob("*"):
            if path.is_dir() and path.name != "inputs":
                shutil.rmtree(path, ignore_errors=True)

    def settle(self) -> None:
        """Record on disk, if it has room again, what befell the jobs while it was full."""
        with suppress(DiskFullError):
            self._database.settle()

    def remove(self, job: Job) -> None:
        self._database.run("DELETE FROM jobs WHERE id = ?", job.id)
        shutil.rmtree(self.folder(job), ignore_errors=True)


def _encoded(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: json.dumps(value) if name in _JSON_COLUMNS else value for name, value in values.items()}


def _decoded(row: sqlite3.Row) -> Job:
    return Job(**(dict(row) | {name: json.loads(row[name]) for name in _JSON_COLUMNS}))
