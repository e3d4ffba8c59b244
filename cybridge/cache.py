"""Where cybridge keeps what it can make again: downloads, parsed GO and compiled kernels."""

import atexit
import functools
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    """A writable folder under $CYBRIDGE_CACHE or the user's cache, or, where that is read-only, a temporary one.

    If there is no room for that either, writing to the folder fails, as it may on any full disk.
    """
    folder = Path(os.environ.get("CYBRIDGE_CACHE") or platformdirs.user_cache_path("cybridge"), name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        with suppress(OSError):
            return _temporary(name)
    return folder


@functools.cache
def _temporary(name: str) -> Path:
    folder = Path(tempfile.mkdtemp(prefix=f"cybridge-{name}-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
