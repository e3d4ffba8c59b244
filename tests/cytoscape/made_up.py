"""Studies of any size and with any gene names, with random trees for networks."""

from dataclasses import fields

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.model import Genes
from cybridge.modules import Modules
from cybridge.network import Network

ODD_NAMES = ["<img src=x onerror=alert(1)>", "=1+1", "a|b=c", "q\"uo'te", "δ λ", "007", "nan", "n0", "x" * 90, "a\x0bb"]


def made_up(genes=60, modules=4, extra=20, names=(), seed=0):
    """A spanning tree that mostly stays within modules, `extra` hub edges, and a few genes without a module."""
    rng = np.random.default_rng(seed)
    ids = pd.Index([*names, *(f"G{number}" for number in range(len(names), genes))], name="gene")
    label = np.sort(rng.integers(1, modules + 2, genes))
    child = np.arange(1, genes)
    tree = np.c_[np.maximum(child - rng.integers(1, 12, len(child)), 0), child]
    more = np.sort(rng.integers(genes, size=(extra, 2)))
    pairs = np.r_[tree, more[more[:, 0] < more[:, 1]]]
    weight = rng.uniform(0.5, 1, len(pairs))
    edges = pd.DataFrame({"source": ids[pairs[:, 0]], "target": ids[pairs[:, 1]], "weight": weight}).assign(
        spearman=weight * rng.choice([1, 1, 1, -1], len(pairs)),
        votes=2,
        kind=np.where(np.arange(len(pairs)) < len(tree), "tree", "hub"),
        voters=[("spearman", "kendall")] * len(pairs),
    )
    edges = edges.drop_duplicates(["source", "target"], ignore_index=True)
    degree = pd.concat([edges.source, edges.target]).value_counts().reindex(ids, fill_value=0)
    network = _with_only(
        Network, identity=Genes.of(ids), edges=edges, genes=pd.DataFrame({"degree": degree, "hub": degree > 4})
    )
    labels = pd.Series(label, ids, "Int64").mask(label > modules)
    found = _with_only(Modules, identity=Genes.of(ids), labels=labels, clusters=labels, remarkable=labels.isna())
    return Study(title="made up", command="run", id=f"id{seed}", network=network, modules=found if modules else None)


def _with_only(kind, **parts):
    """A result without the parts that no view reads."""
    return kind(**dict.fromkeys(one.name for one in fields(kind)) | {"params": {}, "warnings": ()} | parts)
