import gzip

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy import io, sparse

import cybridge as cb
from cybridge.errors import CybridgeWarning, InputError
from cybridge.model import cells as sparse_matrices
from cybridge.options.expression import ReadOptions
from cybridge.options.study import CompareOptions
from cybridge.preparation import prepare, prepare_matrix
from cybridge.reading import read_sparse_or_dense
from tests.network.definitions import frame

GENES, CELLS, MARKERS = 800, 900, 20


def simulated(fold, seed=0):
    """Three cell types, each with `MARKERS` genes that are `fold` times higher, in cells of very unequal depth."""
    random = np.random.default_rng(seed)
    kind, donor = random.integers(3, size=CELLS), np.arange(CELLS) % 6
    rates = np.repeat(random.lognormal(0, 1.3, (GENES, 1)), CELLS, axis=1)
    rates[: 3 * MARKERS] = np.where(np.repeat(np.arange(3), MARKERS)[:, None] == kind, fold * (1 + kind), 1)
    depth = 900 * random.lognormal(0, 0.4, CELLS) * (1 + (donor > 2))
    counts = frame(random.poisson(rates / rates.sum(axis=0) * depth))
    sheet = {
        "donor": [f"d{one}" for one in donor],
        "age": 20.1 + 7 * donor,
        "state": np.where(donor > 2, "ill", "well"),
    }
    return counts, pd.DataFrame(sheet | {"cell_type": np.array(["B", "T", "NK"])[kind]}, counts.columns)


COUNTS, SHEET = simulated(12)


@pytest.fixture(scope="module")
def pooled():
    return prepare(COUNTS, SHEET)


def as_anndata(values, store=sparse.csr_matrix):
    obs = SHEET.astype({name: object for name in SHEET if name != "age"}).set_axis(SHEET.index.astype(object))
    genes = values.index.astype(object)
    return anndata.AnnData(store(values.T.to_numpy(np.float32)), obs, pd.DataFrame(index=genes))


def assert_same(one, other):
    assert_frame_equal(one.values, other.values)
    assert_frame_equal(one.design.sheet, other.design.sheet, check_dtype=False)


@pytest.mark.parametrize("seed", [0, 1])
def test_depth_alone_gives_no_edges_and_no_differences(seed):
    random = np.random.default_rng(seed)
    depth = random.lognormal(0, 0.6, CELLS) * (1 + (SHEET.state == "ill").to_numpy())
    expression = prepare(frame(random.poisson(np.outer(random.lognormal(-1, 1.5, GENES), depth))), SHEET)
    with pytest.warns(CybridgeWarning, match="no network"):
        assert cb.engnet(expression, damping=1).edges.empty
    ill = (expression.design.sheet.state == "ill").to_numpy()
    with_state = expression.values.corrwith(pd.Series(ill, expression.values.columns), axis=1) * len(ill) ** 0.5
    assert abs(with_state.mean()) < 0.15
    assert with_state.std() < 1.1


def test_pooling_links_the_markers_and_no_other_genes(pooled):
    others = np.corrcoef(pooled.values.iloc[3 * MARKERS :])
    assert np.mean(others[np.triu_indices(len(others), 1)] ** 2) < 1.1 / pooled.values.shape[1]
    assert np.corrcoef(pooled.values.iloc[:MARKERS]).min() > 0.8


def test_the_sheet_follows_the_pools_which_never_mix_donors(pooled):
    sheet = pooled.design.sheet
    assert (pooled.design.subject, len(sheet)) == ("donor", pytest.approx(CELLS / 5, abs=3))
    described = ["donor", "age", "state"]
    assert set(sheet[described].itertuples(index=False)) == set(SHEET[described].itertuples(index=False))
    assert sheet.cell_type.notna().mean() > 0.8
    level = pooled.values.iloc[:MARKERS].mean()
    assert level[sheet.cell_type == "B"].min() > level[sheet.cell_type.isin(["T", "NK"])].max()


def test_a_library_stands_in_for_the_donor_and_without_either_compare_is_told():
    options = CompareOptions(by="state")
    named = SHEET.rename(columns={"donor": "orig.ident"})
    assert prepare_matrix(COUNTS, named, None, options).design.subject == "orig.ident"
    with pytest.warns(CybridgeWarning, match="No column names the cells' donors"):
        assert prepare_matrix(COUNTS, SHEET[["state"]], None, options).design.sheet.state.notna().all()


def test_the_order_of_cells_and_genes_changes_nothing(pooled):
    other = prepare(COUNTS.sample(frac=1, random_state=0).sample(frac=1, axis=1, random_state=0), SHEET)
    assert_frame_equal(other.values.loc[pooled.values.index], pooled.values)


@pytest.mark.parametrize("scale", [np.log1p, lambda values: np.log2(1 + values), lambda values: values])
def test_normalised_cells_give_what_their_counts_give(pooled, scale):
    assert_same(prepare(as_anndata(scale(COUNTS / COUNTS.sum() * 1e4))), pooled)


@pytest.mark.parametrize("store", [sparse.csr_matrix, sparse.csc_matrix, np.array])
def test_an_h5ad_file_stays_sparse_and_brings_its_sheet(pooled, store, tmp_path, monkeypatch):
    for module in ("reading.h5ad", "preparation.cells"):
        monkeypatch.setattr(f"cybridge.{module}.PART", 50_000)
    monkeypatch.delattr(sparse_matrices.SparseMatrix, "dense")
    with pd.option_context("future.infer_string", False):
        as_anndata(COUNTS, store).write_h5ad(tmp_path / "cells.h5ad")
    reading = read_sparse_or_dense(tmp_path / "cells.h5ad", ReadOptions())
    assert len(reading.matrix.parts) > 3
    assert_same(prepare(reading), pooled)
    assert_same(prepare(as_anndata(COUNTS, store)), pooled)


