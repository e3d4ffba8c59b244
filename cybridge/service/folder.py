"""The data folder: where each thing lives in it, and the secret kept there."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cybridge.options.service import SECRET_PATTERN
from cybridge.service.database import Database
from cybridge.service.refusals import ServiceError


def link_or_copy(source: Path, target: Path) -> None:
    """A second name for a file, which outlives the first. Not every file system has hard links."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


class DataFolder:
    """Opens, or makes, the folder. What cybridge puts in it is for the operator's account alone."""

    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().resolve()
        self.uploads = self.root / "uploads"
        self.jobs = self.root / "jobs"
        self.scratch = self.root / ".cybridge-scratch"
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            path = self.root / "cybridge.sqlite"
            path.touch(mode=0o600)
            self.database = Database(path)
            shutil.rmtree(self.scratch, ignore_errors=True)
            for folder in (self.uploads, self.jobs, self.scratch):
                folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise ServiceError(
                f"The data folder {self.root} cannot be used ({error.strerror}). Choose another --data-dir."
            ) from None

    def secret(self, chosen: str | None) -> str:
        """The secret that guards this folder: `chosen` from now on, or else the one kept, made on first use."""
        path = self.root / "cybridge.secret"
        kept = path.read_text(encoding="ascii", errors="replace").strip() if path.exists() else None
        if kept is not None and chosen in (None, kept):
            if not re.fullmatch(SECRET_PATTERN, kept):
                raise ServiceError(f"{path} does not hold a usable secret. Delete it, and a new one will be made.")
            return kept
        secret = chosen or secrets.token_urlsafe(24)
        draft = self.scratch / path.name
        draft.touch(mode=0o600)
        draft.write_text(secret, encoding="ascii")
        draft.replace(path)
        return secret

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty folder with a new id as its name. It is removed unless renamed, at the latest by the next start."""
        folder = self.scratch / secrets.token_hex(8)
        folder.mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def without_paths(self, text: str) -> str:
        """`text` with each path inside this folder cut to its file name: users need not know the server's disk."""
        own = r"(?:[\\/](?:uploads|jobs|inputs|[0-9a-f]{16}|\d+)(?=[\\/]))*[\\/]?"
        return re.sub(re.escape(str(self.root)) + own, "", text)
