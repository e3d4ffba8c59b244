"""Saving a study as a result folder, and loading it back."""

from pathlib import Path

import orjson

from cybridge.analyses import Study, as_study
from cybridge.analyses.stages import Stages
from cybridge.errors import ResultError
from cybridge.model.result import Result
from cybridge.store.arrays import decode, encode
from cybridge.store.folder import draft_for, opened
from cybridge.store.manifest import checksum, write_manifest
from cybridge.store.tables import study_tables, write_table

ARRAYS = "arrays"
CONTENTS = "study.json"


def save(study: Result, folder: str | Path) -> Path:
    """Write a study, network, modules or enrichment as a result folder, and return its path.

    The result appears whole or not at all. It replaces an earlier result in that folder, and leaves other files alone.
    """
    from cybridge.cytoscape import handover_files, to_cx2
    from cybridge.report import render_report
    from cybridge.views import views

    study, folder = as_study(study), Path(folder).expanduser()
    stages = Stages(dict(study.seconds))
    with draft_for(folder) as draft:
        with stages.timed("tables", "Writing tables"):
            for name, table in study_tables(study):
                write_table(table, draft / name)
            for name, text in handover_files(study).items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(text.encode())
            (draft / ARRAYS).mkdir()
            (draft / ARRAYS / CONTENTS).write_bytes(orjson.dumps(encode(study, draft / ARRAYS, "study")))
        with stages.timed("layout", "Laying out the views"):
            for name, view in views(study).items():
                (draft / f"{name}.cx2").write_bytes(orjson.dumps(to_cx2(view)))
        with stages.timed("report", "Drawing the report"):
            (draft / "report.html").write_bytes(render_report(study).encode())
        write_manifest(study, draft, stages.seconds)
    return folder


def load(folder: str | Path) -> Study:
    """Open a result folder. The study is as it was saved, whatever has been done to the tables since."""
    folder = Path(folder).expanduser()
    try:
        with opened(folder) as result:
            for name, expected in result.manifest["files"].items():
                if name.startswith(f"{ARRAYS}/") and checksum(result.path(name)) != expected:
                    raise ValueError(f"{name} has changed")
            contents = orjson.loads(result.path(f"{ARRAYS}/{CONTENTS}").read_bytes())
            return decode(contents, lambda name: result.path(f"{ARRAYS}/{name}"))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ResultError(f"The result in {folder} is damaged ({error}). Restore it, or run it again.") from error
