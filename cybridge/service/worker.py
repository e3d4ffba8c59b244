"""A process that stays warm and calls functions for the service. Whatever befalls it costs one call."""

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import psutil

from cybridge import progress
from cybridge.errors import CybridgeError
from cybridge.service.refusals import DiskFullError, ServiceError, is_disk_full

T = TypeVar("T")
log = logging.getLogger("cybridge.service")

_OUT_OF_MEMORY = "Try fewer genes with `top`, or a higher threshold."


class Worker:
    """Runs `warm_up` in a new process, and again in the next one whenever that process ends."""

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up = warm_up
        self._lock = threading.Lock()
        self._closed = False
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve_calls, args=(theirs, self._warm_up), daemon=True)
        self._process.start()
        theirs.close()

    def revive(self) -> None:
        """Start a new process if the last has ended. Only the thread that makes the calls may do this."""
        with self._lock:
            if not self._closed and not self._process.is_alive():
                self._pipe.close()
                self._start()

    def call(self, function: Callable[[], T], listener: progress.Listener, patience: float | None = None) -> T:
        """Return what `function` returns in the process, or raise one of cybridge's own errors.

        Its news goes to `listener`. It is stopped after `patience` seconds without any.
        """
        try:
            self._pipe.send(function)
            while self._pipe.poll(patience):
                kind, *content = self._pipe.recv()
                if kind == "return":
                    return content[0]
                if kind == "raise":
                    raise content[0]
                if kind == "fault":
                    log.error("A worker failed.\n%s", content[1])
                    self.kill()
                    raise ServiceError(content[0])
                getattr(listener, kind)(*content)
        except (EOFError, OSError):
            self.kill()
            raise ServiceError(
                f"The worker process ended suddenly (exit code {self._process.exitcode}), most likely because the "
                f"machine ran out of memory. {_OUT_OF_MEMORY}"
            ) from None
        self.kill()
        raise ServiceError(f"The work gave no sign of life for {patience:g} seconds, and was stopped.")

    def kill(self) -> None:
        """End the process and any that it started, from any thread. A call in progress raises `ServiceError`."""
        with self._lock:
            if self._process.is_alive():
                with contextlib.suppress(psutil.Error):
                    for child in psutil.Process(self._process.pid).children(recursive=True):
                        child.kill()
            self._process.kill()
            self._process.join()

    def close(self) -> None:
        self._closed = True
        self.kill()


class _Relay(progress.Listener):
    """Sends the library's news up the pipe, with a task's steps thinned to five a second."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._lock = threading.Lock()
        self._last = 0.0

    def send(self, *message: Any) -> None:
        with self._lock:
            self._pipe.send(message)

    def note(self, text: str) -> None:
        self.send("note", text)

    def warning(self, text: str) -> None:
        self.send("warning", text)

    def progress(self, task: str, share: float | None) -> None:
        if share in (None, 0, 1) or time.monotonic() - self._last > 0.2:
            self._last = time.monotonic()
            self.send("progress", task, share)


def _serve_calls(pipe: Connection, warm_up: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the service decides what stops
    if hasattr(os, "nice"):  # with every core at work, the server should still answer at once
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    warm_up()
    relay = _Relay(pipe)
    with contextlib.suppress(EOFError, OSError), progress.listening(relay):
        while True:
            relay.send(*_attempt(pipe.recv()))


def _attempt(function: Callable[[], object]) -> tuple[Any, ...]:
    try:
        return "return", function()
    except MemoryError:
        return "fault", f"The worker ran out of memory. {_OUT_OF_MEMORY}", traceback.format_exc()
    except Exception as error:
        if is_disk_full(error):
            return "raise", DiskFullError()
        if isinstance(error, CybridgeError):
            return "raise", error
        return "fault", "cybridge failed unexpectedly. The service's log has the details.", traceback.format_exc()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
