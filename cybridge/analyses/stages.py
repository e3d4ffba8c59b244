"""Timing the stages of an analysis."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field

from threadpoolctl import threadpool_limits

from cybridge.progress import task


@dataclass
class Stages:
    """`threads` holds BLAS to the user's limit in every stage, also those that do not manage threads themselves."""

    seconds: dict[str, float] = field(default_factory=dict)
    threads: int | None = None

    @contextmanager
    def timed(self, name: str, doing: str) -> Iterator[None]:
        """Announce what the block is `doing`, and add its time to that under `name`."""
        start = time.perf_counter()
        with task(doing), threadpool_limits(self.threads) if self.threads else nullcontext():
            yield
        self.seconds[name] = round(self.seconds.get(name, 0) + time.perf_counter() - start, 3)
