"""Seeding igraph, which has one random generator for the whole process."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_turn = threading.Lock()


@contextmanager
def igraph_drawing_from(generator: random.Random) -> Iterator[None]:
    """Threads take turns, so that analyses that run at once do not draw from each other's generators."""
    import igraph

    with _turn:
        igraph.set_random_number_generator(generator)
        try:
            yield
        finally:
            igraph.set_random_number_generator(random)
