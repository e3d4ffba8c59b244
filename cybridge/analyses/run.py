"""From a matrix to its network, modules, GO terms and traits."""

from typing import Any, Unpack

from cybridge.analyses.gene_sets import Factors
from cybridge.analyses.pipeline import File, Go, Pipeline, Table
from cybridge.analyses.study import Study
from cybridge.genesets import GeneSetFiles
from cybridge.model import keeps_warnings
from cybridge.modules.imported import TheirModules
from cybridge.options.base import takes
from cybridge.options.keywords import RunKeywords
from cybridge.options.study import ModuleStudyOptions, NetworkStudyOptions, RunOptions


@takes(RunOptions)
@keeps_warnings
def analyze(
    matrix: Any,
    go: Go = None,
    *,
    samples: Table | None = None,
    probe_map: File | None = None,
    gene_sets: GeneSetFiles = None,
    regulators: Factors = None,
    modules: TheirModules | None = None,
    client: Any = None,
    **options: Unpack[RunKeywords],
) -> Study:
    """Prepare a matrix, and find its network, its modules, their GO terms and their relation to traits.

    Parameters
    ----------
    matrix
        A file, a DataFrame of genes x samples, an AnnData, or what `prepare` returns.
    go
        What `load_go` returns. Without it there are no GO terms.
    samples
        The sample sheet, as a file or a DataFrame. The modules are related to its columns.
    probe_map
        A file of probes and their genes.
    gene_sets
        Collections to test beside GO or without it: GMT files, tables, dicts of lists, "reactome" or "wikipathways".
    regulators
        Transcription factors to rank for each module, as a file or a list, with or without their targets. GO's if
        left out.
    modules
        Another program's modules, to take instead of finding any: a file, a Series of labels, or a dict of lists.
    client
        A Dask client whose workers share the work on gene pairs.

    Returns
    -------
    Study
        All of these results, with a table of `genes` and a `module_table`.

    References
    ----------
    Gómez-Vela et al. 2019, Ensemble and greedy approach for the reconstruction of large gene co-expression networks.
    doi:10.3390/e21121139

    Aghaieabiane and Koutis 2024, SGCP: a spectral self-learning method for clustering genes in co-expression networks.
    doi:10.1186/s12859-024-05848-w

    Examples
    --------
    >>> go = cb.load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS)
    >>> study = cb.analyze(example.MATRIX, go, samples=example.SAMPLES, subject="subject", top=300)
    >>> len(study.genes), study.params["data_kind"]
    (300, 'log')
    """
    settings = RunOptions.parse(options)
    run = Pipeline.start("run", settings, matrix, samples, probe_map)
    run.add_annotations(go, gene_sets, regulators)
    # First, so that the paper preset's memory refusal comes early.
    run.add_named_modules(run.find_modules(run.expression, client, modules, go))
    run.add_network(client)
    return run.finish()


@keeps_warnings
def network_study(matrix: Any, *, samples: Table | None = None, probe_map: File | None = None, **options: Any) -> Study:
    """`analyze` with the network alone."""
    settings = NetworkStudyOptions.parse(options)
    run = Pipeline.start("network", settings, matrix, samples, probe_map)
    run.add_network()
    return run.finish()


@keeps_warnings
def module_study(
    matrix: Any,
    go: Go = None,
    *,
    samples: Table | None = None,
    probe_map: File | None = None,
    gene_sets: GeneSetFiles = None,
    regulators: Factors = None,
    modules: TheirModules | None = None,
    **options: Any,
) -> Study:
    """`analyze` without the network."""
    settings = ModuleStudyOptions.parse(options)
    run = Pipeline.start("modules", settings, matrix, samples, probe_map)
    run.add_annotations(go, gene_sets, regulators)
    run.add_named_modules(run.find_modules(run.expression, None, modules, go))
    return run.finish()


@takes(RunOptions)
def demo(**options: Unpack[RunKeywords]) -> Study:
    """Run `analyze` on the bundled influenza challenge study, offline.

    Parameters
    ----------

    Returns
    -------
    Study
        As from `analyze`.

    References
    ----------
    Huang et al. 2011, PLoS Genetics 7:e1002234. The data are GEO GSE30550.

    Examples
    --------
    >>> cb.demo(top=300).title
    'Influenza challenge'
    """
    from cybridge import example
    from cybridge.go import load_go

    go = load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS)
    usual: RunKeywords = {"title": "Influenza challenge", "subject": "subject"}
    return analyze(example.MATRIX, go, samples=example.SAMPLES, **usual | options)
