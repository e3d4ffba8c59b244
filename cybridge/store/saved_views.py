"""Sending a saved result to Cytoscape Desktop, straight from its CX2 file where it has one."""

from pathlib import Path
from typing import Any

import orjson

from cybridge.cytoscape.client import Cytoscape
from cybridge.cytoscape.document import Document
from cybridge.cytoscape.sending import send
from cybridge.errors import ResultError
from cybridge.files import checksum
from cybridge.options.cytoscape import PushOptions
from cybridge.store.folder import StoredResult, opened
from cybridge.store.manifest import FORMAT
from cybridge.version import __version__


def push_saved(folder: str | Path, **options: Any) -> None:
    """As `push(load(folder))`, without loading the study and laying it out again if the folder holds that view."""
    chosen = PushOptions.parse(options)
    with opened(folder) as result:
        document = _saved_view(result, chosen)
    cytoscape = Cytoscape.connect(chosen)
    if document and cytoscape.draws_pies:
        send(cytoscape, document, chosen.replace)
    else:
        from cybridge.cytoscape.pushing import push
        from cybridge.store.saving import load

        push(load(folder), **options)


def _saved_view(result: StoredResult, chosen: PushOptions) -> Document | None:
    """The view's file, if this release wrote it and nobody has changed it."""
    manifest = result.manifest
    current = (manifest["format_version"], manifest["cybridge_version"]) == (FORMAT, __version__)
    if not current or any(choice is not None for choice in (chosen.module, chosen.gene, chosen.style)):
        return None
    try:
        path = result.path(name := f"{chosen.view or manifest.get('first_view')}.cx2")
        return orjson.loads(path.read_bytes()) if checksum(path) == manifest["files"][name] else None
    except (ResultError, OSError, orjson.JSONDecodeError):  # The study itself may still be whole.
        return None
