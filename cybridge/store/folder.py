"""Opening a result folder, and putting a result into one: whole or not at all, with no harm to what else is there.

A result is first written to a hidden draft. A new folder is that draft, renamed. In a folder that exists:

1. The earlier result moves to `EARLIER`, its manifest first. If a file will not move, all move back.
2. The draft is renamed to `READY`. From this instant the folder holds the new result.
3. Its files move into place, the manifest last.

So wherever this is cut short, the first of `READY`, `EARLIER` and the folder itself that has a manifest describes a
whole result, each file of which lies either beside that manifest or in its proper place. A reader looks in both, and
the next writer tidies up. A folder may come from anyone, so no link in it is ever followed.
"""

import hashlib
import os
import platform
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from filelock import BaseFileLock, FileLock

from cybridge.cache import cache_folder
from cybridge.errors import ResultError
from cybridge.files import checksum
from cybridge.store.manifest import MANIFEST, read_manifest

DRAFT = ".cybridge-draft"
EARLIER = ".cybridge-earlier"
READY = ".cybridge-ready"
USUAL_FILES = ("genes.tsv", "report.html")

Check = Callable[[dict[str, Any]], object]


@dataclass(frozen=True)
class StoredResult:
    """The whole result that `folder` holds. `home` is where its manifest lies."""

    folder: Path
    home: Path
    manifest: dict[str, Any]

    def path(self, name: str) -> Path:
        """Where the file is that the manifest lists as `name`."""
        if name in self.manifest["files"]:
            for place in (self.home, self.folder):
                if (path := _inside(place, name)).is_file():
                    return path
        raise ResultError(f"The result in {self.folder} is damaged (it lacks {name}). Restore it, or run it again.")


@contextmanager
def opened(folder: str | Path) -> Iterator[StoredResult]:
    """The result in `folder`, which no writer replaces during the block. Nothing in the folder is changed."""
    folder = _real(folder)
    with ExitStack() as held:
        with suppress(OSError):  # A full cache disk must not keep a result shut.
            held.enter_context(_lock(folder))
        home = _home(folder) or folder
        yield StoredResult(folder, home, _manifest(home))


@contextmanager
def draft_for(folder: str | Path, check: Check | None = None) -> Iterator[Path]:
    """An empty folder to write into, whose content becomes the result in `folder` if the block ends well.

    If `folder` holds a result by then, `check` is given its manifest, and may raise to keep it.
    """
    folder = _real(folder)
    with _draft(folder) as draft:
        yield draft
        written = _manifest(draft)["files"]
        for name in (*written, MANIFEST):
            with (draft / name).open("rb+") as file:
                os.fsync(file.fileno())
        with _lock(folder):
            if not folder.exists():
                folder.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(folder)
                return
            earlier = _clear_to_write(folder, written, check)
            try:
                (folder / EARLIER).mkdir()
                _move((MANIFEST, *earlier), folder, folder / EARLIER, folder)
                draft.rename(folder / READY)
                _tidy(folder)
            finally:
                _tidy(folder)  # Back after a failure in step 1, and forward after Ctrl-C in step 3.


def check_destination(folder: str | Path, check: Check | None = None) -> None:
    """Raise now, before long work, if `draft_for(folder, check)` could not save a result."""
    folder = _real(folder)
    with _draft(folder), _lock(folder):
        _clear_to_write(folder, USUAL_FILES, check)


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(Path(path).expanduser()))


def _inside(folder: Path, name: str) -> Path:
    """The path of `name` in `folder`, unless there is a link on the way to it."""
    path = folder / name
    steps = (*reversed(path.parents[: name.count("/") + 1]), path)
    if link := next((step for step in steps if _is_link(step)), None):
        raise ResultError(f"{link} is a link, and cybridge follows none in a result. Remove it, or use another folder.")
    return path


def _is_link(path: Path) -> bool:
    """Whether `path` is a link, or lies behind one. `Path.is_symlink` would raise on too long a name."""
    return os.path.islink(path) or Path(os.path.realpath(path)) != path  # noqa: PTH114


def _key(folder: Path) -> str:
    return hashlib.sha256(os.fsencode(f"{platform.node()}:{folder}")).hexdigest()[:8]


def _lock(folder: Path) -> BaseFileLock:
    """Folders share 256 locks, which lie in the cache. A thread may take one that it already holds."""
    return FileLock(cache_folder("locks") / _key(folder)[:2], is_singleton=True)


