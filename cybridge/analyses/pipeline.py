"""The steps that the analyses of a matrix share."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeAlias

import pandas as pd

from cybridge.analyses.gene_sets import Factors, Go, read_regulators, regulator_genes, together
from cybridge.analyses.stages import Stages
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.files import short_name
from cybridge.genesets import Annotations, Enrichment, GeneOntology, GeneSetFiles
from cybridge.model import Expression, Reading, fingerprint
from cybridge.model.cells import SparseReading
from cybridge.model.result import Result
from cybridge.modules import Modules, enrich_modules, sgc
from cybridge.modules.imported import TheirModules, imported_modules
from cybridge.modules.regulators import rank_regulators
from cybridge.modules.traits import relate_traits
from cybridge.network import engnet
from cybridge.options.base import ComputeOptions, PresetOptions
from cybridge.options.expression import PrepareOptions, ReadOptions, SubjectOptions
from cybridge.options.go import TermOptions
from cybridge.options.modules import ModuleOptions
from cybridge.options.network import DampingOptions, NetworkOptions
from cybridge.options.study import MatrixOptions
from cybridge.preparation import prepare_matrix, read_design
from cybridge.progress import note, warn
from cybridge.reading import read_sparse_or_dense

File = str | Path
Table: TypeAlias = File | pd.DataFrame
NO_GO = (
    "No GO annotations were given, so there are no GO terms, and modules are named by their genes. "
    "Name the organism (`organism`), or give `ontology` and `annotations`, or `gene_sets`."
)


@dataclass
class Pipeline:
    """Adds one result after another to its `study`. `factors` are the regulators that the user gave."""

    settings: MatrixOptions
    stages: Stages
    expression: Expression
    study: Study
    factors: pd.Index | None = None

    @classmethod
    def start(
        cls,
        command: str,
        settings: MatrixOptions,
        matrix: Any,
        samples: Table | None,
        probe_map: File | None,
        stages: Stages | None = None,
    ) -> Self:
        """Read and prepare a matrix."""
        stages = stages or Stages(threads=settings.threads)
        _refuse_idle_options(matrix, settings, probe_map)
        if isinstance(matrix, str | Path):
            with stages.timed("read", "Reading the matrix"):
                matrix = read_sparse_or_dense(matrix, ReadOptions(**settings.as_dict(ReadOptions)))
        if isinstance(matrix, Reading | SparseReading):
            note(matrix.summary())
        if isinstance(matrix, Expression):
            independent = settings.independent or (matrix.params.get("independent", False) and not settings.subject)
            design = read_design(samples, matrix.design, replace(settings, independent=independent))
            expression = replace(matrix, design=design)
        else:
            with stages.timed("prepare", "Preparing the matrix"):
                expression = prepare_matrix(matrix, samples, probe_map, settings)
        title = settings.title or short_name(expression.source.get("name", "Expression"))
        return cls(settings, stages, expression, Study(title=title, command=command, id="", source=expression.source))

    def add_annotations(
        self, go: Go, gene_sets: GeneSetFiles = None, regulators: Factors = None, *, required: bool = False
    ) -> Annotations | None:
        """Match the genes to GO and the gene sets. Unless `required`, the study goes on without if too few match."""
        names, targets = read_regulators(regulators)
        go = together(together(go, targets), gene_sets)
        if go is None:
            warn(NO_GO)
        else:
            with self.stages.timed("annotate", "Matching genes to their terms"):
                try:
                    self.study = replace(self.study, annotations=go.annotate(self.expression.identity))
                except InputError as error:
                    if required:
                        raise
                    warn(f"There are no {'GO terms' if go.release else 'gene sets'} in this result. {error}")
                if isinstance(go, GeneOntology):
                    self._name_dropped(go)
        if names is not None:
            self.factors = regulator_genes(names, self.expression.identity, go)
        return self.study.annotations

    def _name_dropped(self, go: GeneOntology) -> None:
        """Readers look for a gene by its symbol, whether or not it was analysed."""
        if (dropped := self.expression.dropped) is not None and self.expression.identity.kind == "gene":
            symbols = dropped["symbol"].where(dropped["symbol"].notna(), go.symbols_of(dropped.index))
            self.expression = replace(self.expression, dropped=dropped.assign(symbol=symbols))

    def add_network(self, client: Any = None) -> None:
        with self.stages.timed("network", "Inferring the network"):
            network = engnet(self.expression, client=client, **self.settings.as_dict(NetworkOptions))
        self.study = replace(self.study, network=network)

    def find_modules(
        self, expression: Expression, client: Any, given: TheirModules | None = None, go: Go = None
    ) -> Modules:
        """The modules of the matrix or of some of its samples, or else the `given` ones, whose ids `go` may match."""
        annotations, options = self.study.annotations, self.settings.as_dict(ModuleOptions)
        with self.stages.timed("modules", "Finding modules" if given is None else "Reading the modules"):
            if given is None:
                return sgc(expression, annotations, client=client, **options)
            own = set(options).difference(DampingOptions.names(), ComputeOptions.names())
            if idle := [name for name in own if options[name] != getattr(ModuleOptions, name)]:
                raise InputError(f"The option `{min(idle)}` is for finding modules. With `modules`, leave it out.")
            identity = expression.identity.renamed(annotations.identity) if annotations else expression.identity
            return imported_modules(expression, identity, given, go)

    def name_modules(self, modules: Modules) -> tuple[Modules, Enrichment | None]:
        """The modules named by their terms, and those terms."""
        annotations = self.study.annotations
        if not (annotations and len(modules.table)):
            return modules, None
        with self.stages.timed("enrichment", "Testing GO terms"):
            enrichment = enrich_modules(modules, annotations, **self.settings.as_dict(TermOptions))
        return replace(modules, naming=enrichment.naming), enrichment

    def add_named_modules(self, modules: Modules) -> None:
        """Keep `modules` with their terms, names, traits and regulators."""
        modules, enrichment = self.name_modules(modules)
        self.add_modules(modules)
        self.study = replace(self.study, enrichment=enrichment)
        self.add_regulators()

    def add_modules(self, modules: Modules) -> None:
        """Keep `modules` with their eigengenes in all the samples and, given a sheet, their relation to its traits."""
        values, design = self.expression.values, self.expression.design
        with self.stages.timed("traits", "Summarising the modules"):
            if modules.samples != tuple(values.columns):
                modules = modules.summarised_in(self.expression)
            assert modules.eigengenes
            traits = relate_traits(self.expression.measured(), modules.eigengenes, design) if design.has_sheet else None
        self.study = replace(self.study, modules=modules, traits=traits)

    def add_regulators(self) -> None:
        """Rank the regulators of the study's modules, once those and their terms are there."""
        study = self.study
        assert study.modules
        ranked = rank_regulators(
            study.modules, self.expression.values, study.annotations, study.enrichment, self.factors
        )
        self.study = replace(study, regulators=ranked)

    def finish(self, *other_inputs: object, other_results: Iterable[Result] = ()) -> Study:
        """The study. `other_inputs` go into its id, and `other_results` served it but are not among its parts."""
        study, expression = replace(self.study, expression=self.expression), self.expression
        params = _as_used(self.settings.as_dict(), [*study.parts.values(), *other_results])
        inputs = (study.source["sha256"], study.genes[["symbol"]], expression.design.sheet, *other_inputs)
        factors = () if self.factors is None else (self.factors.tolist(),)
        theirs = (study.genes[["module"]],) if study.modules and study.modules.imported else ()
        return finished(replace(study, params=params), self.stages, *inputs, *factors, *theirs)


