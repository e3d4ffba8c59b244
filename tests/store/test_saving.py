import dataclasses
import json
import shutil
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import cybridge as cb
from cybridge.analyses.study import PARTS
from cybridge.errors import ResultError
from cybridge.model import Stored
from cybridge.store.tables import write_table
from tests import examples

ODD = ["=1+1", "'=2", "-5", "@x", "nan", "NA", "007", "a\tb", 'say "hi"', "x|y", "né😀", "<b>", "l1\nl2", "1-Sep"]


def read(path):
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)


def cells(table):
    return table.astype(object).where(table.notna(), None).to_numpy().tolist()


def assert_same(ours, theirs):
    assert isinstance(ours, type(theirs.item() if isinstance(theirs, np.generic) else theirs))
    if isinstance(theirs, Stored):
        for field in dataclasses.fields(theirs):
            assert_same(getattr(ours, field.name), getattr(theirs, field.name))
    elif isinstance(theirs, pd.DataFrame | pd.Series):
        assert [(list(axis), axis.name) for axis in ours.axes] == [(list(axis), axis.name) for axis in theirs.axes]
        assert cells(ours) == cells(theirs)
    elif sparse.issparse(theirs):
        assert (ours != theirs).nnz == 0
    else:
        np.testing.assert_equal(ours, theirs)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return cb.save(examples.study(), tmp_path_factory.mktemp("saved") / "deep" / "result")


def test_the_folder_has_the_documented_files_and_columns(saved):
    edge = "source target weight spearman kendall nmi plain_spearman votes"
    for name, columns in {
        "genes.tsv": "gene symbol module cluster remarkable degree hub",
        "edges.tsv": f"{edge} kind",
        "ensemble.tsv.gz": edge,
        "modules.tsv": "module size name hubs",
        "enrichment.tsv": "module term name ontology count size p p_adjusted groups genes",
        "eigengenes.tsv": "sample module eigengene",
        "membership.tsv": "gene module kme",
        "module_traits.tsv": "module trait test effect p p_adjusted n",
        "gene_significance.tsv": "gene trait effect p p_adjusted",
    }.items():
        table = read(saved / name)
        assert set(columns.split()) <= set(table.columns), name
        assert len(table), name
    assert set(read(saved / "genes.tsv").hub) == {"true", "false"}
    assert read(saved / "edges.tsv").weight.map(float).tolist() == examples.study().network.edges.weight.tolist()
    manifest = json.loads((saved / "manifest.json").read_bytes())
    assert {"network.cx2", "terms.cx2", "modules.cx2", "report.html"} <= set(manifest["files"])
    assert manifest["parameters"]["spearman"] == examples.study().network.thresholds["spearman"]
    assert {"network", "modules", "report"} <= set(manifest["seconds"])


def test_load_gives_back_what_was_saved(saved, tmp_path):
    assert_same(cb.load(saved), examples.study())
    compared = examples.comparison().with_evaluation(cb.evaluate(examples.comparison()))
    assert_same(cb.load(cb.save(compared, tmp_path)), compared)


def test_a_loaded_study_saves_the_same_and_enriches_without_its_inputs(saved, tmp_path):
    loaded = cb.load(saved)
    cb.save(loaded, tmp_path)
    for path in [*saved.glob("*.tsv"), *saved.glob("*.cx2")]:
        assert (tmp_path / path.name).read_bytes() == path.read_bytes(), path.name
    genes = loaded.genes.query("module == 1").index
    assert_same(cb.enrich(genes, loaded).table, cb.enrich(genes, examples.study()).table)


def test_odd_names_stay_text_and_come_back_as_typed(tmp_path):
    values = examples.matrix().iloc[: len(ODD), : len(ODD)].set_axis(ODD).set_axis(ODD, axis=1)
    study = cb.analyze(values, threshold=0.3)
    cb.save(study, tmp_path)
    assert list(read(tmp_path / "genes.tsv").gene) == ["'=1+1", "''=2", "'-5", "'@x", *ODD[4:]]
    loaded = cb.load(tmp_path)
    assert list(loaded.genes.index) == list(loaded.expression.values.columns) == ODD
    assert_same(loaded, study)