@pytest.fixture
def tenx(tmp_path):
    """Cell Ranger's folder under a prefix, as GEO has it, and its h5 file. The first feature is an antibody."""
    counts = sparse.csc_array(np.vstack([np.full(CELLS, 500), COUNTS]))
    ids = ["CD3", *COUNTS.index]
    features = {"id": ids, "name": [one.upper() for one in ids]}
    features["feature_type"] = ["Antibody Capture"] + ["Gene Expression"] * GENES
    with gzip.open(tmp_path / "GSM1_matrix.mtx.gz", "wb", compresslevel=1) as file:
        io.mmwrite(file, counts)
    pd.DataFrame(features).to_csv(tmp_path / "GSM1_features.tsv.gz", sep="\t", header=False, index=False)
    (tmp_path / "GSM1_barcodes.tsv").write_text("\n".join(COUNTS.columns))
    with h5py.File(tmp_path / "cells.h5", "w") as root:
        for name in ("data", "indices", "indptr", "shape"):
            root[f"matrix/{name}"] = getattr(counts, name)
        for name, texts in {"barcodes": COUNTS.columns, **{f"features/{k}": v for k, v in features.items()}}.items():
            root[f"matrix/{name}"] = np.array(list(texts), "S")
    return tmp_path


@pytest.mark.parametrize("name", ["", "GSM1_matrix.mtx.gz", "cells.h5"])
def test_cell_rangers_files(pooled, tenx, name):
    reading = read_sparse_or_dense(tenx / name, ReadOptions())
    assert "Set aside 1 feature of other types (Antibody Capture)" in reading.summary()
    assert reading.identity.symbols.iloc[0] == "G00000"
    np.testing.assert_array_equal(reading.corner(4), COUNTS.iloc[:4, :4])
    assert_same(prepare(reading, SHEET), pooled)
    np.testing.assert_array_equal(cb.read_expression(tenx / name), COUNTS)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("2\n1 1 5", "lacks its last 1"),
        ("1\n1 1 5\n2 2 1", "promises"),
        ("1\n9999 1 5", "outside"),
        ("1\n1 1 x", "damaged"),
    ],
)
def test_a_damaged_10x_matrix_is_refused(tenx, entries, message):
    text = f"%%MatrixMarket matrix coordinate integer general\n{GENES + 1} {CELLS} {entries}\n"
    (tenx / "GSM1_matrix.mtx.gz").write_text(text)
    with pytest.raises(InputError, match=message):
        cb.read_expression(tenx)
    (tenx / "GSM1_barcodes.tsv").unlink()
    with pytest.raises(InputError, match=r"no GSM1_barcodes\.tsv beside it"):
        cb.read_expression(tenx)


def test_empty_droplets_and_tiny_groups_are_dropped():
    counts = COUNTS.copy()
    counts.iloc[:, :30] //= 40
    with pytest.warns(CybridgeWarning, match="Dropped 1 cell in groups too small"):
        expression = prepare(counts, SHEET.assign(donor=[*SHEET.donor[:30], "odd", *SHEET.donor[31:]]))
    assert any(step.startswith("Dropped 30 cells with fewer than") for step in expression.steps)


def test_what_is_not_pooled():
    deep = frame(np.random.default_rng(0).poisson(np.repeat([0.05, 900], 300)[:, None], (600, 60)))
    for expression in (prepare(deep), prepare(COUNTS, single_cells=False), prepare(COUNTS, preset="paper")):
        assert not expression.params["single_cells"]
        assert expression.values.columns[0] == "s0"


def test_cells_without_their_counts_are_refused():
    blurred = COUNTS * (COUNTS > 3) * np.random.default_rng(0).lognormal(0, 0.3, COUNTS.shape)
    barcodes = ["".join(letters) for letters in np.random.default_rng(0).choice(list("ACGT"), (CELLS, 16))]
    scaled = blurred.sub(blurred.mean(axis=1), axis=0)
    for table in (blurred, scaled, (scaled - scaled.mean()).set_axis(barcodes, axis=1)):
        with pytest.raises(InputError, match="Single cells need their counts"):
            prepare(table)
    assert prepare(blurred, data_kind="counts", single_cells=True).values.shape[1] == pytest.approx(CELLS / 5, abs=3)


def test_the_cell_types_of_blood_are_modules(shared):
    path = shared / "benchmark/expression/human_pbmc3k_cells"
    expression = prepare(cb.read_expression(f"{path}.tsv.gz"), f"{path}_samples.tsv")
    labels, types = cb.sgc(expression).labels, expression.design.sheet.cell_type.dropna()
    markers = {"CD79A": "B", "CD3D": ".* T", "GNLY": "NK", "LYZ": ".* Mono", "PPBP": "Platelet"}
    assert labels[list(markers)].nunique() == 5
    for marker, cell_type in markers.items():
        profile = expression.values[labels == labels[marker]].mean()
        assert profile.corr(types.str.fullmatch(cell_type).astype(float)) > 0.6


@pytest.mark.filterwarnings("ignore::cybridge.CybridgeWarning")
def test_compare_takes_the_conditions_from_obs_and_finds_no_gene_in_depth_alone():
    cells = anndata.AnnData(sparse.csr_matrix(COUNTS.T.to_numpy()), SHEET, pd.DataFrame(index=COUNTS.index))
    study = cb.compare(cells, by="state", top=100, permutations=19)
    assert set(study.comparison.conditions) == {"ill", "well"}
    assert not study.genes["regulation"].isin(["up", "down"]).any()
