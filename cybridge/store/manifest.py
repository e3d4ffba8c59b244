"""`manifest.json`: what a result folder is, how it was made, and which of its files are cybridge's."""

import hashlib
from pathlib import Path
from typing import Any

import orjson

from cybridge.analyses import Study
from cybridge.errors import ResultError
from cybridge.version import __version__

MANIFEST = "manifest.json"
FORMAT = 1


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_manifest(study: Study, folder: Path, seconds: dict[str, float]) -> None:
    """Describe `study`, and list every file that is in `folder` now."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    network = study.network
    manifest = {
        "format_version": FORMAT,
        "cybridge_version": __version__,
        "title": study.title,
        "command": study.command,
        "input": study.source,
        "parameters": study.params,
        "preparation": study.expression.steps if study.expression else [],
        "go_release": study.annotations and study.annotations.release,
        "go_matched": study.annotations and study.annotations.matched,
        "network": network
        and {"thresholds": network.thresholds, "chance_share": network.chance_share, "votes": network.votes},
        "p_adjusted": study.enrichment and study.enrichment.calibration,
        "findings": study.findings(),
        "warnings": study.warnings,
        "seconds": seconds,
        "files": {path.relative_to(folder).as_posix(): checksum(path) for path in files},
    }
    (folder / MANIFEST).write_bytes(orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY))


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest of a result that this release can open."""
    path = folder / MANIFEST
    if not path.is_file():
        why = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise ResultError(f"{folder} is not a cybridge result: {why}. Give the folder that -o named.")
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
