"""What a worker tells about a file or a result, so that a user can choose options before a job runs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from cybridge import report, store
from cybridge.analyses.contrast import REFERENCE_WORDS
from cybridge.errors import InputError
from cybridge.model import Design, Reading
from cybridge.model.columns import find_subject
from cybridge.modules.traits import testable_columns
from cybridge.options.expression import ReadOptions
from cybridge.preparation import LEAST_SAMPLES, require_samples
from cybridge.reading import read_samples, read_sparse_or_dense
from cybridge.report.plots.catalogue import FIGURES, MODULE_PLOTS
from cybridge.service.work import plain

CORNER = 4  # rows and columns
MAX_LEVELS = 30  # of a sample sheet's column, beyond which they are not listed


def reading(matrix: Path, sheet: Path | None, preset: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """How an analysis would read `matrix`, and the sample sheet against it."""
    read = read_sparse_or_dense(matrix, ReadOptions.parse(options))
    corner = read.corner(CORNER)
    own = read.sheet if isinstance(read, Reading) and read.sheet is not None else pd.DataFrame()
    samples = own if sheet is None else read_samples(sheet, list(read.samples))
    found = _subject(samples)
    return plain(
        {
            "summary": read.summary(),
            "genes": len(read.identity),
            "samples": len(read.samples),
            "warnings": read.warnings,
            "obstacle": _obstacle(len(read.samples), preset),
            "preview": {"genes": list(corner.index), "samples": list(corner), "values": corner.to_numpy().tolist()},
            "columns": _columns(samples, found["subject"]),
            **found,
        }
    )


def outline(result: Path, sheet: Path | None) -> dict[str, Any]:
    """What a figure or a follow-up can name in a result. The columns of a further `sheet` join its own."""
    study = store.load(result)
    design = study.expression and study.expression.design
    samples, subject = (design.sheet, design.subject) if design else (pd.DataFrame(), None)
    if design and sheet:
        further = read_samples(sheet, list(samples.index))
        samples = samples.drop(columns=further.columns, errors="ignore").join(further)
    modules = {str(id): row for table in (study.module_table, study.submodule_table) for id, row in table.iterrows()}
    return plain(
        {
            "figures": [
                {"name": name, "title": title, "options": FIGURES[name].takes, "of_a_module": name in MODULE_PLOTS}
                for name, title in report.figure_names(study).items()
            ],
            "modules": [
                {"id": id, "name": modules[id]["name"] if pd.notna(modules[id]["name"]) else ""}
                for id in sorted(modules, key=lambda id: (int(id.partition(".")[0]), id))
            ],
            "columns": _columns(samples, subject),
            "subject": subject,
            "traits": design.traits if design else (),
        }
    )


def _obstacle(samples: int, preset: str) -> str | None:
    try:
        require_samples(samples, LEAST_SAMPLES[preset])
    except InputError as error:
        return str(error)
    return None


def _subject(sheet: pd.DataFrame) -> dict[str, str | None]:
    try:
        return {"subject": find_subject(sheet, taken=()), "subject_doubt": None}
    except InputError as error:
        return {"subject": None, "subject_doubt": str(error)}


def _columns(sheet: pd.DataFrame, subject: str | None) -> list[dict[str, Any]]:
    traits = set() if sheet.empty else testable_columns(Design(sheet, subject=subject))
    return [_describe(column) | {"testable": name in traits} for name, column in sheet.items()]


def _describe(column: pd.Series) -> dict[str, Any]:
    numeric = pd.api.types.is_numeric_dtype(column)
    counts = column.value_counts().sort_index().items() if column.nunique() <= MAX_LEVELS else ()
    sizes = {f"{level:.15g}" if numeric else level: size for level, size in counts}
    levels = sorted(sizes, key=lambda level: not REFERENCE_WORDS.search(level))
    return {"name": column.name, "numeric": numeric, "levels": levels, "sizes": [sizes[level] for level in levels]}
