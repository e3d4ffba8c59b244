"""A file's name and checksum, and writing one where the user asks for it."""

import filecmp
import hashlib
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cybridge.errors import ResultError


def file_name(path: str | os.PathLike[str]) -> str:
    """A file's name as text that can be saved, which a name in an older encoding is not."""
    return os.fsencode(Path(path).name).decode(errors="replace")


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def checksums(folder: Path, names: Iterable[str]) -> dict[str, str]:
    return {name: checksum(folder / name) for name in names}


def short_name(file: str) -> str:
    """A file's name without its folder and endings."""
    return re.sub(r"(\.[A-Za-z]\w{1,3})?(\.gz)?$", "", Path(file).name) or file


@contextmanager
def new_file(path: str | Path, overwrite: bool = False) -> Iterator[Path]:
    """A scratch path that becomes `path`, whole, if the block ends well. Unasked, it replaces nothing."""
    path = Path(path).expanduser()
    try:
        with tempfile.TemporaryDirectory(prefix=".cybridge-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            yield draft
            free = path.is_file() and (overwrite or not path.stat().st_size or filecmp.cmp(draft, path, False))
            if path.exists() and not free:
                raise ResultError(f"{path} exists, and will not be overwritten. Remove it, or choose another name.")
            draft.replace(path)
    except OSError as error:
        raise ResultError(f"{path} cannot be written: {error.strerror or error}. Choose another place.") from error
