"""Putting a result into a folder: whole or not at all, and with no harm to what else is there.

Everything is first written to a hidden draft. A new folder is that draft, renamed. In a folder that exists, the draft
is renamed to `READY` and its files then move into place, so that other files are never touched. Should that last step
be cut short, whoever next opens the folder completes it.
"""

import os
import platform
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock

from cybridge.analyses.study import fingerprint
from cybridge.cache import cache_folder
from cybridge.errors import ResultError
from cybridge.progress import warn
from cybridge.store.manifest import MANIFEST, checksum, read_manifest

READY = ".cybridge-ready"
DRAFT = ".cybridge-draft"
USUAL_FILES = ("genes.tsv", "report.html")


@contextmanager
def settled(folder: Path) -> Iterator[None]:
    """Hold `folder` against other writers, with any interrupted replacement completed."""
    with FileLock(cache_folder("locks") / fingerprint(folder.resolve())[:2]):
        _move_in(folder)
        yield


@contextmanager
def draft_for(folder: Path) -> Iterator[Path]:
    """An empty folder to write into, whose content becomes the result in `folder` if the block ends well."""
    with _draft(folder) as draft:
        yield draft
        written = read_manifest(draft)["files"]
        for name in (*written, MANIFEST):
            with (draft / name).open("rb+") as file:
                os.fsync(file.fileno())
        with settled(folder):
            if not folder.exists():
                folder.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(folder)
                return
            _check_ownership(folder, written)
            try:
                draft.rename(folder / READY)
                _move_in(folder)
            finally:
                _move_in(folder)  # Ctrl-C in the middle must not leave a mixture.


def check_destination(folder: str | Path, command: str | None = None) -> None:
    """Raise now, before long work, if a result could not be saved in `folder`. Warn if `command` displaces another."""
    folder = Path(folder).expanduser()
    with _draft(folder), settled(folder):
        _check_ownership(folder, USUAL_FILES)
        if command and (folder / MANIFEST).exists() and (earlier := read_manifest(folder).get("command")) != command:
            warn(
                f"{folder} holds a result of '{earlier}', which will be replaced as a whole, not added to. To keep it, "
                "press Ctrl-C and choose another folder with -o."
            )


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """A scratch folder on the same disk as `folder`. The system's errors become ResultError while it is in use."""
    draft = None
    try:
        home = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not home.is_dir():
            raise ResultError(f"{home} is a file, so the result cannot go to {folder}. Name a folder with -o.")
        mine = f"{DRAFT}-{fingerprint(os.path.realpath(folder), platform.node())[:8]}"
        for abandoned in home.glob(f"{mine}-*-*"):
            if not psutil.pid_exists(int(abandoned.name.split("-")[-2])):
                shutil.rmtree(abandoned, ignore_errors=True)
        draft = home / f"{mine}-{os.getpid()}-{secrets.token_hex(4)}"
        draft.mkdir()
        yield draft
    except OSError as error:
        raise ResultError(
            f"The result cannot be written to {folder}: {error.strerror or error}. "
            "Make room or choose another folder; any earlier result there is intact."
        ) from error
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)


def _earlier_files(folder: Path) -> dict[str, str]:
    return read_manifest(folder)["files"] if (folder / MANIFEST).exists() else {}


def _check_ownership(folder: Path, names: Iterable[str]) -> None:
    """Refuse unless all that would be replaced or removed is as cybridge left it."""
    earlier = _earlier_files(folder)
    for name in sorted({*names, *earlier}):
        path = folder / name
        blocking = [parent for parent in Path(name).parents if (folder / parent).is_file()]
        if blocking or (os.path.lexists(path) and not (path.is_file() and checksum(path) == earlier.get(name))):
            why = "was changed after cybridge wrote it" if name in earlier else "is not cybridge's"
            raise ResultError(
                f"{folder / blocking[0] if blocking else path} {why}, so it will not be overwritten. "
                "Rename or remove it, or choose another folder with -o."
            )


def _move_in(folder: Path) -> None:
    """Move a finished draft into place, the manifest last. This can be repeated from any point."""
    ready = folder / READY
    if (ready / MANIFEST).exists():
        names = read_manifest(ready)["files"]
        for name in _earlier_files(folder).keys() - names.keys():
            (folder / name).unlink(missing_ok=True)
            if (folder / name).parent != folder:
                with suppress(OSError):  # It stays if anything is left in it.
                    (folder / name).parent.rmdir()
        for name in (*names, MANIFEST):
            if (ready / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (ready / name).replace(folder / name)
    shutil.rmtree(ready, ignore_errors=True)
