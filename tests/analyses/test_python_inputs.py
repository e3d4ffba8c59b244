"""What a notebook passes in place of files."""

import anndata
import numpy as np
import pandas as pd
import pytest

import cybridge as cb
from cybridge import example
from cybridge.analyses.regulation import align_table
from cybridge.errors import CybridgeWarning, InputError
from cybridge.reading import read_samples
from tests.analyses.test_comparison import simulate

MATRIX, SHEET = simulate((10, 10))


@pytest.fixture(scope="module")
def go():
    return cb.load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cb.analyze(MATRIX.T, transpose=True), "`transpose` is for reading a file"),
        (lambda: cb.analyze(cb.prepare(MATRIX), top=50), "already prepared. Give `top`"),
        (lambda: cb.analyze(MATRIX.assign(Length=900)), "describe the genes: Length"),
        (lambda: cb.analyze(MATRIX.rename(lambda gene: f"ENSG00000000{gene[1:]}").T), r"Turn it with \.T"),
        (lambda: cb.analyze(MATRIX, "human"), "load_go"),
        (lambda: cb.enrich(["TP53"], "human"), "load_go"),
        (lambda: cb.evaluate(cb.engnet(MATRIX), SHEET), "two columns"),
        (lambda: cb.compare(MATRIX, SHEET, by="state", adjust=["state"]), "cannot be told"),
    ],
)
def test_what_would_be_ignored_or_misread_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_frame_loses_its_summary_rows_and_keeps_whole_ids():
    prepared = cb.prepare(MATRIX[:4].set_axis(pd.Index([7157.0, 4609.0, "TP53", "__no_feature"], object)))
    assert list(prepared.values.index) == ["7157", "4609", "TP53"]


def test_an_anndata_brings_its_symbols_and_its_sheet():
    symbols = [None, *MATRIX.index[1:].str.upper()]
    obs = pd.DataFrame({"ill": np.repeat([0, 1], 10)}, MATRIX.columns)
    data = anndata.AnnData(MATRIX.T.to_numpy(), obs, pd.DataFrame({"gene_symbols": symbols}, MATRIX.index))
    study = cb.compare(data, None, by="ill", conditions=[1, 0], permutations=19)
    assert list(study.genes.symbol[1:]) == symbols[1:]
    assert study.comparison.conditions == ("1", "0")
    assert set(study.genes.regulation[40:60]) == {"down"}


def test_a_series_of_boxed_numbers_is_a_numeric_trait():
    sheet = read_samples(pd.Series([1.5, 2.5], ["a", "b"], object, name="age"), ["b", "a"])
    assert sheet.age.tolist() == [2.5, 1.5]


def test_lists_of_genes(go, tmp_path):
    genes = list(cb.read_expression(example.MATRIX).index[:80])
    found = cb.enrich({1: [*genes[:40], None], "b": genes[40:]}, go)
    assert set(cb.load(cb.save(found, tmp_path)).enrichment.table.module) == {"1", "b"}
    with pytest.raises(InputError, match="not as a DataFrame"):
        cb.enrich(MATRIX, go)
    with pytest.raises(InputError, match="None of the 150 genes match"):
        cb.enrich(MATRIX.index, go)


def test_a_table_of_another_contrast_is_not_turned_at_random():
    ours, theirs = (pd.DataFrame({"log2_fold_change": folds}) for folds in ([1, 1, -1, -1.2], [2, -2, -2, 2.0]))
    with pytest.warns(CybridgeWarning, match="agrees poorly"):
        table = align_table(theirs, ours, ("a", "b"))
    assert table.log2_fold_change.tolist() == [2, -2, -2, 2]


def test_repeated_samples_are_found_and_recorded():
    sheet = SHEET.assign(patient_id=np.arange(20) % 10)
    for independent, test in ((False, "within subjects"), (True, "correlation")):
        study = cb.analyze(MATRIX, samples=sheet, independent=independent, traits=["state"])
        assert study.params["subject"] == (None if independent else "patient_id")
        assert set(study.traits.associations.test) == {test}


def test_an_infinite_fold_change_can_be_saved(tmp_path):
    """Cuffdiff gives one for a gene that is absent from a condition."""
    table = pd.DataFrame({"logFC": np.inf, "FDR": 0.01}, MATRIX.index)
    study = cb.compare(MATRIX, SHEET, by="state", differential=table, permutations=19, threshold=0.6)
    assert set(cb.load(cb.save(study, tmp_path)).genes.regulation) == {"up"}
