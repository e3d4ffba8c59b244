"""Downloading a file once."""

import contextlib
import hashlib
from pathlib import Path

from cybridge.cache import cache_folder
from cybridge.errors import DownloadError
from cybridge.files import checksum
from cybridge.genesets.cached import replacing
from cybridge.progress import task
from cybridge.version import __version__

USER_AGENT = f"Mozilla/5.0 (compatible; cybridge/{__version__})"  # GO's servers answer 403 to Python's own
TIMEOUT = (10, 30)  # seconds to connect, and of silence


def by_hand(urls: dict[str, str]) -> str:
    lines = (f"\n  `{name}`: {url}" for name, url in urls.items())
    return "Fetch these by hand, and give each file to its option:" + "".join(lines)


def fetch(url: str, refresh: bool) -> Path:
    """The cached copy of `url`, downloaded first if it is absent, damaged or to be refreshed."""
    name = url.rpartition("/")[2]
    path = cache_folder("downloads") / f"{hashlib.sha256(url.encode()).hexdigest()[:8]}-{name}"
    record = path.with_name(f"{path.name}.sha256")
    with contextlib.suppress(OSError):
        if not refresh and record.read_bytes() == checksum(path).encode():
            return path

    import pooch

    download = pooch.HTTPDownloader(headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT, chunk_size=1 << 16)
    try:
        with task(f"Downloading {name}"), replacing(record) as new_record, replacing(path) as partial:
            download(url, str(partial), None)
            new_record.write_bytes(checksum(partial).encode())
    except (OSError, ValueError) as error:
        raise DownloadError(f"Could not download {name}: {_cause(error)}.") from None
    return path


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
