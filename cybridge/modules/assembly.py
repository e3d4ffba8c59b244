"""From sets of genes, each under the id of a module or submodule, to `Modules`."""

import itertools
import string
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cybridge.model import Expression, Genes
from cybridge.modules.result import Modules
from cybridge.modules.space import DAMPING, spaces, unit
from cybridge.pairs import standardise

Sets = Mapping[str, np.ndarray]  # By id, the rows of its genes. The best supported submodules come first.


def letters() -> Iterator[str]:
    """What follows the dot in the ids of one parent's submodules."""
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_lowercase, repeat=length))


def assignment(sets: Sets, genes: pd.Index) -> dict[str, Any]:
    """Each gene's module and smallest submodule, as the `labels` and `submodules` of `Modules`."""
    labels, submodules = np.zeros(len(genes), int), np.full(len(genes), None)
    for one in sorted(sets, key=lambda one: one.count(".")):
        if "." in one:
            submodules[sets[one]] = one
        else:
            labels[sets[one]] = int(one)
    return {
        "labels": pd.Series(labels, genes, "Int64", "module").mask(labels == 0),
        "submodules": pd.Series(submodules, genes, object, "submodule"),
    }


def assemble(
    identity: Genes, sets: Sets, coordinates: np.ndarray, strength: np.ndarray, *, counted: bool = True, **more: Any
) -> Modules:
    """Modules that were not self-trained. `counted` says that their number was given, and not left to the data."""
    genes, assigned = identity.ids, assignment(sets, identity.ids)
    unknown = pd.DataFrame(np.nan, pd.Index(list(sets), dtype=object, name="id"), ["support", "stability"])
    source = "given" if counted else "data"
    return Modules(
        identity=identity,
        clusters=assigned["labels"].rename("cluster"),
        remarkable=pd.Series(False, genes, name="remarkable"),
        trained=pd.Series(False, genes, name="trained"),
        embedding=pd.DataFrame(coordinates, genes).rename(columns=lambda at: f"y{at + 1}"),
        eigenvalues=strength**2 / len(genes),
        candidates=pd.DataFrame({"k": [assigned["labels"].nunique()], "source": source, "chosen": True}),
        **assigned | {"evidence": unknown} | more,
    )


def placed_in(expression: Expression, sets: Sets, signs: np.ndarray | None = None, **more: Any) -> Modules:
    """Modules that were found elsewhere, with their eigengenes here. `signs` is as `eigengenes` takes it."""
    space = spaces(standardise(expression.values.to_numpy()), DAMPING)[0]
    modules = assemble(expression.identity, sets, unit(space.points).astype(np.float32), space.strength, **more)
    samples = tuple(expression.values.columns)
    return replace(modules, samples=samples, source=expression.source).summarised_in(expression, signs)
