"""Saving a study as a result folder, and loading it back."""

import zipfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import orjson

from cybridge.analyses import Study, as_study
from cybridge.analyses.stages import Stages
from cybridge.errors import ResultError
from cybridge.files import checksum, checksums, files_in
from cybridge.model import Result, storage
from cybridge.store import format_1
from cybridge.store.folder import Check, draft_for, opened
from cybridge.store.manifest import write_manifest
from cybridge.store.tables import as_columns, write_columns

ARRAYS = "arrays"


def save(study: Result, folder: str | Path, *, overwrite: bool = False) -> Path:
    """Write a result folder: tables, views for Cytoscape, and the report.

    The result appears whole or not at all. It replaces one of the same data, and leaves other files alone.

    Parameters
    ----------
    study
        A study, or a network, modules or an enrichment alone.
    folder
        Where to write. It is made if need be.
    overwrite
        Replace a result of other data, too.

    Returns
    -------
    Path
        The folder.

    References
    ----------
    docs/results.md describes each file.

    Examples
    --------
    >>> folder = cb.save(cb.demo(top=300), "influenza")
    >>> (folder / "report.html").exists()
    True
    """
    from cybridge.cytoscape import handover_files, to_cx2
    from cybridge.report import render_report
    from cybridge.views import views

    study, folder = as_study(study), Path(folder).expanduser()
    stages = Stages()
    check = None if overwrite else same_data(folder, study.source)
    with draft_for(folder, check) as draft, ThreadPoolExecutor(1) as writer:
        with stages.timed("tables", "Writing tables"):
            tables = study.tables()
            written = [writer.submit(write_columns, as_columns(tables[name]), draft / name) for name in tables]
            for name, text in handover_files(study).items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(text.encode())
            (draft / ARRAYS).mkdir()
            storage.write(study, (draft / ARRAYS).joinpath)
            early = writer.submit(checksums, draft, {*files_in(draft), *tables})
        with stages.timed("layout", "Laying out the views"):
            for name, view in views(study).items():
                (draft / f"{name}.cx2").write_bytes(orjson.dumps(to_cx2(view)))
        with stages.timed("report", "Drawing the report"):
            (draft / "report.html").write_bytes(render_report(study).encode())
        for table in written:
            table.result()
        files = early.result() | checksums(draft, files_in(draft) - early.result().keys())
        write_manifest(study, draft, study.seconds | stages.seconds, files)
    return folder


def same_data(folder: Path, source: Mapping[str, Any]) -> Check:
    """A check that refuses to replace a result that came from other data than `source`."""

    def check(manifest: dict[str, Any]) -> None:
        earlier = format_1.source(manifest.get("input") or {}, manifest.get("parameters") or {})
        if not earlier.get("sha256") or any(earlier.get(key) != source.get(key) for key in ("sha256", "part")):
            named = f" ({earlier['name']})" if "name" in earlier else ""
            raise ResultError(
                f"{folder} holds a result of other data{named}. Choose another folder, or pass `overwrite=True` to "
                "replace it."
            )

    return check


def load(folder: str | Path) -> Study:
    """Open a result folder of this or any earlier release. Nothing in it is changed, and no code from it is run.

    Parameters
    ----------
    folder
        One that `save` or a command wrote.

    Returns
    -------
    Study
        As it was saved, whatever has been done to the tables since.

    References
    ----------
    docs/results.md describes the format.

    Examples
    --------
    >>> folder = cb.save(cb.demo(top=300), "influenza")
    >>> len(cb.load(folder).genes)
    300
    """
    try:
        with opened(folder) as result:
            for name, expected in result.manifest["files"].items():
                if name.startswith(f"{ARRAYS}/") and checksum(result.path(name)) != expected:
                    raise ValueError(f"{name} has changed")

            def files(name: str) -> Path:
                return result.path(f"{ARRAYS}/{name}")

            return format_1.read(files) if result.manifest["format_version"] == 1 else storage.read(Study, files)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, zipfile.BadZipFile) as error:
        raise ResultError(f"The result in {folder} is damaged ({error}). Restore it, or run it again.") from error
