"""What worker processes do. Every function here takes and returns plain data."""

import dataclasses
import importlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import orjson
import pandas as pd

from cybridge import cytoscape, report, store
from cybridge.analyses import Study, perform
from cybridge.errors import CytoscapeAbsent
from cybridge.files import new_file
from cybridge.genesets import GeneOntology
from cybridge.genesets.organisms import organism_named
from cybridge.genesets.sources import listed_sources
from cybridge.go import load_go
from cybridge.options.base import ComputeOptions
from cybridge.options.cytoscape import ConnectionOptions
from cybridge.options.go import GoFileOptions, GoOptions
from cybridge.service.jobs import Job
from cybridge.service.offered import GO_INPUTS, JOBS, only, uses_go
from cybridge.service.refusals import MissingError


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
        """A job's own organism or annotations, among its `options`, replace the operator's files of another species."""
        named = only(options, [*GoOptions.names(), *GO_INPUTS])
        chosen = {name: value for name, value in named.items() if value is not None}
        source = {name: value for name, value in self.go_source.items() if value is not None and name != "refresh_go"}
        if "organism" in chosen and not _same_organism(chosen["organism"], source.get("organism")):
            source = only(source, GoOptions.names())
        elif "annotations" in chosen and "organism" not in chosen:
            source = only(source, [*GoFileOptions.names(), "ontology"])
        source |= chosen
        if pathways := options.get("pathways"):
            source["gene_sets"] = [*listed_sources(source.get("gene_sets")), *pathways]
        return source if source.keys() & {"organism", "ontology", "annotations", "gene_sets"} else None

    def go(self, job: Job, folder: Path) -> GeneOntology | None:
        asked = job.request["options"] | input_paths(job, folder)
        keywords = self.go_keywords(asked)
        if keywords is None or not uses_go(job.analysis, asked):
            return None
        return load_go(**keywords)


def _same_organism(one: str, other: str | None) -> bool:
    return other is not None and organism_named(one) == organism_named(other)


def warm_up() -> None:
    """Load what the library otherwise loads on first use."""
    for module in ("numba", "igraph", "pyarrow.parquet"):
        importlib.import_module(module)


def input_paths(job: Job, folder: Path) -> dict[str, Any]:
    """The job's files as `perform` takes them."""
    many = {one.name for one in JOBS[job.analysis].inputs if one.many}
    paths = {name: [folder / path for path in kept] for name, kept in job.request["inputs"].items()}
    return {name: some if name in many else some[0] for name, some in paths.items()}


def analyse(operator: Operator, job: Job, folder: Path) -> Study:
    offered, options = JOBS[job.analysis], job.request["options"] | operator.compute.as_dict()
    inputs = only(input_paths(job, folder), [one.name for one in offered.inputs])
    inputs |= {one.name: earlier_study(job, folder) for one in offered.inputs if one.saved}
    return perform(job.analysis, inputs, operator.go(job, folder), only(options, offered.options.names()))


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
        return study.parts[answer].summary(), outcome | plain(study.parts[answer].facts())
    return summary, outcome


def draw(result: Path, name: str, path: Path, options: Mapping[str, Any]) -> None:
    report.write_figure(store.load(result), name, path, **options)


def push(result: Path, options: Mapping[str, Any]) -> None:
    """Whoever clicks cannot see where this goes, and on a shared server the usual port may be a colleague's tunnel."""
    if not cytoscape.is_users_own(ConnectionOptions(cytoscape_url=options["cytoscape_url"])):
        raise CytoscapeAbsent(
            "No Cytoscape is running under the service's account, so nothing was sent. Start it and try again, or "
            "open the result in Cytoscape Web. The operator can name another Cytoscape with --cytoscape-url."
        )
    cytoscape.push(store.load(result), **options)


def write_importable(result: Path, target: Path, size: int) -> None:
    with new_file(target) as draft:
        draft.write_bytes(cytoscape.network_within(store.load(result), size))


def plain(value: Any) -> Any:
    """`value` as strict JSON holds it: tables become records, and what is not finite becomes None."""

    def convert(other: Any) -> Any:
        if isinstance(other, pd.DataFrame):
            return other.to_dict("records")
        return None if other is pd.NA else other.tolist()

    return orjson.loads(orjson.dumps(value, default=convert, option=orjson.OPT_NON_STR_KEYS))
