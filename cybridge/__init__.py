"""From an expression matrix to a co-expression network, modules and GO terms in Cytoscape.

The examples in these docstrings begin with:

>>> import cybridge as cb
>>> from cybridge import example
"""

from typing import TYPE_CHECKING

from cybridge.errors import CybridgeError, CybridgeWarning, CytoscapeAbsent, CytoscapeError, InputError
from cybridge.lazy import on_demand
from cybridge.version import __version__

if TYPE_CHECKING:
    from cybridge.analyses import (
        Comparison,
        Evaluation,
        Study,
        analyze,
        compare,
        consensus,
        demo,
        enrich,
        evaluate,
        project,
        revise,
    )
    from cybridge.cli.terminal import show_progress
    from cybridge.cytoscape import Pushed, attach, export, push, send_to_cluego
    from cybridge.genesets import Annotations, Enrichment, GeneOntology
    from cybridge.go import load_go
    from cybridge.model import Design, Expression, Genes, Result
    from cybridge.modules import Eigengenes, Modules, Traits, sgc
    from cybridge.network import Network, engnet
    from cybridge.preparation import prepare
    from cybridge.reading import read_expression
    from cybridge.report import plot, show
    from cybridge.store import load, save

# Each is imported when first asked for, so that `import cybridge` and `cybridge --help` are quick.
_HOMES = {
    "model": ("Design", "Expression", "Genes", "Result"),
    "reading": ("read_expression",),
    "preparation": ("prepare",),
    "genesets": ("Annotations", "Enrichment", "GeneOntology"),
    "go": ("load_go",),
    "network": ("Network", "engnet"),
    "modules": ("Eigengenes", "Modules", "Traits", "sgc"),
    "analyses": (
        *("Comparison", "Evaluation", "Study", "analyze", "compare", "consensus", "demo", "enrich", "evaluate"),
        *("project", "revise"),
    ),
    "cytoscape": ("Pushed", "attach", "export", "push", "send_to_cluego"),
    "report": ("plot", "show"),
    "store": ("load", "save"),
    "cli.terminal": ("show_progress",),
}

__all__ = [
    "Annotations", "Comparison", "CybridgeError", "CybridgeWarning", "CytoscapeAbsent", "CytoscapeError", "Design",
    "Eigengenes", "Enrichment", "Evaluation", "Expression", "GeneOntology", "Genes", "InputError", "Modules", "Network",
    "Pushed", "Result", "Study", "Traits", "__version__", "analyze", "attach", "compare", "consensus", "demo", "engnet",
    "enrich", "evaluate", "export", "load", "load_go", "plot", "prepare", "project", "push", "read_expression",
    "revise", "save", "send_to_cluego", "sgc", "show", "show_progress",
]  # fmt: skip


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # which would then take any misspelt name for one of these
    __getattr__ = on_demand(__name__, _HOMES)
