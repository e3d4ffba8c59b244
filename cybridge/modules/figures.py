"""The SGC paper's figures of quality, for the modules of any tool."""

from typing import Any

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.genesets import Annotations
from cybridge.go import conditional_test
from cybridge.progress import task

TOP = 100
PROMINENT_TERMS = 10


def module_figures(labels: pd.Series, annotations: Annotations) -> dict[str, Any]:
    """Q, the top p-values and the prominent module, from each module's conditional GO test at p < 0.01.

    `labels` gives each gene's module, or NA, and `annotations` is the background. `q` is the mean over modules of the
    mean -log10 p of their terms, with 0 for a module that has none. `top_p` is the 100 smallest p-values, and
    `top_strength` their mean -log10. The prominent module has the smallest of all. These are in-sample figures: they
    flatter a method that learns from GO, and Q rewards a few huge modules.
    """
    labels = labels.dropna()
    rows = annotations.rows(labels.index)
    if not (rows >= 0).any():
        raise InputError("No gene in a module is among the genes analysed. Use the same ids or symbols for both.")
    codes, names = pd.factorize(labels, sort=True)
    tests = []
    with task("Testing modules", len(names)) as advance:
        for code, name in enumerate(names.tolist()):
            selected = np.zeros(len(annotations.genes), bool)
            selected[annotations.counted_as[rows[(codes == code) & (rows >= 0)]]] = True
            tests.append(conditional_test(annotations, selected).assign(module=name))
            advance()
    found = pd.concat(tests).sort_values("p", kind="stable")
    found["strength"] = -np.log10(found["p"].clip(np.finfo(float).tiny))
    prominent = found[found["module"].isin(found["module"][:1])][:PROMINENT_TERMS]
    return {
        "modules": len(names),
        "terms": len(found),
        "q": float(found.groupby("module")["strength"].mean().sum() / len(names)),
        "top_strength": float(found["strength"][:TOP].mean()) if len(found) else 0.0,
        "top_p": found["p"][:TOP].tolist(),
        "prominent_module": next(iter(prominent["module"].tolist()), None),
        "prominent_terms": prominent[["term", "name", "direction", "p"]].to_dict("records"),
    }
