"""Simulated studies whose modules and GO terms are known."""

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.genesets import Annotations
from cybridge.model import Genes


def planted(sizes, samples, noise=0.7, seed=0, level=0.0):
    """Genes x samples in which each module follows one factor, and each gene's true module."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    values = rng.normal(size=(len(sizes), samples))[truth] + noise * rng.normal(size=(len(truth), samples)) + level
    genes = [f"g{row}" for row in range(len(truth))]
    return pd.DataFrame(values, genes, [f"s{column}" for column in range(samples)]), truth


def flat_annotations(genes, membership):
    """Annotations of one ontology whose terms, the columns of `membership`, all hang from the root."""
    membership = np.c_[np.ones(len(genes), bool), membership]
    count = membership.shape[1]
    terms = pd.DataFrame(
        {
            "name": [f"term {term}" for term in range(count)],
            "ontology": "BP",
            "levels": [1] + [2] * (count - 1),
            "size": membership.sum(axis=0),
        },
        pd.Index([f"GO:{term:07d}" for term in range(count)], name="term"),
    )
    parents = np.zeros((count, count), bool)
    parents[1:, 0] = True
    return Annotations(
        identity=Genes.of(genes, genes),
        terms=terms,
        membership=sparse.csr_array(membership),
        parents=sparse.csr_array(parents),
        counted_as=np.arange(len(genes)),
        release="simulated",
    )


def planted_terms(truth, true_terms=3, null_terms=200, seed=0):
    """Genes x terms: first `true_terms` that favour each module, then terms that favour none."""
    rng = np.random.default_rng(seed)
    favoured = truth[:, None] == np.repeat(np.unique(truth), true_terms)
    chance = np.c_[np.where(favoured, 0.3, 0.01), np.full((len(truth), null_terms), 0.04)]
    return rng.random(chance.shape) < chance
