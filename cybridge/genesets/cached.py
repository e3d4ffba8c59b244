"""Parsed files on disk: named tables in a zip file, whose checksums expose any damage."""

import contextlib
import functools
import uuid
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from cybridge.cache import cache_folder
from cybridge.files import checksum
from cybridge.model import Stored, fingerprint, storage

S = TypeVar("S", bound=Stored)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write that becomes `path` only once it is whole, so that other processes never see a part."""
    partial = path.with_name(f"{uuid.uuid4().hex}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def cached(kind: type[S], key: object, build: Callable[[], S]) -> S:
    """What `build` makes, from the cache if it is there under `key` and sound."""
    path = cache_folder("go") / f"{fingerprint(_code_hashes(), list(kind.layout), key)[:32]}.zip"
    # Damage shows as any of a dozen errors from zipfile and numpy, and the cure for all is to build again.
    with contextlib.suppress(Exception), zipfile.ZipFile(path) as archive:
        return storage.read(kind, zipfile.Path(archive).joinpath)
    built = build()
    with contextlib.suppress(OSError), replacing(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        storage.write(built, zipfile.Path(archive).joinpath)
    return built


@functools.cache
def _code_hashes() -> list[str]:
    """What another version of the parsers wrote is never used."""
    package = Path(__file__).parents[1]
    parts = ("model", "reading", "genesets", "go")
    return [checksum(path) for part in parts for path in sorted((package / part).rglob("*.py"))]
