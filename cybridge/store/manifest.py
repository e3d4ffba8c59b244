"""`manifest.json`: what a result folder is, how it was made, and which of its files are cybridge's."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from cybridge.errors import ResultError
from cybridge.version import __version__

if TYPE_CHECKING:
    from cybridge.analyses import Study

MANIFEST = "manifest.json"
FORMAT = 2


def write_manifest(study: "Study", folder: Path, seconds: dict[str, float], files: dict[str, str]) -> None:
    """Describe `study`, and list the `files` of `folder` with their checksums."""
    from cybridge.views import first_view

    manifest = {
        "format_version": FORMAT,
        "cybridge_version": __version__,
        "title": study.title,
        "command": study.command,
        "input": study.source,
        "parameters": study.settings(),
        **{"preparation": [], "go_release": None} | study.facts(),
        "findings": study.findings(),
        "first_view": first_view(study),
        "warnings": study.warnings,
        "seconds": seconds,
        "files": dict(sorted(files.items())),
    }
    (folder / MANIFEST).write_bytes(orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY))


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest of a result that this release can open."""
    path = folder / MANIFEST
    if not path.is_file():
        why = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise ResultError(f"{folder} is not a cybridge result: {why}. Give the folder in which a result was saved.")
    try:
        manifest = orjson.loads(path.read_bytes())
        made_by, newer = manifest["cybridge_version"], manifest["format_version"] > FORMAT
        if newer:
            raise ResultError(
                f"{folder} was written by cybridge {made_by} in result format {manifest['format_version']}, which is "
                f"newer than the format {FORMAT} that cybridge {__version__} reads. Upgrade cybridge to open it."
            )
        if not isinstance(manifest["files"], dict):
            raise ValueError("no list of files")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ResultError(f"{path} is damaged, or is not cybridge's. Use another folder.") from error
    return manifest
