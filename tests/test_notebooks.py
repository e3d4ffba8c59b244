"""The notebooks run from top to bottom in a real kernel."""

import gzip
import shutil
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

from tests.cytoscape.double import Double, absent_url

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
NAMES = ["1_first_analysis", "2_selection_to_terms", "3_step_by_step", "4_compare_conditions", "5_wgcna_liver_tutorial"]


def read(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a notebook in an empty folder against this Cytoscape, and return its outputs' text and kinds."""

    def run(name, url, replacing=("", "")):
        monkeypatch.setenv("CYBRIDGE_CYTOSCAPE_URL", url)
        monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
        for cell in (notebook := read(name)).cells:
            cell.source = cell.source.replace(*replacing)
        notebook = NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        text = "\n".join(output.get("text") or output["data"]["text/plain"] for output in outputs)
        return text, {kind for output in outputs for kind in output.get("data", {})}

    return run


def test_every_notebook_is_tested_and_stored_without_outputs():
    assert sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")) == NAMES
    for name in NAMES:
        nbformat.validate(notebook := read(name))
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


def test_first_analysis_pushes_and_saves(run, tmp_path):
    with Double() as cytoscape:
        text, kinds = run("1_first_analysis", cytoscape.url)
        assert len(cytoscape.networks) == 2
    assert "Interactive view" in text
    assert "image/svg+xml" in kinds
    assert (tmp_path / "influenza" / "report.html").is_file()


def test_selection_goes_to_terms_and_back(run):
    with Double() as cytoscape:
        text, kinds = run("2_selection_to_terms", cytoscape.url)
        assert [network.name.rpartition(": ")[2][:8] for network in cytoscape.networks.values()] == [
            "modules",
            "module 1",
            "GO terms",
        ]
    assert "GO terms are significant" in text
    assert "image/png" in kinds


def test_selection_works_without_cytoscape(run):
    with absent_url() as url:
        text, kinds = run("2_selection_to_terms", url)
    assert "GO terms are significant" in text
    assert "image/png" not in kinds


def test_step_by_step(run):
    with absent_url() as url:
        text, kinds = run("3_step_by_step", url)
    assert "Edges after pruning: {'" in text
    assert "image/svg+xml" in kinds


def test_comparison_works_without_cytoscape(run):
    with absent_url() as url:
        text, _ = run("4_compare_conditions", url)
    assert "gain co-expression" in text
    assert "<Pushed" not in text


def test_wgcnas_liver_tutorial(run, shared, tmp_path):
    real, benchmark = shared / "cases" / "real", shared / "benchmark"
    shutil.copy(real / "ClinicalTraits.csv", tmp_path)
    (tmp_path / "LiverMale3600.csv").write_bytes(gzip.decompress((real / "LiverMale3600.csv.gz").read_bytes()))
    # The females' file has the same probes, after the same eight columns.
    probes = pd.read_csv(tmp_path / "LiverMale3600.csv", dtype=str).iloc[:, :8]
    females = pd.read_csv(benchmark / "expression" / "mouse_liver_female.tsv.gz", sep="\t").iloc[:, 1:]
    probes.join(females).to_csv(tmp_path / "LiverFemale3600.csv", index=False, na_rep="NA")
    files = str(shared / "data" / "go" / "go-basic.obo.gz"), str(benchmark / "go" / "mouse.gaf.gz")
    with absent_url() as url:
        load = 'load_go("mouse")', "load_go(ontology={!r}, annotations={!r})".format(*files)
        text, kinds = run("5_wgcna_liver_tutorial", url, load)
    assert "image/svg+xml" in kinds
    modules = pd.read_csv(tmp_path / "female-livers" / "modules.tsv", sep="\t", index_col="name")
    traits = pd.read_csv(tmp_path / "female-livers" / "module_traits.tsv", sep="\t", index_col=["module", "trait"])
    assert traits.p[modules.module["body weight"], "weight_g"] < 1e-10
    assert "strong" in text
