"""The one way that cybridge compiles a kernel."""

import hashlib
import inspect
import numbers
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache

from cybridge.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile `function` on its first call, keep the machine code in cybridge's cache, and run it without the GIL.

    A kernel works in the arrays that it is given and cannot make any, which nearly halves the time to compile it.
    """
    lean: dict[str, Any] = {"no_cfunc_wrapper": True, "_nrt": False}
    compiled: Any = numba.njit(function, nogil=True, error_model="numpy", **lean)
    config: Any = numba.config
    theirs = config.CACHE_DIR
    config.CACHE_DIR = theirs or str(cache_folder("kernels"))
    try:
        with suppress(RuntimeError):  # Numba found nowhere to write.
            compiled._cache = _KernelCache(function)
    finally:
        config.CACHE_DIR = theirs
    return cast(F, compiled)


class _KernelCache(FunctionCache):
    """Numba's own cache watches only the kernel's file, and raises on a damaged entry or a full disk."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.name, self.sources = function.__name__, _source_hash(function.__module__)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload((sig, self.sources), target_context)
        except Exception:  # Damage shows as any of a dozen errors from pickle.
            self._discard()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        from filelock import FileLock

        try:
            with FileLock(Path(self.cache_path, "lock"), timeout=5):  # Two processes could take one file's name.
                super().save_overload((sig, self.sources), data)
        except Exception:
            self._discard()  # The index is written first, and may now point to an older kernel's code.

    def _discard(self) -> None:
        with suppress(OSError):
            for path in Path(self.cache_path).glob(f"*.{self.name}-*.nb?"):
                path.unlink(missing_ok=True)


def _source_hash(name: str) -> str:
    """A hash of all that a module's kernels can inline: its text and constants, and those of the modules it calls."""
    package, digest, modules = f"{name.partition('.')[0]}.", hashlib.sha256(), [name]
    for module in (sys.modules[one] for one in modules):
        digest.update(Path(inspect.getfile(module)).read_bytes())
        for value in list(vars(module).values()):
            if isinstance(value, numbers.Number | np.ndarray):
                digest.update(pickle.dumps(value))
            elif not inspect.isclass(value):
                origin = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
                if origin and origin.startswith(package) and origin not in modules:
                    modules.append(origin)
    return digest.hexdigest()
