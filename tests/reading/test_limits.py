import gzip
import tracemalloc

import h5py
import numpy as np
import openpyxl
import pandas as pd
import pytest

from cybridge.errors import LimitError
from cybridge.expression import MAX_LINE_BYTES, MAX_ROWS, MAX_SAMPLES
from cybridge.preparation import prepare
from cybridge.reading import limits, read_expression, read_gene_list
from cybridge.reading.tables import files


def refused_in_little_memory(path, message, megabytes=40):
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match=message):
            read_expression(path)
        assert tracemalloc.get_traced_memory()[1] < megabytes * 2**20
    finally:
        tracemalloc.stop()


def matrix(rows, samples):
    header = "\t".join(["gene", *(f"s{n}" for n in range(samples))])
    return f"{header}\n".encode() + (b"g" + b"\t1" * samples + b"\n") * rows


def test_the_limits_are_above_what_users_bring(write):
    assert read_expression(write(matrix(250_000, 2))).shape == (250_000, 2)
    assert read_expression(write(matrix(5, 20_000))).shape == (5, 20_000)


def test_too_many_rows_are_refused_before_their_values_are_held(write):
    refused_in_little_memory(write(gzip.compress(matrix(MAX_ROWS + 2000, 20), 1)), "500,000 rows")


def test_too_many_samples(write):
    with pytest.raises(LimitError, match=r"50,000 samples.*`transpose=True`"):
        read_expression(write(matrix(3, MAX_SAMPLES + 1)))


def test_too_many_values_are_refused_before_they_are_held(write, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 15_000_000)
    refused_in_little_memory(write(matrix(20_000, 1000)), "15,000,000 values")


def test_a_matrix_that_the_machine_cannot_hold(write, monkeypatch):
    monkeypatch.setattr(limits, "free_memory", lambda: 2**24)
    with pytest.raises(LimitError, match="GB are free"):
        read_expression(write(matrix(5000, 1000)))
    with pytest.raises(LimitError, match="GB are free"):
        prepare(pd.DataFrame(np.random.default_rng(0).poisson(50, (3000, 1000))))


def test_small_files_that_unpack_to_too_much(write, monkeypatch):
    refused_in_little_memory(write(gzip.compress(b"x" * 2**20) * 3000), f"{MAX_LINE_BYTES >> 20} MB", megabytes=60)
    with pytest.raises(LimitError, match="rows"):
        read_gene_list(write(gzip.compress(b"\n" * 2**20) * 3000))
    monkeypatch.setattr(files, "MAX_BYTES", 2**22)
    refused_in_little_memory(write(gzip.compress(b" " * 2**20 + b"\n") * 3000), "GB of text")


@pytest.mark.parametrize("cell", ["XFD1048576", "CV300000"])
def test_a_workbook_with_a_far_cell(tmp_path, cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = 1
    book.save(tmp_path / "far.xlsx")
    refused_in_little_memory(tmp_path / "far.xlsx", "farthest")


def test_a_sparse_h5ad_is_judged_by_its_dense_size(tmp_path):
    with h5py.File(tmp_path / "cells.h5ad", "w") as root:
        root.create_group("X").attrs.update({"encoding-type": "csr_matrix", "shape": (40_000, 30_000)})
    refused_in_little_memory(tmp_path / "cells.h5ad", "500,000,000 values")
