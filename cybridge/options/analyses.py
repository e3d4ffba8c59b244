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


MATRIX = Input("matrix", "Expression matrix, or a folder or archive with a file for each sample.", required=True)
SAMPLES = Input("samples", "Sample sheet: a row for each sample, with its traits, batch or subject.")
PROBE_MAP = Input("probe_map", "The gene of each probe or transcript: two columns, a GEO platform table or a GTF.")
GENE_SETS = Input(
    "gene_sets", "Further gene sets to test: GMT files, tables, or the words reactome and wikipathways.", many=True
)
REGULATORS = Input(
    "regulators", "Candidate regulators to rank for each module: a list of genes, or a table of their targets."
)
MODULES = Input("modules", "Modules from WGCNA or another program: genes with their colour or number, or a GMT file.")
MATRICES = Input("matrices", "Expression matrices, one for each cohort.", required=True, many=True)
RESULT = Input("result", "Result folder.", required=True, saved=True)
GO_FILES = (
    Input("ontology", "The ontology, as an OBO file such as go-basic.obo."),
    Input("annotations", "The genes' GO terms: a GAF, gene2go or GMT file, or two columns."),
    Input("gene_info", "NCBI's gene_info file, to match Entrez and Ensembl ids."),
)

ANALYSES = {
    "demo": Analysis(
        "Analyse the bundled influenza study, offline.", "demo", study.RunOptions, go="unused", pushes=True
    ),
    "run": Analysis(
        "Find the network and the modules, with their GO terms and traits.",
        "analyze",
        study.RunOptions,
        (MATRIX, SAMPLES, PROBE_MAP, GENE_SETS, REGULATORS, MODULES),
        pushes=True,
    ),
    "network": Analysis(
        "Find only the co-expression network.",
        "network_study",
        study.NetworkStudyOptions,
        (MATRIX, SAMPLES, PROBE_MAP),
        go="unused",
    ),
    "modules": Analysis(
        "Find only the modules, with their GO terms and traits.",
        "module_study",
        study.ModuleStudyOptions,
        (MATRIX, SAMPLES, PROBE_MAP, GENE_SETS, REGULATORS, MODULES),
    ),
    "enrich": Analysis(
        "Test your own gene lists for GO terms and pathways.",
        "list_study",
        study.ListStudyOptions,
        (
            Input("lists", "Gene lists, one file for each.", required=True, many=True),
            Input("background", "The genes that could have been on the lists. Default: all annotated genes."),
            GENE_SETS,
        ),
        go="required",
    ),
    "compare": Analysis(
        "Find the modules, genes and edges that differ between two conditions.",
        "compare",
        study.CompareOptions,
        (
            MATRIX,
            Input("samples", "Sample sheet with each sample's condition. An h5ad file brings its own."),
            PROBE_MAP,
            GENE_SETS,
            Input("differential", "Your DESeq2, edgeR or limma table, to use in place of cybridge's own test."),
        ),
        pushes=True,
    ),
    "consensus": Analysis(
        "Find the modules that hold in each of several cohorts.",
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
        "Test whether a result's modules are preserved in another cohort, and follow its traits.",
        "projected_study",
        follow_up.ProjectOptions,
        (RESULT, Input("matrix", "The other cohort's expression matrix.", required=True), SAMPLES, PROBE_MAP),
    ),
    "revise": Analysis(
        "Rename, merge or split a result's modules, or change its traits, gene sets or options.",
        "revised_study",
        follow_up.ReviseOptions,
        (RESULT, Input("samples", "A sample sheet with further or corrected columns."), GENE_SETS, REGULATORS, MODULES),
        go="asked",
    ),
    "evaluate": Analysis(
        "Score a result: its topology, its edges against a reference network, and its modules.",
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
