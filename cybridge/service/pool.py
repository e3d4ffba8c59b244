"""The workers at work: some take jobs from the queue, and one answers short calls while the sender waits."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from cybridge import progress
from cybridge.errors import CybridgeError
from cybridge.service.jobs import Job, Jobs
from cybridge.service.refusals import BusyError
from cybridge.service.worker import Worker, log

T = TypeVar("T")
Work = Callable[[], tuple[str, dict[str, Any]]]  # gives a job's summary and outcome

REQUEST_TIMEOUT = 300  # seconds that one short call may keep the others waiting
# Requests that may wait for a job, and for a short call. Together they leave connections free for all others.
MAX_WAITS, MAX_CALLS = 250, 50
GLANCE = 0.25  # seconds between looks at whether a waiting request's sender is still there


class Pool:
    """`plan` says what to call in a worker for a job. `tidy` is applied to every text that a job reports."""

    def __init__(
        self,
        jobs: Jobs,
        size: int,
        plan: Callable[[Job], Work],
        warm_up: Callable[[], object],
        tidy: Callable[[str], str],
    ) -> None:
        self._jobs, self._plan, self._tidy = jobs, plan, tidy
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._running: dict[str, Worker] = {}
        self._waits, self._calls = threading.Semaphore(MAX_WAITS), threading.Semaphore(MAX_CALLS)
        self._request_worker, self._request_lock = Worker(warm_up), threading.Lock()
        self._workers = [Worker(warm_up) for _ in range(size)]
        jobs.recover()
        self._threads = [threading.Thread(target=self._work, args=(one,), daemon=True) for one in self._workers]
        self._threads.append(threading.Thread(target=self._sweep, daemon=True))
        for thread in self._threads:
            thread.start()

    def wake(self) -> None:
        """Have the workers look for a new job."""
        with self._changed:
            self._changed.notify_all()

    def ask(self, function: Callable[[], T], said: list[str], gone: Callable[[], bool]) -> T:
        """Call `function` in the worker that takes no jobs, and add its notes and warnings to `said`.

        The call is dropped if its sender has `gone` before its turn.
        """
        with _place_in(self._calls):
            while not self._request_lock.acquire(timeout=GLANCE):
                if gone():
                    raise BusyError("The request was given up.")
            try:
                self._request_worker.revive()
                return self._request_worker.call(function, _Collector(said), REQUEST_TIMEOUT)
            finally:
                self._request_lock.release()

    def wait(self, job: Job, seconds: float, gone: Callable[[], bool]) -> None:
        """Return when the job has ended, `seconds` have passed, or the sender has `gone`."""
        deadline = time.monotonic() + seconds
        with _place_in(self._waits), self._changed:
            while not (self._jobs.get(job.id).finished or gone()) and (left := deadline - time.monotonic()) > 0:
                if self._closed.is_set():
                    raise BusyError("The service is stopping. The job will go on when it is started again.")
                self._changed.wait(min(left, GLANCE))

    def cancel(self, job: Job) -> bool:
        """Stop the job by ending its process, and say whether it was unfinished."""
        with self._changed:
            if not self._jobs.finish(job, "cancelled", "Cancelled"):
                return False
            if worker := self._running.get(job.id):
                worker.kill()
            self._changed.notify_all()
        return True

    def delete(self, job: Job) -> None:
        self.cancel(job)
        self._jobs.remove(job)

    def close(self) -> None:
        """End every process. The jobs that they ran stay marked as running, for the next start to recover."""
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
        for worker in (self._request_worker, *self._workers):
            worker.close()
        for thread in self._threads:
            thread.join()

    def _work(self, worker: Worker) -> None:
        while not self._closed.is_set():
            try:
                self._run_next(worker)
            except Exception:  # this thread must outlive whatever it is
                log.exception("A job could not be recorded.")
                worker.kill()
                self._closed.wait(1)

    def _run_next(self, worker: Worker) -> None:
        worker.revive()
        with self._changed:
            job = self._changed.wait_for(lambda: self._closed.is_set() or self._jobs.claim())
            if not isinstance(job, Job):
                return
            worker.revive()
            self._running[job.id] = worker
        try:
            summary, outcome = worker.call(self._plan(job), _Recorder(self._jobs, job, self._tidy))
            if not self._jobs.finish(job, "complete", summary, outcome=outcome):
                self._jobs.clear(job)
        except CybridgeError as error:
            if not self._closed.is_set():
                self._jobs.clear(job)
                self._jobs.finish(job, "failed", self._tidy(str(error)))
        finally:
            with self._changed:
                del self._running[job.id]
                self._changed.notify_all()
                if not self._closed.is_set():
                    self._jobs.finish(job, "failed", "The service could not record this job. Its log has the details.")

    def _sweep(self) -> None:
        while not self._closed.wait(1):
            try:
                self._jobs.settle()
                for job in self._jobs.expired():
                    self.delete(job)
            except Exception:
                log.exception("The job store could not be tidied.")


@contextmanager
def _place_in(line: threading.Semaphore) -> Iterator[None]:
    if not line.acquire(blocking=False):
        raise BusyError("Too many requests are waiting. Try again in a moment.")
    try:
        yield
    finally:
        line.release()


class _Collector(progress.Listener):
    def __init__(self, said: list[str]) -> None:
        self._said = said

    def note(self, text: str) -> None:
        self._said.append(text)

    warning = note


class _Recorder(progress.Listener):
    """Keeps a running job's news in its row.

    Nobody knows beforehand how many tasks an analysis has, so each fills an eighth of what is left of the bar.
    """

    def __init__(self, jobs: Jobs, job: Job, tidy: Callable[[str], str]) -> None:
        self._jobs, self._job, self._tidy = jobs, job, tidy
        self._notes: dict[str, None] = {}  # in order, each once
        self._warnings: dict[str, None] = {}
        self._open: dict[str, float] = {}
        self._ended = 0
        self._percent = 0

    def note(self, text: str) -> None:
        self._notes[self._tidy(text)] = None
        self._jobs.update(self._job, ("running",), notes=list(self._notes))

    def warning(self, text: str) -> None:
        self._warnings[self._tidy(text)] = None
        self._jobs.update(self._job, ("running",), warnings=list(self._warnings))

    def progress(self, task: str, share: float | None) -> None:
        if share == 1:
            self._open.pop(task, None)
            self._ended += 1
        else:
            self._open[task] = share or 0
        self._percent = max(self._percent, int(99 * (1 - 0.875 ** (self._ended + sum(self._open.values())))))
        message = next(reversed(self._open), task)
        if done := self._open.get(message):
            message += f" ({done:.0%})"
        self._jobs.update(self._job, ("running",), progress=self._percent, message=self._tidy(message))
