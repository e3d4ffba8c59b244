"""How the library tells its caller what it is doing, without knowing who listens."""

import inspect
import logging
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from cybridge.errors import CybridgeWarning

T = TypeVar("T")


class Listener:
    """Hears the library's news. This one logs notes and raises warnings; the terminal and the service subclass it."""

    def note(self, text: str) -> None:
        logging.getLogger("cybridge").info(text)

    def warning(self, text: str) -> None:
        """The warning points to the user's own line."""
        frames = traceback.walk_stack(inspect.currentframe())
        callers = (frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in frames)
        theirs = next((level for level, name in enumerate(callers, 1) if name not in ("cybridge", "contextlib")), 1)
        warnings.warn(text, CybridgeWarning, stacklevel=theirs)

    def progress(self, task: str, share: float | None) -> None:
        """`share` runs from 0 to 1, which ends the task. It is None while a task of unknown length runs."""


class _ProgressOnly(Listener):
    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def note(self, text: str) -> None:
        pass

    warning = note

    def progress(self, task: str, share: float | None) -> None:
        self._listener.progress(task, share)


_listener: ContextVar[Listener] = ContextVar("listener", default=Listener())  # noqa: B039 (it holds no state)
_records: ContextVar[tuple[list[str], ...]] = ContextVar("records", default=())
_topic: ContextVar[str] = ContextVar("topic", default="")


@contextmanager
def _holding(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def listening(listener: Listener) -> AbstractContextManager[None]:
    """Send this thread's news to `listener`."""
    return _holding(_listener, listener)


def about(topic: str) -> AbstractContextManager[None]:
    """Start each warning of the block with what it is about, such as a condition."""
    return _holding(_topic, f"{topic}: ")


@contextmanager
def recorded_warnings() -> Iterator[list[str]]:
    """The block's warnings. The listener, and any block around this one, get them too."""
    record: list[str] = []
    with _holding(_records, (*_records.get(), record)):
        yield record


@contextmanager
def tentatively() -> Iterator[None]:
    """Drop the notes and warnings of work whose result may not be used."""
    with listening(_ProgressOnly(_listener.get())), _holding(_records, ()):
        yield


def note(text: str) -> None:
    _listener.get().note(text)


def warn(text: str) -> None:
    """Give a reason to doubt the result that is being made, which keeps it."""
    text = _topic.get() + text
    for record in _records.get():
        record.append(text)
    _listener.get().warning(text)


@contextmanager
def task(name: str, steps: int | None = None) -> Iterator[Callable[[], None]]:
    """Announce a piece of work. Call what this yields after each of its `steps`."""
    listener = _listener.get()
    done = 0

    def advance() -> None:
        nonlocal done
        done += 1
        if steps and done < steps:
            listener.progress(name, done / steps)

    listener.progress(name, 0.0 if steps else None)
    try:
        yield advance
    finally:
        listener.progress(name, 1.0)
