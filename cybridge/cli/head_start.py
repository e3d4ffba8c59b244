"""What a process that runs one command, and nothing else, can do to be done sooner."""

import atexit
import gc
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from cybridge.cache import cache_folder
from cybridge.options.analyses import ANALYSES
from cybridge.version import __version__


def get_ready(given: dict[str, Any]) -> None:
    # An idle thread of OpenBLAS spins for 2^28 cycles before it sleeps, on a core that other work could use.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    if given["command"] in ("demo", "run", "compare") and "threads" not in given:
        _compile_on_another_core()
    if given["command"] in (*ANALYSES, "export"):
        _import_igraph_alone()


def _compile_on_another_core() -> None:
    """In a release's first run, a second process compiles the kernels while this one reads the matrix."""
    done = cache_folder("kernels") / __version__
    if not done.exists():
        variables = {"NUMBA_CACHE_DIR": str(done.parent), **os.environ}
        words = [sys.executable, "-P", "-m", __name__, str(done)]
        helper = subprocess.Popen(words, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=variables)
        atexit.register(helper.kill)


def _import_igraph_alone() -> None:
    """igraph imports all of matplotlib if it can, for plots that no command asks it for. That takes half a second."""
    modules: dict[str, Any] = sys.modules
    modules["matplotlib"] = None
    import_module("igraph")
    del modules["matplotlib"]


def _compile() -> None:
    """Do a little of each kind of work that needs a kernel, in the order in which a run does."""
    gc.disable()
    import numpy as np

    from cybridge.modules.linkage import average_linkage
    from cybridge.modules.space import on_grid
    from cybridge.network.measures import Measures
    from cybridge.network.ranks import Ranks
    from cybridge.network.vote import VoteThresholds, vote
    from cybridge.pairs import Compute

    compute, values = Compute(threads=1, memory=10**9), np.random.default_rng(0).normal(size=(200, 60))
    average_linkage(on_grid(values), compute)
    measures = Measures(Ranks.of(values, compute).damped(0.5, compute), "frequency", compute)
    vote(measures, VoteThresholds(0.3, 0.2, 0.2, None, None), compute, None)


if __name__ == "__main__":
    _compile()
    Path(sys.argv[1]).touch()
