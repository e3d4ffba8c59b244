import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from cybridge.modules.eigengenes import eigengenes, leading_components


def wgcna(name):
    return pd.read_csv(Path(__file__).parent / "wgcna" / f"{name}.tsv", sep="\t", index_col=0)


def test_eigengenes_and_membership_are_those_of_wgcna():
    matrix = wgcna("matrix")
    found = eigengenes(matrix.drop(columns="module"), matrix.module)
    np.testing.assert_allclose(found.profiles, wgcna("eigengenes"), atol=1e-8)
    np.testing.assert_allclose(found.membership, wgcna("membership"), atol=1e-8)
    np.testing.assert_allclose(found.explained, wgcna("explained").iloc[0], atol=1e-8)


def test_genes_outside_modules_and_constant_genes_have_a_membership():
    values = pd.DataFrame([[1, 2, 3, 5], [2, 4, 6, 10], [0.1] * 4, [5, 4, 3, 1]], list("abcd"))
    found = eigengenes(values, pd.Series([1, 1, 1, None], list("abcd"), "Int64"))
    np.testing.assert_allclose(found.membership[1], [1, 1, 0, -1], atol=1e-12)


@pytest.mark.parametrize("shape", [(5, 30), (30, 5), (230, 260)])
def test_leading_components_are_those_of_the_svd(shape):
    rows = np.random.default_rng(0).normal(size=shape)
    _, scale, vectors = np.linalg.svd(rows)
    np.testing.assert_allclose(abs(leading_components(rows, 2)), abs(scale[:2, None] * vectors[:2]), atol=1e-6)


def test_a_membership_table_that_would_be_too_large_has_the_largest_modules_and_each_genes_own(monkeypatch):
    matrix = wgcna("matrix")
    values, labels = matrix.drop(columns="module"), 4 - matrix.module
    whole = eigengenes(values, labels)
    monkeypatch.setattr(sys.modules[eigengenes.__module__], "MOST_MEMBERSHIPS", 2 * len(values))
    monkeypatch.setattr(sys.modules[eigengenes.__module__], "FEWEST_COLUMNS", 1)
    cut = eigengenes(values, labels)
    pd.testing.assert_frame_equal(cut.membership, whole.membership[[2, 3]])
    assert cut.own.to_dict() == pytest.approx({gene: whole.membership.loc[gene, one] for gene, one in labels.items()})
