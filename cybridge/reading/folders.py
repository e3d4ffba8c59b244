"""List the files of a folder, or of a zip or tar archive of one. An archive's members are read where they lie."""

import os
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from cybridge.errors import InputError, LimitError
from cybridge.reading.limits import MAX_ARCHIVE_BYTES, MAX_FILES
from cybridge.reading.tables import files
from cybridge.reading.tables.files import Member

Folder: TypeAlias = dict[PurePosixPath, files.Source]
_DEEPEST = 3  # levels of folders within a folder


@contextmanager
def open_folder(path: files.PathLike) -> Iterator[Folder | None]:
    """The files by their places, in the order in which they are quickest to read. None if `path` is one table."""
    if os.path.isdir(path := files.expanded(path)):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        yield _visible(_walk(path), path)
        return
    with files.opened(path) as file:
        if files.starts_with(file, files.ZIP) and files.workbook_bytes(file) is None:
            with files.archive(file) as packed:
                found = _visible(_zipped(packed), path)
                yield found if len(found) > 1 else None
        elif not file.seek(0) and tarfile.is_tarfile(file):
            file.seek(0)
            with tarfile.open(fileobj=file) as tar:
                yield _visible(_tarred(tar), path)
        else:
            yield None


def _visible(entries: Iterator[tuple[str, files.Source | None]], path: Path) -> Folder:
    """Without hidden files and what is no file. Those count towards the limits all the same."""
    found, size, name = Folder(), 0, files.name_of(path)
    for number, (place, source) in enumerate(entries):
        size += source.size if isinstance(source, Member) else 0
        if number >= MAX_FILES or size > MAX_ARCHIVE_BYTES:
            raise LimitError(
                f"{name} is past the limit of {MAX_FILES:,} files, or of {MAX_ARCHIVE_BYTES // 2**30} GB in an "
                "archive. Give a folder that holds only the samples' tables."
            )
        inner = PurePosixPath(os.fsencode(place).decode(errors="replace").replace("\\", "/"))
        if source and inner.name and not any(part.startswith((".", "__MACOSX")) for part in inner.parts):
            found[inner] = source
    return found


def _walk(root: Path) -> Iterator[tuple[str, Path | None]]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.")

    # Workflow managers publish their results as links.
    for folder, inner, names in os.walk(root, onerror=refuse, followlinks=True):
        place = Path(folder).relative_to(root)
        inner[:] = [name for name in inner if not name.startswith(".") and len(place.parts) < _DEEPEST]
        yield "", None
        yield from (((place / name).as_posix(), Path(folder, name)) for name in names)


def _zipped(packed: zipfile.ZipFile) -> Iterator[tuple[str, Member | None]]:
    for one in packed.infolist():
        member = Member(PurePosixPath(one.filename).name, one.file_size, partial(files.unzipped, packed, one.filename))
        yield one.filename, None if one.filename.endswith(("/", "\\")) else member


def _tarred(tar: tarfile.TarFile) -> Iterator[tuple[str, Member | None]]:
    """A link has no content of its own, and is never followed."""

    def content(one: tarfile.TarInfo) -> IO[bytes]:
        if not one.isfile() or (stream := tar.extractfile(one)) is None:
            raise InputError(f"The archive holds only a link to {one.name}. Pack the files themselves, with tar -h.")
        return stream

    for one in tar:
        yield one.name, None if one.isdir() else Member(PurePosixPath(one.name).name, one.size, partial(content, one))
    # tarfile takes a damaged or missing header for the end, which would lose the later samples.
    assert tar.fileobj
    tar.fileobj.seek(tar.offset)
    if tar.fileobj.read(files.CHUNK)[: tarfile.BLOCKSIZE] != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("it lacks its end")
