"""From an expression matrix to a co-expression network, modules and GO terms in Cytoscape.

>>> import cybridge as cb
>>> study = cb.analyze("liver.tsv", cb.load_go("human"))  # doctest: +SKIP
>>> cb.push(study)  # doctest: +SKIP
"""

import importlib
from typing import TYPE_CHECKING, Any

from cybridge.errors import CybridgeError, CybridgeWarning, CytoscapeAbsent, CytoscapeError, InputError
from cybridge.version import __version__

if TYPE_CHECKING:
    from cybridge.analyses import analyze, compare, demo, enrich, evaluate
    from cybridge.cli.terminal import show_progress
    from cybridge.cytoscape import attach, export, push, send_to_cluego
    from cybridge.go import load_go
    from cybridge.modules import sgc
    from cybridge.network import engnet
    from cybridge.preparation import prepare
    from cybridge.reading import read_expression
    from cybridge.report import plot, show
    from cybridge.store import load, save

# Each function is imported when first asked for, so that `import cybridge` and `cybridge --help` are quick.
_HOMES = {
    "reading": ("read_expression",),
    "preparation": ("prepare",),
    "go": ("load_go",),
    "network": ("engnet",),
    "modules": ("sgc",),
    "analyses": ("analyze", "compare", "demo", "enrich", "evaluate"),
    "cytoscape": ("attach", "export", "push", "send_to_cluego"),
    "report": ("plot", "show"),
    "store": ("load", "save"),
    "cli.terminal": ("show_progress",),
}

__all__ = [
    "CybridgeError", "CybridgeWarning", "CytoscapeAbsent", "CytoscapeError", "InputError", "__version__",
    "analyze", "attach", "compare", "demo", "engnet", "enrich", "evaluate", "export", "load", "load_go", "plot",
    "prepare", "push", "read_expression", "save", "send_to_cluego", "sgc", "show", "show_progress",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"cybridge.{home}"), name)
    raise AttributeError(f"module 'cybridge' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
