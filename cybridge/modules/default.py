"""The default preset: nested modules from expression alone, with their ids."""

import itertools
import string
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from cybridge.model import Expression
from cybridge.modules.hierarchy import Hierarchy, find_hierarchy
from cybridge.modules.result import Modules
from cybridge.options.modules import ModuleOptions
from cybridge.pairs import Compute
from cybridge.progress import note, warn

FEW = 20  # degrees of freedom


def find(data: Expression, options: ModuleOptions, compute: Compute) -> Modules:
    """The work is done with genes and samples in the order of their names, so that the input's order cannot matter."""
    genes = data.identity.ids
    rows, columns = np.asarray(genes.argsort()), np.asarray(data.values.columns.argsort())
    found = find_hierarchy(
        data.values.to_numpy()[np.ix_(rows, columns)],
        compute,
        freedom=data.freedom,
        gene_freedom=data.gene_freedom[rows],
        damping=options.damping,
        resolution=options.resolution,
        k=options.k,
        min_module_size=options.min_module_size,
        seed=options.seed,
    )
    ids, back = _ids(found), np.argsort(rows)
    labels, submodules = np.zeros(len(genes), int), np.full(len(genes), None)
    for node in sorted(range(len(ids)), key=lambda node: len(ids[node].split("."))):
        if found.parent[node] < 0:
            labels[found.members[node]] = node + 1
        else:
            submodules[found.members[node]] = ids[node]
    modules = pd.Series(labels[back], genes, "Int64", "module").mask(labels[back] == 0)
    if not ids:
        warn(f"{found.method} The data hold little co-expression, or too few samples to show it.")
    elif np.mean(labels[~found.background] > 0) < 0.5 and found.freedom < FEW:
        note("With so few independent samples, most genes cannot be shown to follow a module, and are in none.")
    if ids and found.background.any():
        note(f"Set aside {found.background.sum():,} genes that follow the array's background. They are in no module.")
    unused = pd.Series(False, genes)
    return Modules(
        identity=data.identity,
        labels=modules,
        submodules=pd.Series(submodules[back], genes, object, "submodule"),
        evidence=pd.DataFrame({"support": found.support, "stability": found.stability}, pd.Index(ids, name="id")),
        background=pd.Series(found.background[back], genes, name="background"),
        clusters=modules.rename("cluster"),
        remarkable=unused.rename("remarkable"),
        trained=unused.rename("trained"),
        embedding=pd.DataFrame(found.coordinates[back], genes).rename(columns=lambda at: f"y{at + 1}"),
        eigenvalues=found.strength**2 / len(genes),
        candidates=pd.DataFrame({"k": [modules.nunique()], "source": "given" if options.k else "data", "chosen": True}),
        method=found.method,
        params={
            "damping": found.damping,
            "min_module_size": found.min_module_size,
            "resolution": None if options.k else found.resolution,
        },
    )


def _ids(found: Hierarchy) -> list[str]:
    """A module's id is its number. A submodule's is its parent's id, a dot, and letters that start with the largest."""
    children = defaultdict(list)
    for node in sorted(range(len(found.parent)), key=lambda node: (-len(found.members[node]), found.members[node][0])):
        children[found.parent[node]].append(node)
    ids = {node: str(node + 1) for node in children[-1]}
    for parent in (waiting := list(ids)):
        ids |= {node: f"{ids[parent]}.{letters}" for node, letters in zip(children[parent], _letters(), strict=False)}
        waiting += children[parent]
    return [ids[node] for node in range(len(ids))]


def _letters() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_lowercase, repeat=length))
