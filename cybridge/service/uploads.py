"""Files that users send. They are kept as sent, and read only in worker processes."""

import bz2
import contextlib
import gzip
import lzma
import re
import shutil
import time
import zipfile
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

from werkzeug.datastructures import FileStorage

from cybridge.service.folder import DataFolder, link_or_copy
from cybridge.service.refusals import MissingError, TooLargeError

MEGABYTE = 10**6


@dataclass(frozen=True)
class Upload:
    id: str
    name: str
    size: int
    created: float


class Uploads:
    def __init__(self, folder: DataFolder, megabytes: int) -> None:
        self._folder = folder
        self._database = folder.database
        self._megabytes = megabytes

    def receive(self, file: FileStorage, folder: Path) -> Path:
        """Write `file` into `folder`, unless it would unpack to more than the limit."""
        path = folder / safe_name(file.filename or "")
        file.save(path)
        if unpacks_past(path, self._megabytes * MEGABYTE):
            raise TooLargeError(
                f"Once decompressed, {path.name} is larger than this service's limit of {self._megabytes:,} MB. "
                "Send fewer genes or samples, or ask the operator to raise --max-upload."
            )
        return path

    def add(self, file: FileStorage) -> Upload:
        with self._folder.draft() as draft:
            return self._keep(self.receive(file, draft))

    def recall(self, kept: Path) -> Upload:
        """The upload that a job's input came from, or a new one if that is gone or there never was one."""
        for upload in self.all():
            if upload.name == kept.name and self.path(upload).is_file() and self.path(upload).samefile(kept):
                return upload
        with self._folder.draft() as draft:
            link_or_copy(kept, draft / kept.name)
            return self._keep(draft / kept.name)

    def _keep(self, path: Path) -> Upload:
        upload = Upload(path.parent.name, path.name, path.stat().st_size, time.time())
        self._database.insert("uploads", asdict(upload))
        path.parent.rename(self._folder.uploads / upload.id)
        return upload

    def all(self) -> list[Upload]:
        """Newest first."""
        return [Upload(**row) for row in self._database.run("SELECT * FROM uploads ORDER BY rowid DESC")]

    def get(self, id: str) -> Upload:
        for row in self._database.run("SELECT * FROM uploads WHERE id = ?", id):
            return Upload(**row)
        raise MissingError(f"There is no upload with the id {id[:80]!r}. Upload the file, and use the id it is given.")

    def path(self, upload: Upload) -> Path:
        return self._folder.uploads / upload.id / upload.name

    def delete(self, upload: Upload) -> None:
        self._database.run("DELETE FROM uploads WHERE id = ?", upload.id)
        shutil.rmtree(self._folder.uploads / upload.id, ignore_errors=True)


def safe_name(name: str) -> str:
    """The last part of a sender's file name, fit for any file system. Its ending, which may tell the format, stays."""
    name = re.sub(r"[^\w .,+=()#&@-]", "_", re.split(r"[\\/]", name)[-1])
    name = name.encode()[-120:].decode(errors="ignore").strip(" .") or "upload"
    return f"_{name}" if re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name, re.IGNORECASE) else name


def as_file_name(title: str) -> str:
    """A file name for a title, in which a slash is no folder."""
    return safe_name(re.sub(r"[\\/]", " ", title))


def unpacks_past(path: Path, limit: int) -> bool:
    """Whether a packed file (such as a workbook) holds over `limit` bytes. Damage is the reader's to name."""
    for unpack in (gzip.open, bz2.open, lzma.open):
        with contextlib.suppress(OSError, EOFError, zlib.error, lzma.LZMAError), unpack(path) as stream:
            while stream.read(1 << 22):
                if stream.tell() > limit:
                    return True
    with (
        contextlib.suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile),
        zipfile.ZipFile(path) as zip,
    ):
        return sum(member.file_size for member in zip.infolist()) > limit
    return False
