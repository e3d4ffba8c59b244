"""Inputs on which fuzz/readers.py once broke a reader."""

import contextlib
import warnings

import numpy as np
import pandas as pd
import pytest

from cybridge import prepare, reading
from cybridge.errors import CybridgeError, CybridgeWarning
from cybridge.reading.probes import read_probe_map


def read_and_prepare(path):
    matrix = reading.read_matrix(path)
    assert matrix.summary()
    values = prepare(matrix, preset="paper", normalize=True, log=True, fill=True, collapse=True).values
    assert np.isfinite(values).all(axis=None) and values.index.is_unique and values.columns.is_unique


READERS = {
    "matrix": read_and_prepare,
    "samples": lambda path: reading.read_samples(path, ["01005", "b-2", "c"]),
    "gene list": reading.read_gene_list,
    "labels": reading.read_labels,
    "differential": reading.read_differential,
    "probe map": lambda path: read_probe_map(path, pd.Index(["11", "12", "13"])),
    "edges": reading.read_edge_list,
}


def survives(reader, path):
    """Raises if anything but cybridge's own errors and warnings would reach the user."""
    with warnings.catch_warnings(), contextlib.suppress(CybridgeError):
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", CybridgeWarning)
        READERS[reader](path)


FINDINGS = [
    "gene,a\n11,\n12,,x\n13,\n14,\n",  # a column in use past the header's end
]


@pytest.mark.parametrize("content", FINDINGS)
@pytest.mark.parametrize("reader", READERS)
def test_only_our_own_errors_reach_the_user(write, reader, content):
    survives(reader, write(content))
