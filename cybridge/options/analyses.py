"""Each analysis, declared once. Its command, its REST route and its jobs follow from this."""

from dataclasses import dataclass
from typing import Literal

from cybridge.options import follow_up, study
from cybridge.options.base import Options


@dataclass(frozen=True)
class Input:
    """A file that an analysis reads, or, if `saved`, a result folder, which its function gets as a study."""

    name: str
    help: str
    required: bool = False
    many: bool = False
    saved: bool = False


@dataclass(frozen=True)
class Analysis:
    """What an analysis takes, and what is done with its result.

    Attributes
    ----------
    function
        Its name in `cybridge.analyses`. It takes the inputs, `go` and the options by keyword, and returns a study.
    inputs
        The main one comes first.
    go
        Whether it takes GO. Under "asked", the result that it starts from keeps its own unless the user names another.
    pushes
        Whether the result goes to Cytoscape unless the user says otherwise.
    answer
        The part of the study that the user asked for, if that is figures to print. Saving it is then optional.
    """

    help: str
    function: str
    options: type[Options]
    inputs: tuple[Input, ...] = ()
    go: Literal["optional", "required", "asked", "unused"] = "optional"
    pushes: bool = False
    answer: str | None = None

    @property
    def follows_up(self) -> bool:
        """Whether it starts from a saved result."""
        return any(one.saved for one in self.inputs)

    @property
    def main_inputs(self) -> list[Input]:
        """Those that a command takes without a flag."""
        return [one for one in self.inputs if one.required]


MATRIX = Input("matrix", "Expression matrix, genes x samples, or a folder or archive with a table each.", required=True)
SAMPLES = Input("samples", "Sample sheet: a row for each sample, with its traits, batch or subject.")
PROBE_MAP = Input("probe_map", "The genes of probes or transcripts: two columns, a GEO platform table or a GTF.")
GENE_SETS = Input(
    "gene_sets", "Gene sets to test beside GO or without it: GMT files, tables, reactome or wikipathways.", many=True
)
REGULATORS = Input("regulators", "Transcription factors to rank for each module, with or without their targets.")
MODULES = Input("modules", "Modules to take instead of finding them: genes with their colour or number, or a GMT file.")
MATRICES = Input("matrices", "Expression matrices, one for each cohort.", required=True, many=True)
RESULT = Input("result", "Result folder.", required=True, saved=True)
GO_FILES = (
    Input("ontology", "The ontology, as an OBO file such as go-basic.obo."),
    Input("annotations", "Genes' GO terms: GAF, gene2go, GMT or two columns."),
    Input("gene_info", "NCBI's gene_info file, to match Entrez and Ensembl ids."),
)

ANALYSES = {
    "demo": Analysis(
        "Run everything on the bundled influenza study, offline.", "demo", study.RunOptions, go="unused", pushes=True
    ),
    "run": Analysis(
        "Network, modules, GO terms and traits.",
        "analyze",
        study.RunOptions,
        (MATRIX, SAMPLES, PROBE_MAP, GENE_SETS, REGULATORS, MODULES),
        pushes=True,
    ),
    "network": Analysis(
        "The EnGNet co-expression network alone.",
        "network_study",
        study.NetworkStudyOptions,
        (MATRIX, SAMPLES, PROBE_MAP),
        go="unused",
    ),
    "modules": Analysis(
        "SGC modules alone, with their GO terms.",
        "module_study",
        study.ModuleStudyOptions,
        (MATRIX, SAMPLES, PROBE_MAP, GENE_SETS, REGULATORS, MODULES),
    ),
    "enrich": Analysis(
        "GO terms, pathways and their groups for gene lists.",
        "list_study",
        study.ListStudyOptions,
        (
            Input("lists", "Gene lists, a file each.", required=True, many=True),
            Input("background", "The genes that could have been on the lists. All annotated genes if left out."),
            GENE_SETS,
        ),
        go="required",
    ),
    "compare": Analysis(
        "A network for each of two conditions, merged, with what changed.",
        "compare",
        study.CompareOptions,
        (
            MATRIX,
            Input("samples", "Sample sheet with each sample's condition. For single cells, obs if left out."),
            PROBE_MAP,
            GENE_SETS,
            Input("differential", "Your DESeq2, edgeR or limma table, to use in place of cybridge's own test."),
        ),
        pushes=True,
    ),
    "consensus": Analysis(
        "The modules that hold in every one of several cohorts.",
        "consensus",
        study.ModuleStudyOptions,
        (
            MATRICES,
            Input("samples", "One sample sheet for all the matrices, or one for each in their order.", many=True),
            Input("probe_map", "Probe ids and their genes: one file for all the matrices, or one for each.", many=True),
            GENE_SETS,
            REGULATORS,
        ),
    ),
    "project": Analysis(
        "A result's modules in another cohort: their eigengenes, traits and preservation.",
        "projected_study",
        follow_up.ProjectOptions,
        (RESULT, Input("matrix", "The other cohort's expression matrix.", required=True), SAMPLES, PROBE_MAP),
    ),
    "revise": Analysis(
        "A result with modules renamed, merged or split, or with other traits, gene sets or options. "
        "What is left out stays as the result has it.",
        "revised_study",
        follow_up.ReviseOptions,
        (RESULT, Input("samples", "A sample sheet with further or corrected columns."), GENE_SETS, REGULATORS, MODULES),
        go="asked",
    ),
    "evaluate": Analysis(
        "A result's topology, its precision and recall against a reference network, and the quality of its modules.",
        "evaluated_study",
        Options,
        (
            RESULT,
            Input("reference", "Reference edges: GeneMANIA, STRING, BioGRID, YeastNet, SIF or two columns."),
            Input("labels", "Genes and their modules from another tool, to score in place of the result's own."),
        ),
        answer="evaluation",
    ),
}
