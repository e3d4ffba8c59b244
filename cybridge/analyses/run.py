"""From a matrix to its network, modules, GO terms and traits."""

from typing import Any

from cybridge.analyses.draft import Draft, File, Go, Table
from cybridge.analyses.study import Study
from cybridge.modules import enrich_modules, sgc
from cybridge.network import engnet
from cybridge.options.base import takes
from cybridge.options.go import TermOptions
from cybridge.options.modules import ModuleOptions
from cybridge.options.network import NetworkOptions
from cybridge.options.study import ModuleStudyOptions, NetworkStudyOptions, RunOptions


@takes(RunOptions)
def analyze(
    matrix: Any,
    go: Go = None,
    *,
    samples: Table | None = None,
    probe_map: File | None = None,
    client: Any = None,
    **options: Any,
) -> Study:
    """Prepare a matrix, and find its EnGNet network, its SGC modules and their GO terms.

    `matrix` is a file, a DataFrame of genes x samples, an AnnData, or the result of `prepare`. Without `go` the modules
    come from expression alone. With a sheet of `samples` the modules are related to its traits. `client` is a Dask
    client to share out the work on gene pairs.

    >>> study = cb.analyze("liver.tsv", cb.load_go("human"))  # doctest: +SKIP
    """
    settings = RunOptions.parse(options)
    draft = Draft(matrix, settings, samples, probe_map)
    _add_modules(draft, go, settings, client)  # First, so that the paper preset's memory refusal comes early.
    _add_network(draft, settings, client)
    return draft.finish("run")


def network_study(matrix: Any, *, samples: Table | None = None, probe_map: File | None = None, **options: Any) -> Study:
    """`analyze` with the network alone."""
    settings = NetworkStudyOptions.parse(options)
    draft = Draft(matrix, settings, samples, probe_map)
    _add_network(draft, settings)
    return draft.finish("network")


def module_study(
    matrix: Any, go: Go = None, *, samples: Table | None = None, probe_map: File | None = None, **options: Any
) -> Study:
    """`analyze` without the network."""
    settings = ModuleStudyOptions.parse(options)
    draft = Draft(matrix, settings, samples, probe_map)
    _add_modules(draft, go, settings)
    return draft.finish("modules")


@takes(RunOptions)
def demo(**options: Any) -> Study:
    """`analyze` the bundled influenza challenge study (Huang et al. 2011, GEO GSE30550), offline."""
    from cybridge import example
    from cybridge.go import load_go

    go = load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS)
    usual = {"title": "Influenza challenge", "subject": "subject"}
    return analyze(example.MATRIX, go, samples=example.SAMPLES, **usual | options)


def _add_network(draft: Draft, settings: NetworkStudyOptions, client: Any = None) -> None:
    with draft.stages.timed("network", "Inferring the network"):
        draft.parts["network"] = engnet(draft.expression, client=client, **settings.as_dict(NetworkOptions))


def _add_modules(draft: Draft, go: Go, settings: ModuleStudyOptions, client: Any = None) -> None:
    annotations = draft.annotate(go)
    with draft.stages.timed("modules", "Finding modules"):
        modules = sgc(draft.expression, annotations, client=client, **settings.as_dict(ModuleOptions))
    draft.add_modules(modules, settings)
    if annotations:
        with draft.stages.timed("enrichment", "Testing GO terms"):
            draft.parts["enrichment"] = enrich_modules(modules, annotations, **settings.as_dict(TermOptions))