def test_an_empty_network_still_has_its_header(tmp_path):
    cb.save(cb.engnet(examples.matrix()[:20], threshold=1), tmp_path)
    assert (tmp_path / "edges.tsv").read_text().startswith("source\ttarget\tweight\t")
    assert cb.load(tmp_path).network.edges.empty


def test_cells_are_written_as_documented(tmp_path):
    table = pd.DataFrame(
        {
            "=head": [("-a", "b"), ()],
            "whole": pd.array([None, -3], "Int64"),
            "real": [-0.1, np.nan],
            "flag": pd.array([True, None], "boolean"),
            "kind": pd.Categorical(["+x", None]),
        }
    )
    write_table(table, tmp_path / "t.tsv")
    expected = "'=head\twhole\treal\tflag\tkind\n'-a|b\t\t-0.1\ttrue\t'+x\n\t-3\t\t\t\n"
    assert (tmp_path / "t.tsv").read_bytes() == expected.encode()


def test_an_id_with_a_bar_stays_one_item_of_a_list(tmp_path):
    items = ("TP53|7157", "50%", "%7C", "a%25|b")
    write_table(pd.DataFrame({"genes": [items, None]}), tmp_path / "t.tsv")
    cell = read(tmp_path / "t.tsv").genes[0]
    assert cell.startswith("TP53%7C7157|50%|")
    assert tuple(map(unquote, cell.split("|"))) == items


def test_a_class_of_the_same_name_does_not_disturb_loading(saved):
    class Network(cb.Result):
        pass

    assert type(cb.load(saved).network) is cb.Network is not Network


def test_the_documented_layout_is_the_one_stored():
    """To change it, raise the format's version and migrate the folders of this one."""

    def entries(kind):
        return ", ".join(f"`{name}`" for name in kind.layout if name not in cb.Result.layout)

    page = (Path(__file__).parents[2] / "docs" / "results.md").read_text("utf-8")
    for name, kind in {**PARTS, "eigengenes": cb.Eigengenes, "identity": cb.Genes, "design": cb.Design}.items():
        assert f"| `{name}` | {entries(kind)} |" in page
        assert set(kind.layout) == {field.name for field in dataclasses.fields(kind)}


def test_a_result_of_other_data_is_replaced_only_when_asked(tmp_path):
    first, other = examples.matrix()[:30], examples.matrix()[30:60]
    cb.save(cb.engnet(first), tmp_path)
    cb.save(cb.analyze(first.copy(), top=20), tmp_path)
    for result in (cb.engnet(other), cb.sgc(other), cb.analyze(first + 1)):
        with pytest.raises(ResultError, match=r"other data.*`overwrite=True`"):
            cb.save(result, tmp_path)
    assert len(cb.load(tmp_path).genes) == 20
    cb.save(cb.engnet(other), tmp_path, overwrite=True)
    assert list(cb.load(tmp_path).genes.index) == list(other.index)


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("manifest.json", b'{"format_version": 3, "cybridge_version": "9.0"}', "cybridge 9.0.*newer.*Upgrade"),
        ("manifest.json", b"[1", "damaged"),
        ("manifest.json", b'{"format_version": 1, "cybridge_version": "1", "files": {"../x": ""}}', "damaged"),
        ("manifest.json", None, "not a cybridge result"),
        ("arrays/network.edges.parquet", b"PAR1", "damaged"),
        ("arrays/contents.json", None, "damaged"),
    ],
)
def test_what_cannot_be_opened_is_refused_clearly(saved, tmp_path, file, content, message):
    shutil.copytree(saved, tmp_path / "copy")
    (tmp_path / "copy" / file).unlink()
    if content:
        (tmp_path / "copy" / file).write_bytes(content)
    with pytest.raises(ResultError, match=message):
        cb.load(tmp_path / "copy")
