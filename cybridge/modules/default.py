"""The default preset: nested modules from expression alone, with their ids."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from cybridge.model import Expression
from cybridge.modules.assembly import assemble, letters
from cybridge.modules.background import find_floor
from cybridge.modules.coherence import Coherence
from cybridge.modules.cohorts import Cohort
from cybridge.modules.hierarchy import Hierarchy, find_hierarchy
from cybridge.modules.result import Modules
from cybridge.options.modules import ModuleOptions
from cybridge.pairs import Compute, standardise
from cybridge.progress import note, tentatively, warn

FEW = 20  # degrees of freedom


def find(data: Expression, options: ModuleOptions, compute: Compute, cohorts: Sequence[Cohort] = ()) -> Modules:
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
        cohorts=[Cohort(one.columns[columns], one.freedom, one.gene_freedom[rows]) for one in cohorts],
    )
    ids, back = _ids(found), np.argsort(rows)
    placed = sum(len(own) for own, parent in zip(found.members, found.parent, strict=True) if parent < 0)
    if not ids:
        warn(f"{found.method} The data hold little co-expression, or too few samples to show it.")
    elif placed < np.count_nonzero(~found.background) / 2 and found.freedom < FEW:
        note("With so few independent samples, most genes cannot be shown to follow a module, and are in none.")
    if ids and found.background.any():
        note(f"Set aside {found.background.sum():,} genes that follow the array's background. They are in no module.")
    return assemble(
        data.identity,
        {one: rows[own] for one, own in zip(ids, found.members, strict=True)},
        found.coordinates[back],
        found.strength,
        counted=bool(options.k),
        evidence=pd.DataFrame({"support": found.support, "stability": found.stability}, pd.Index(ids, name="id")),
        background=pd.Series(found.background[back], genes, name="background"),
        method=found.method,
        params={
            "damping": found.damping,
            "min_module_size": found.min_module_size,
            "resolution": None if options.k else found.resolution,
        },
    )


def on_the_floor(data: Expression, compute: Compute) -> np.ndarray:
    """A mask of the genes that `find` sets aside as array background."""
    values = data.values.to_numpy()
    coherence = Coherence.of(standardise(values), data.freedom, np.random.default_rng(0), data.gene_freedom)
    if not find_floor(values.mean(axis=1), values.std(axis=1), coherence):
        return np.zeros(len(values), bool)
    with tentatively():
        return np.asarray(find(data, ModuleOptions(), compute).background)


def _ids(found: Hierarchy) -> list[str]:
    """A module's id is its number. A submodule's is its parent's id, a dot, and letters that start with the largest."""
    children = defaultdict(list)
    for node in sorted(range(len(found.parent)), key=lambda node: (-len(found.members[node]), found.members[node][0])):
        children[found.parent[node]].append(node)
    ids = {node: str(node + 1) for node in children[-1]}
    for parent in (waiting := list(ids)):
        ids |= {node: f"{ids[parent]}.{end}" for node, end in zip(children[parent], letters(), strict=False)}
        waiting += children[parent]
    return [ids[node] for node in range(len(ids))]
