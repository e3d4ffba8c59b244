"""From a path to numbered lines of text, whatever the file is packed in."""

import bz2
import gzip
import io
import itertools
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from cybridge.errors import InputError, LimitError
from cybridge.files import file_name
from cybridge.reading.limits import MAX_BYTES, MAX_LINE_BYTES
from cybridge.reading.tables.text import decoded
from cybridge.wording import listed, shown

PathLike = str | os.PathLike[str]
Lines = list[tuple[int, str]]

CHUNK = 2**20
HDF5 = b"\x89HDF"
_OLD_EXCEL, ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"
_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}


@dataclass(frozen=True)
class Member:
    """A file within an open archive."""

    name: str
    size: int
    open: Callable[[], Any]


Source = PathLike | Member


def expanded(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"Expected the path of a file, not {shown(repr(path))}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on a name such as ~$book.xlsx)


def name_of(source: Source) -> str:
    return file_name(source.name if isinstance(source, Member) else os.path.abspath(expanded(source)))  # noqa: PTH100


@contextmanager
def opened(source: Source) -> Iterator[io.BufferedReader]:
    """The file's bytes. What goes wrong while they are read becomes one of cybridge's errors."""
    name = name_of(source)
    try:
        with io.BufferedReader(source.open()) if isinstance(source, Member) else _file(source).open("rb") as file:
            yield file
    except (MemoryError, pa.ArrowCapacityError):
        raise LimitError(f"Memory ran out while reading {name}. Keep fewer rows or columns.") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError) as error:
        if isinstance(error, OSError) and error.errno:
            raise InputError(f"{name} cannot be read: {error.strerror}.") from None
        raise InputError(f"{name} is damaged or cut short ({error}). Download or save it again.") from None


def _file(path: PathLike) -> Path:
    if not (path := expanded(path)).is_file():
        problem = "is a folder or a pipe, not a file" if path.exists() else "does not exist"
        raise InputError(f"{path} {problem}. Check the path.")
    return path


def starts_with(file: io.BufferedReader, signature: bytes) -> bool:
    file.seek(0)
    return file.peek(len(signature)).startswith(signature)


def archive(file: io.BufferedReader) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (ValueError, NotImplementedError) as error:
        raise zipfile.BadZipFile(error) from None


def workbook_bytes(file: io.BufferedReader) -> int | None:
    """A workbook's size once unpacked, or None for any other file."""
    if starts_with(file, _OLD_EXCEL):
        return os.fstat(file.fileno()).st_size
    if starts_with(file, ZIP):
        members = archive(file).infolist()
        if any(one.filename.startswith("xl/") or one.filename == "content.xml" for one in members):
            return sum(one.file_size for one in members)
    return None


def unpacked(file: io.BufferedReader, name: str, stack: ExitStack) -> IO[bytes]:
    for signature, unpack in _UNPACKERS.items():
        if starts_with(file, signature):
            return stack.enter_context(unpack(file))
    if not starts_with(file, ZIP):
        return file
    packed = stack.enter_context(archive(file))
    members = [one for one in packed.namelist() if not one.endswith("/") and not one.startswith(("__MACOSX", "."))]
    if len(members) != 1:
        raise InputError(f"{name} holds {len(members)} files ({listed(members)}). Unpack it and give one of them.")
    return stack.enter_context(unzipped(packed, members[0]))


def unzipped(packed: zipfile.ZipFile, member: str) -> IO[bytes]:
    try:
        return packed.open(member)
    except (RuntimeError, ValueError):
        raise InputError(f"{shown(member)} has a password, or is packed in an unusual way. Unpack it first.") from None


def read_lines(stream: IO[bytes], name: str, most: int) -> Iterator[Lines]:
    """Batches of (number, line), without the lines that hold nothing but separators. `most` limits their number."""
    number, kept, size, rest = 1, 0, 0, ""
    for text in itertools.chain(decoded(stream, CHUNK), ["\n"]):
        if size == 0 and _is_binary(text[:4096]):
            raise InputError(
                f"{name} is not a table in UTF-8 text. Save it as CSV UTF-8 or as an Excel workbook; unpack an "
                "archive or a packed h5ad file first, and export R objects with write.csv."
            )
        size += len(text)
        *whole, rest = (rest + text.replace("\0", "")).split("\n")
        batch = [(at, line) for at, line in enumerate(whole, number) if line.strip(' \t,;|"') or line.count('"') % 2]
        number, kept = number + len(whole), kept + len(batch)
        if size > MAX_BYTES:
            raise LimitError(
                f"{name} holds more than {MAX_BYTES // 2**30} GB of text, which is the limit. Take a part."
            )
        if len(rest) > MAX_LINE_BYTES:
            raise LimitError(
                f"{name} has a line of over {MAX_LINE_BYTES // 2**20} MB, which is the limit. Is it a table?"
            )
        if kept > most + 1000 or number > 4 * most:  # Titles and comments do not count as rows.
            raise LimitError(f"{name} has more than {most:,} rows, which is the limit. Keep only those that matter.")
        if batch:
            yield batch


def _is_binary(start: str) -> bool:
    nuls = start.count("\0") - start.count("\n")  # Fixed-width exports leave one at the end of a text.
    return (
        nuls > 8
        or start.count("\ufffd") > 10 + len(start) / 4
        or start.startswith(("\ufffdHDF", "\N{PER MILLE SIGN}HDF"))
    )
