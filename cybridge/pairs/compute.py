"""The threads, memory and cluster that a piece of work may use."""

from __future__ import annotations

import functools
import os
import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController, threadpool_limits

from cybridge.errors import InputError, LimitError
from cybridge.memory import free_memory
from cybridge.options.base import ComputeOptions
from cybridge.pairs import cluster

Shared = TypeVar("Shared")
Job = TypeVar("Job")
Answer = TypeVar("Answer")

_thread = threading.local()


@dataclass(frozen=True)
class Compute:
    """`memory` is in bytes. `client` is a Dask client, or None to work on this machine's threads."""

    threads: int
    memory: int
    client: Any = None

    @classmethod
    @contextmanager
    def open(cls, options: ComputeOptions, client: Any = None) -> Iterator[Compute]:
        """Resolve `options`, hold BLAS to the threads allowed, and connect to the scheduler if they name one."""
        threads = options.threads or _cores()
        memory = free_memory() if options.memory is None else min(_parse_size(options.memory), free_memory())
        with threadpool_limits(options.threads) if options.threads else nullcontext():
            if client is None and options.scheduler:
                with cluster.connect(options.scheduler) as connected:
                    yield cls(threads, memory, connected)
            else:
                yield cls(threads, memory, client)

    def require(self, size: float, what: str, remedy: str) -> None:
        """Refuse, before it starts, work that needs `size` bytes if they are not there."""
        if size > self.memory:
            raise LimitError(f"{what} needs about {_show(size)} of memory, and {_show(self.memory)} is free. {remedy}")

    def here(self) -> Compute:
        """The same without the cluster, for work that is not worth sending away."""
        return Compute(self.threads, self.memory)

    def map(self, work: Callable[[Shared, Job], Answer], shared: Shared, jobs: Iterable[Job]) -> Iterator[Answer]:
        """Yield `work(shared, job)` for each job, in order.

        Jobs are drawn only a little ahead of the answers, so a job may draw on earlier answers.
        A cluster gets `shared` once for each worker.
        """
        if self.client is not None:
            yield from cluster.share_out(self.client, work, shared, jobs)
            return
        if self.threads == 1 or (isinstance(jobs, Sized) and len(jobs) == 1):
            yield from (work(shared, job) for job in jobs)
            return
        running: deque[Future[Answer]] = deque()
        stop = threading.Event()
        pool = ThreadPoolExecutor(self.threads, initializer=setattr, initargs=(_thread, "stop", stop))
        with _blas().limit(limits=1):
            try:
                for job in jobs:
                    running.append(pool.submit(work, shared, job))
                    if len(running) > 2 * self.threads:
                        yield running.popleft().result()
                while running:
                    yield running.popleft().result()
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)


def checkpoint() -> None:
    """End a long job here if nobody waits for its answer any more, as after Ctrl-C."""
    if hasattr(_thread, "stop") and _thread.stop.is_set():
        raise CancelledError


@functools.cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _parse_size(text: str) -> int:
    match = re.fullmatch(r"\s*(\d{1,15}(?:\.\d+)?)\s*([KMGT])(I?)B?\s*", text.upper())
    if not match:
        raise InputError(f"The option `memory` cannot be {text!r}. Give a size with its unit, such as 8GB or 500MB.")
    number, prefix, binary = match.groups()
    return int(float(number) * (1024 if binary else 1000) ** (1 + "KMGT".index(prefix)))


def _show(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.3g} MB"
