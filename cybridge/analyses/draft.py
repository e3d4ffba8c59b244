"""A study in the making: the steps that the analyses of a matrix share."""

import re
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from cybridge.analyses.stages import Stages
from cybridge.analyses.study import Study, fingerprint
from cybridge.errors import InputError
from cybridge.genesets import Annotations, GeneOntology, check_go
from cybridge.model import Expression, Reading
from cybridge.model.result import Result
from cybridge.modules import Modules
from cybridge.modules.eigengenes import eigengenes
from cybridge.modules.traits import relate_traits, sheet_column
from cybridge.options.base import PresetOptions
from cybridge.options.expression import PrepareOptions, ReadOptions
from cybridge.options.study import DesignOptions, MatrixOptions
from cybridge.preparation import prepare
from cybridge.preparation.matrix import is_anndata
from cybridge.progress import note, warn
from cybridge.reading import read_matrix, read_samples
from cybridge.reading.tables.headings import SUBJECT
from cybridge.wording import setting

Go = GeneOntology | Annotations | None
File = str | Path
Table: TypeAlias = File | pd.DataFrame
NAMING_COLUMNS = ("by", "subject", "traits")
NO_GO = (
    "No GO annotations were given, so the modules come from expression alone and there are no GO terms. "
    "Name the organism (`organism`), or give `ontology` and `annotations`."
)


def short_name(file: str) -> str:
    """A file's name without its folder and endings."""
    return re.sub(r"(\.[A-Za-z]\w{1,3})?(\.gz)?$", "", Path(file).name) or file


class Draft:
    """Reads and prepares a matrix, then gathers the parts of its study with their times and warnings."""

    def __init__(self, matrix: Any, settings: MatrixOptions, samples: Table | None, probe_map: File | None) -> None:
        self.settings = settings
        self.stages = Stages(threads=settings.threads)
        self.parts: dict[str, Any] = {}
        self.warnings: list[str] = []
        self.source: dict[str, Any] = {}
        _refuse_idle_options(matrix, settings, probe_map)
        if samples is None and is_anndata(matrix) and any(getattr(settings, name, None) for name in NAMING_COLUMNS):
            samples = matrix.obs
        if isinstance(matrix, str | Path):
            with self.stages.timed("read", "Reading the matrix"):
                matrix = read_matrix(matrix, **settings.as_dict(ReadOptions))
        if isinstance(matrix, Reading):
            note(matrix.summary())
            self.source = {"name": matrix.name, "sha256": matrix.sha256, "reading": matrix.summary()}
            self.warnings += map(warn, matrix.warnings)
        if isinstance(matrix, Expression):
            self.expression = matrix
        else:
            with self.stages.timed("prepare", "Preparing the matrix"):
                self.expression = prepare(matrix, samples, probe_map, **settings.as_dict(PrepareOptions))
        self.source.setdefault("sha256", None)
        self.samples = None if samples is None else read_samples(samples, list(self.expression.values.columns))
        if isinstance(settings, DesignOptions):
            if settings.subject is not None:
                sheet_column(self.samples, settings.subject, "subject")
            for name in settings.traits:
                sheet_column(self.samples, name, "traits")
            if settings.subject is None and self.samples is not None:
                self.warnings += map(warn, _unnamed_subjects(self.samples))

    def annotate(self, go: Go) -> Annotations | None:
        """The genes' annotations. The study goes on without them if there is no GO, or if too few ids match it."""
        if go is None:
            self.warnings.append(warn(NO_GO))
            return None
        check_go(go)
        with self.stages.timed("annotate", "Matching genes to GO"):
            try:
                annotations = go.annotate(self.expression.values.index, self.expression.symbols)
            except InputError as error:
                self.warnings.append(warn(f"There are no GO terms in this result. {error}"))
                return None
        self.parts["annotations"] = annotations
        return annotations

    def add_modules(self, modules: Modules, design: DesignOptions) -> None:
        """Keep `modules` with their eigengenes and, given a sample sheet, their relation to its traits."""
        values = self.expression.values
        with self.stages.timed("traits", "Summarising the modules"):
            profiles = eigengenes(values, modules.labels)
            self.parts |= {"modules": modules, "eigengenes": profiles}
            if self.samples is not None:
                self.parts["traits"] = relate_traits(values, profiles, self.samples, design.subject, design.traits)

    def finish(self, command: str, *identity: object) -> Study:
        """The study. `identity` is whatever, beside the data, tells it from another study by the same command."""
        results: dict[str, Result] = {"expression": self.expression, **self.parts}
        source = self.source | {"sha256": self.source["sha256"] or fingerprint(self.expression.values)}
        return Study(
            title=self.settings.title or short_name(source.get("name", "Expression")),
            command=command,
            id=fingerprint(
                command, source["sha256"], self.expression.values.columns.tolist(), self.settings.title, *identity
            ),
            source=source,
            expression=self.expression,
            samples=self.samples,
            params=_as_used(self.settings.as_dict(), results),
            warnings=tuple(
                dict.fromkeys([*self.warnings, *(text for part in results.values() for text in part.warnings)])
            ),
            seconds=self.stages.seconds,
            **self.parts,
        )


def _refuse_idle_options(matrix: Any, settings: MatrixOptions, probe_map: File | None) -> None:
    """Options of a step that the matrix is already past would do nothing."""
    usual = MatrixOptions()
    changed = {name for name in MatrixOptions.names() if getattr(settings, name) != getattr(usual, name)}
    if not isinstance(matrix, str | Path) and (idle := changed.intersection(ReadOptions.names())):
        raise InputError(
            f"The option `{min(idle)}` is for reading a file. Pass the file's path, or leave the option out and change "
            "the data first, as with frame.T, frame.drop(columns=...) or adata.to_df(layer).T."
        )
    idle = changed.intersection(PrepareOptions.names()).difference(PresetOptions.names())
    if isinstance(matrix, Expression) and (idle or probe_map is not None):
        raise InputError(
            f"This matrix is already prepared. Give `{min(idle, default='probe_map')}` to prepare instead."
        )


def _unnamed_subjects(sheet: pd.DataFrame) -> list[str]:
    """A warning if a column looks like the subjects of repeated samples."""
    return [
        f"Several samples share a {name!r}, but each was counted as independent, so p-values may be far too small. "
        f"If they come from one individual, pass {setting('subject', name)}."
        for name, column in sheet.items()
        if str(name) in SUBJECT and 1 < column.nunique() < column.count()
    ][:1]


def _as_used(given: dict[str, Any], results: dict[str, Result]) -> dict[str, Any]:
    """The options, with what the results chose for those left open. Where they chose differently, each is named."""
    chosen: dict[str, dict[str, Any]] = {}
    for part, result in results.items():
        for name, value in result.params.items():
            if given.get(name) in (None, ()):
                chosen.setdefault(name, {})[part] = value
    used = dict(given)
    for name, by_part in chosen.items():
        first, *others = by_part.values()
        agreed = all(other == first for other in others)
        used |= {name: first} if agreed else {f"{part}_{name}": value for part, value in by_part.items()}
    return used
