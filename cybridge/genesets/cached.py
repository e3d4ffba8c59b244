"""Parsed GO on disk: plain arrays in a zip file, whose checksums expose any damage."""

import contextlib
import dataclasses
import functools
import hashlib
import json
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from scipy import sparse

from cybridge.cache import cache_folder

T = TypeVar("T")


def content_hash(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write that becomes `path` only once it is whole, so that other processes never see a part."""
    partial = path.with_name(f"{uuid.uuid4().hex}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def cached(kind: type[T], key: object, build: Callable[[], T]) -> T:
    """The dataclass that `build` makes, from the cache if it is there under `key` and sound."""
    digest = hashlib.sha256(json.dumps([_code_hashes(), key]).encode()).hexdigest()
    path = cache_folder("go") / f"{kind.__name__.lower()}-{digest[:32]}.npz"
    # Damage shows as any of a dozen errors from zipfile and numpy, and the cure for all is to build again.
    with contextlib.suppress(Exception), path.open("rb") as stream:
        return _unpack(kind, "", np.load(stream))
    built = build()
    with contextlib.suppress(OSError), replacing(path) as partial, partial.open("wb") as output:
        np.savez(output, **dict(_pack(built, "")))
    return built


@functools.cache
def _code_hashes() -> list[str]:
    """What another version of the parsers wrote is never used."""
    package = Path(__file__).parents[1]
    return [
        content_hash(path) for part in ("go", "genesets", "reading") for path in sorted((package / part).rglob("*.py"))
    ]


def _pack(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _pack(getattr(value, field.name), f"{name}{field.name}.")
    elif isinstance(value, sparse.csr_array):
        yield from ((name + part, getattr(value, part)) for part in ("indices", "indptr", "shape"))
    elif isinstance(value, pa.Array):
        yield name, np.frombuffer(pa.record_batch([value], ["text"]).serialize(), np.uint8)
    else:
        yield name, value if isinstance(value, np.ndarray) else json.dumps(value)


def _unpack(kind: Any, name: str, arrays: Any) -> Any:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return kind(*(_unpack(field.type, f"{name}{field.name}.", arrays) for field in dataclasses.fields(kind)))
    if kind is sparse.csr_array:
        indices, indptr, shape = (arrays[name + part] for part in ("indices", "indptr", "shape"))
        return sparse.csr_array((np.ones(len(indices), bool), indices, indptr), tuple(shape))
    if kind is pa.Array:
        return pa.ipc.read_record_batch(pa.py_buffer(arrays[name]), pa.schema({"text": pa.string()}))[0]
    return arrays[name] if kind is np.ndarray else json.loads(arrays[name].item())
