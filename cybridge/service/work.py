"""What worker processes do. Every function here takes and returns plain data."""

import dataclasses
import importlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import orjson
import pandas as pd

from cybridge import cytoscape, store
from cybridge.analyses import Study, perform
from cybridge.analyses.contrast import REFERENCE_WORDS
from cybridge.errors import CytoscapeAbsent, DownloadError
from cybridge.files import new_file
from cybridge.genesets import GeneOntology
from cybridge.genesets.organisms import organism_named
from cybridge.genesets.sources import listed_sources
from cybridge.go import load_go
from cybridge.options.base import ComputeOptions
from cybridge.options.cytoscape import ConnectionOptions
from cybridge.options.expression import ReadOptions
from cybridge.options.go import GoOptions
from cybridge.reading import read_samples, read_sparse_or_dense
from cybridge.service.jobs import Job
from cybridge.service.offered import JOBS, only
from cybridge.service.refusals import MissingError
from cybridge.wording import flag, respell

PREVIEW = 4  # rows and columns
MAX_LEVELS = 30  # of a sample sheet's column, beyond which they are not listed


@dataclasses.dataclass(frozen=True)
class Operator:
    """The operator's part in every job: keywords for `load_go`, and the `ComputeOptions`."""

    go_source: Mapping[str, Any]
    compute: ComputeOptions

    @property
    def go_name(self) -> str | None:
        """What to call the GO that applies unless a request names an organism."""
        annotations = self.go_source.get("annotations")
        sets = ", ".join(Path(one).name for one in listed_sources(self.go_source.get("gene_sets")))
        return Path(annotations).name if annotations else self.go_source.get("organism") or sets or None

    def go_keywords(self, options: Mapping[str, Any]) -> dict[str, Any] | None:
        """An organism other than the operator's replaces the operator's files."""
        chosen = {name: value for name, value in only(options, GoOptions.names()).items() if value is not None}
        source = {name: value for name, value in self.go_source.items() if value is not None and name != "refresh_go"}
        if "organism" in chosen and not _same_organism(chosen["organism"], source.get("organism")):
            source = only(source, GoOptions.names())
        source |= chosen
        if pathways := options.get("pathways"):
            source["gene_sets"] = [*listed_sources(source.get("gene_sets")), *pathways]
        return source if source.keys() & {"organism", "ontology", "annotations", "gene_sets"} else None

    def go(self, options: Mapping[str, Any]) -> GeneOntology | None:
        keywords = self.go_keywords(options)
        try:
            return None if keywords is None else load_go(**keywords)
        except DownloadError as error:
            raise DownloadError(f"{respell(str(error), flag)}\nThose flags go to 'cybridge serve'.") from None


def _same_organism(one: str, other: str | None) -> bool:
    return other is not None and organism_named(one) == organism_named(other)


def warm_up() -> None:
    """Load what the library otherwise loads on first use."""
    for module in ("numba", "igraph", "matplotlib.figure", "pyarrow.parquet", "cybridge.report"):
        importlib.import_module(module)


def input_paths(job: Job, folder: Path) -> dict[str, Any]:
    """The job's files as `perform` takes them."""
    many = {one.name for one in JOBS[job.analysis].inputs if one.many}
    paths = {name: [folder / path for path in kept] for name, kept in job.request["inputs"].items()}
    return {name: some if name in many else some[0] for name, some in paths.items()}


def analyse(operator: Operator, job: Job, folder: Path) -> Study:
    offered, options = JOBS[job.analysis], job.request["options"] | operator.compute.as_dict()
    inputs = input_paths(job, folder) | {one.name: earlier_study(job, folder) for one in offered.inputs if one.saved}
    go = None if offered.go == "unused" or job.request.get("keeps_go") else operator.go(options)
    return perform(job.analysis, inputs, go, only(options, offered.options.names()))


def keep(study: Study, folder: Path) -> tuple[str, dict[str, Any]]:
    """Save the study as the result of the job in `folder`, and give the job's summary and outcome."""
    result = store.save(study, folder / "result")
    files = sorted(path.relative_to(result).as_posix() for path in result.rglob("*") if path.is_file())
    return "\n".join(study.findings()), {"study": study.id, "files": files}


def earlier_study(job: Job, folder: Path) -> Study:
    """The result of the job that this one follows up."""
    result = folder.parent / job.request["of"] / "result"
    if not result.is_dir():
        raise MissingError("The analysis that this job follows up has been deleted.")
    return store.load(result)


def run_job(operator: Operator, job: Job, folder: Path) -> tuple[str, dict[str, Any]]:
    study = analyse(operator, job, folder)
    summary, outcome = keep(study, folder)
    if answer := JOBS[job.analysis].answer:
        return study.parts[answer].summary(), outcome | _plain(study.parts[answer].facts())
    return summary, outcome


def read(matrix: Path, sheet: Path | None, options: Mapping[str, Any]) -> dict[str, Any]:
    """How an analysis would read `matrix`, and the sample sheet against it."""
    reading = read_sparse_or_dense(matrix, ReadOptions.parse(options))
    corner = reading.corner(PREVIEW)
    samples = None if sheet is None else read_samples(sheet, list(reading.samples))
    return _plain(
        {
            "summary": reading.summary(),
            "genes": len(reading.identity),
            "samples": len(reading.samples),
            "warnings": reading.warnings,
            "preview": {"genes": list(corner.index), "samples": list(corner), "values": corner.to_numpy().tolist()},
            "columns": [] if samples is None else [_describe(column) for _, column in samples.items()],
        }
    )


def _describe(column: pd.Series) -> dict[str, Any]:
    numeric = pd.api.types.is_numeric_dtype(column)
    levels = [f"{level:.15g}" if numeric else level for level in sorted(column.dropna().unique())]
    levels.sort(key=lambda level: not REFERENCE_WORDS.search(level))
    return {"name": column.name, "numeric": numeric, "levels": levels if len(levels) <= MAX_LEVELS else []}


def push(result: Path, options: Mapping[str, Any]) -> None:
    """Whoever clicks cannot see where this goes, and on a shared server the usual port may be a colleague's tunnel."""
    if not cytoscape.is_users_own(ConnectionOptions(cytoscape_url=options["cytoscape_url"])):
        raise CytoscapeAbsent(
            "No Cytoscape is running under the service's account, so nothing was sent. Start it and try again, or "
            "open the result in Cytoscape Web. The operator can name another Cytoscape with --cytoscape-url."
        )
    store.push_saved(result, **options)


def write_importable(result: Path, target: Path, size: int) -> None:
    with new_file(target) as draft:
        draft.write_bytes(cytoscape.network_within(store.load(result), size))


def _plain(value: Any) -> Any:
    """`value` as strict JSON holds it: tables become records, and what is not finite becomes None."""

    def convert(other: Any) -> Any:
        if isinstance(other, pd.DataFrame):
            return other.to_dict("records")
        return None if other is pd.NA else other.tolist()

    return orjson.loads(orjson.dumps(value, default=convert, option=orjson.OPT_NON_STR_KEYS))