def _home(folder: Path) -> Path | None:
    """Where the manifest of the folder's result lies, if it holds one."""
    places = (folder / READY, folder / EARLIER, folder)
    return next((place for place in places if not _is_link(place) and os.path.lexists(place / MANIFEST)), None)


def _manifest(home: Path) -> dict[str, Any]:
    """The manifest in `home`, if all that it lists are plain paths into the folder."""
    path = _inside(home, MANIFEST)
    manifest = read_manifest(home)
    for name in manifest["files"]:
        parts = name.split("/")
        plain = Path(name).parts == tuple(parts) and not Path(name).anchor and ".." not in parts and "\0" not in name
        if not plain or parts[0].casefold().startswith((".cybridge-", MANIFEST)):
            raise ResultError(f"{path} is damaged: {name!r} cannot be a file of a result. Use another folder.")
    return manifest


def _listed(home: Path) -> dict[str, str]:
    """The checksum of each file that the manifest in `home` lists, if there is one."""
    return _manifest(home)["files"] if os.path.lexists(home / MANIFEST) else {}


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """A scratch folder on the same disk as `folder`. The system's errors become ResultError while it is in use."""
    draft = None
    try:
        parent = next(path for path in (folder, *folder.parents) if path.exists())
        if not parent.is_dir():
            raise ResultError(f"{parent} is a file, so the result cannot go to {folder}. Name a folder.")
        mine = f"{DRAFT}-{_key(folder)}"
        for abandoned in parent.glob(f"{mine}-*-*"):
            if not psutil.pid_exists(int(abandoned.name.split("-")[-2])):
                shutil.rmtree(abandoned, ignore_errors=True)
        draft = parent / f"{mine}-{os.getpid()}-{secrets.token_hex(4)}"
        draft.mkdir()
        yield draft
    except OSError as error:
        raise ResultError(
            f"The result cannot be written to {folder}: {error.strerror or error}. "
            "Make room or choose another folder; any result there is whole."
        ) from error
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)


def _clear_to_write(folder: Path, names: Iterable[str], check: Check | None) -> dict[str, str]:
    """Refuse unless `names` may be written and the earlier result removed. Return that result's files."""
    if check and (home := _home(folder)):
        check(_manifest(home))
    _tidy(folder)
    earlier = _listed(folder)
    _check_ownership(folder, {*names, *earlier}, earlier)
    return earlier


def _check_ownership(folder: Path, names: Iterable[str], earlier: dict[str, str]) -> None:
    """Refuse unless each of `names` is absent, or has the checksum that cybridge left it with."""
    for name in sorted(names):
        path = _inside(folder, name)
        blocking = [parent for parent in Path(name).parents if (folder / parent).is_file()]
        if blocking or (path.exists() and not (path.is_file() and checksum(path) == earlier.get(name))):
            why = "was changed after cybridge wrote it" if name in earlier else "is not cybridge's"
            raise ResultError(
                f"{folder / blocking[0] if blocking else path} {why}, so it will not be overwritten. "
                "Rename or remove it, or choose another folder."
            )


def _tidy(folder: Path) -> None:
    """Bring the folder's result into place, and clear what is left of another. This can be repeated from any point."""
    ready, earlier, home = _inside(folder, READY), _inside(folder, EARLIER), _home(folder)
    if home and home != folder:
        names, outdated, set_aside = _listed(home), _listed(folder), _listed(earlier)
        waiting = [name for name in names if _inside(home, name).is_file()]
        dropped = outdated.keys() - names.keys()
        _check_ownership(folder, {*waiting, *dropped}, outdated)
        emptied = {_inside(folder, name).parent for name in (*outdated, *set_aside) if name not in names} - {folder}
        for name in dropped:
            with _replacing(folder / name):
                (folder / name).unlink(missing_ok=True)
        if home == ready:
            (earlier / MANIFEST).unlink(missing_ok=True)
        _move((*waiting, MANIFEST), home, folder, folder)
        for subfolder in emptied:
            with suppress(OSError):  # It stays if anything is left in it.
                subfolder.rmdir()
    for scratch in (ready, earlier):
        shutil.rmtree(scratch, ignore_errors=True)


def _move(names: Iterable[str], source: Path, target: Path, folder: Path) -> None:
    for name in names:
        if (source / name).exists():
            with _replacing(folder / name):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                (source / name).replace(target / name)


@contextmanager
def _replacing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ResultError(
            f"{path} cannot be replaced: {error.strerror or error}. Close any program that has it open, and try again. "
            "The folder still holds one whole result."
        ) from error