def finished(study: Study, stages: Stages, *inputs: object) -> Study:
    """The study with its times, the warnings of parts that were made earlier, and an id for its inputs and options."""
    options = {
        name: value for name, value in study.settings().items() if name not in (*ComputeOptions.names(), "refresh_go")
    }
    go = study.annotations and [file["sha256"] for file in study.annotations.source.values()]
    return replace(
        study,
        id=fingerprint(study.command, options, go, *inputs),
        warnings=tuple(dict.fromkeys(text for part in study.parts.values() for text in part.warnings)),
        seconds=stages.seconds,
    )


def _as_used(given: dict[str, Any], results: list[Result]) -> dict[str, Any]:
    """The options, with the value that was chosen for each that was left open, if all the results chose the same."""
    used = dict(given)
    for name, value in given.items():
        chosen = {result.params[name] for result in results if name in result.params}
        if value in (None, ()) and len(chosen) == 1:
            used[name] = chosen.pop()
    return used


def _refuse_idle_options(matrix: Any, settings: MatrixOptions, probe_map: File | None) -> None:
    """Options of a step that the matrix is already past would do nothing."""
    usual = MatrixOptions()
    changed = {name for name in MatrixOptions.names() if getattr(settings, name) != getattr(usual, name)}
    if not isinstance(matrix, str | Path) and (idle := changed.intersection(ReadOptions.names())):
        raise InputError(
            f"The option `{min(idle)}` is for reading a file. Pass the file's path, or leave the option out and change "
            "the data first, as with frame.T, frame.drop(columns=...) or adata.to_df(layer).T."
        )
    idle = changed.intersection(PrepareOptions.names()).difference(PresetOptions.names(), SubjectOptions.names())
    if isinstance(matrix, Expression):
        idle = {name for name in idle if getattr(settings, name) != matrix.params.get(name)}
        if idle or probe_map is not None:
            name = min(idle, default="probe_map")
            raise InputError(f"This matrix is already prepared. Give `{name}` to prepare instead.")
