"""Downloading a file once."""

import contextlib
import gzip
import hashlib
import os
import zipfile
import zlib
from pathlib import Path

from cybridge.cache import cache_folder
from cybridge.errors import DownloadError
from cybridge.files import checksum
from cybridge.genesets.cached import replacing
from cybridge.progress import task, warn
from cybridge.version import __version__

USER_AGENT = f"Mozilla/5.0 (compatible; cybridge/{__version__})"  # GO's servers answer 403 to Python's own
TIMEOUT = (10, 30)  # seconds to connect, and of silence
SERVERS = {
    "GO": "https://current.geneontology.org",
    "NCBI": "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO",
    "REACTOME": "https://reactome.org",
    "WIKIPATHWAYS": "https://data.wikipathways.org/current/gmt",
}


def server(name: str) -> str:
    """The address of one of `SERVERS`, or of the user's mirror of it."""
    return (os.environ.get(f"CYBRIDGE_{name}_URL") or SERVERS[name]).rstrip("/")


def by_hand(urls: dict[str, str]) -> str:
    lines = (f"\n  `{name}`: {url}" for name, url in urls.items())
    return "Fetch these by hand, and give each file to its option:" + "".join(lines)


def kept(url: str, beside: str = "") -> Path | None:
    """The cached copy of `url`, if there is a sound one."""
    path, record = _paths(url, beside)
    with contextlib.suppress(OSError):
        if record.read_bytes() == checksum(path).encode():
            return path
    return None


def fetch(url: str, refresh: bool, beside: str = "") -> Path:
    """The cached copy of `url`, downloaded first if it is absent, damaged or to be refreshed.

    A file that must be of the same date as another has a copy of its own for each address that it is kept `beside`.
    """
    if not refresh and (path := kept(url, beside)):
        return path
    path, record = _paths(url, beside)
    name = url.rstrip("/").rpartition("/")[2]

    import pooch

    download = pooch.HTTPDownloader(headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT, chunk_size=1 << 16)
    try:
        with task(f"Downloading {name}"), replacing(record) as new_record, replacing(path) as partial:
            download(url, str(partial), None)
            if not url.endswith("/") and not _is_whole(partial):
                raise ValueError("the server sent something other than the file")
            new_record.write_bytes(checksum(partial).encode())
    except (OSError, ValueError) as error:
        raise DownloadError(f"Could not download {name}: {_cause(error)}.") from None
    return path


def fetch_or_keep(url: str, refresh: bool, beside: str = "") -> Path:
    """`fetch`, but the earlier copy serves, with a warning, if it cannot be refreshed."""
    try:
        return fetch(url, refresh, beside)
    except DownloadError as error:
        if not (path := kept(url, beside)):
            raise
        warn(f"{error} The copy that was downloaded earlier is used.")
        return path


def _paths(url: str, beside: str) -> tuple[Path, Path]:
    name = f"{hashlib.sha256((url + beside).encode()).hexdigest()[:8]}-{url.rstrip('/').rpartition('/')[2]}"
    return cache_folder("downloads") / name, cache_folder("downloads") / f"{name}.sha256"


def _is_whole(path: Path) -> bool:
    """A network's sign-in page, or an archive that is cut short, must not replace a good copy."""
    with path.open("rb") as file:
        start = file.read(100).lstrip()
    if start.startswith(b"\x1f\x8b"):
        try:
            with gzip.open(path) as stream:
                stream.seek(0, os.SEEK_END)
        except (OSError, EOFError, zlib.error):
            return False
    return zipfile.is_zipfile(path) if start.startswith(b"PK\3\4") else start[:1] not in (b"", b"<")


def _cause(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError):
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the transfer broke off"
    if isinstance(error, requests.exceptions.SSLError):
        return "the server's certificate was not accepted"
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "the server did not answer"
    return str(error)
