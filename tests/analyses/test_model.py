"""What the data model promises, whichever way a user goes through it."""

import json
from dataclasses import replace
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest

import cybridge as cb
from cybridge import example
from cybridge.analyses import study as study_module
from cybridge.cli import main
from cybridge.errors import InputError
from cybridge.model.result import result
from cybridge.report import render_report
from tests import examples
from tests.analyses.test_comparison import simulate
from tests.report.pages import sections, table

MATRIX, SHEET = simulate((10, 10))


@pytest.fixture
def ensembl_file(tmp_path):
    values = examples.matrix()[:300]
    ids = pd.Index([f"ENSG{number:011}" for number in range(len(values))], name="gene_id")
    values.rename_axis("gene_name").reset_index().set_axis(ids).to_csv(tmp_path / "matrix.tsv", sep="\t")
    return tmp_path / "matrix.tsv"


def test_the_files_symbols_match_go_at_every_step(ensembl_file):
    go, whole = examples.go(), cb.analyze(ensembl_file, examples.go())
    expression = cb.prepare(cb.read_expression(ensembl_file))
    for matrix in (expression, expression.values):
        assert cb.enrich(cb.sgc(matrix, go), go).table.equals(whole.enrichment.table)
    assert len(cb.enrich(cb.sgc(expression), go).significant) > 10
    some = cb.read_expression(ensembl_file).iloc[::2, :100]
    assert cb.engnet(some).identity.symbols.tolist() == examples.matrix().index[:300:2].tolist()


def test_a_frame_with_symbols_is_still_an_ordinary_frame(ensembl_file, tmp_path):
    frame = cb.read_expression(ensembl_file)
    frame.to_parquet(tmp_path / "matrix.parquet")
    assert pd.concat([frame, frame], axis=1).shape == (300, 504)
    assert cb.prepare(frame.set_axis(frame.index[::-1] + "x")).identity.symbols.isna().all()


def test_probe_numbers_never_match_entrez_ids(shared, tmp_path):
    files = {"ontology": "go-basic.obo.gz", "annotations": "human.gene2go.gz"}
    go = cb.load_go(**{role: shared / "data" / "go" / name for role, name in files.items()})
    numbers = go.catalog.symbols.to_pylist()[: 7 * len(MATRIX) : 7]
    for heading in ("ID_REF", "entrez"):
        MATRIX.set_axis(pd.Index(numbers, name=heading)).to_csv(tmp_path / f"{heading}.tsv", sep="\t")
    entrez, probes = (cb.sgc(cb.prepare(cb.read_expression(tmp_path / f"{one}.tsv"))) for one in ("entrez", "ID_REF"))
    assert cb.enrich(entrez, go).params["background"] > 100
    for modules in (probes, cb.load(cb.save(probes, tmp_path / "saved")).modules):
        with pytest.raises(InputError, match="probe or row numbers"):
            cb.enrich(modules, go)


def test_the_warnings_of_every_reader_reach_the_manifest_and_the_report(tmp_path, capsys):
    probes = MATRIX.rename(index="p{}".format)
    probes.to_csv(tmp_path / "matrix.tsv", sep="\t")
    pd.Series(["1-Sep", *MATRIX.index[1:]], probes.index, name="Gene Symbol").to_csv(
        tmp_path / "probe-map.tsv", sep="\t"
    )
    pd.concat([SHEET, SHEET[:1].set_axis(["spare"])]).to_csv(tmp_path / "samples.tsv", sep="\t")
    pd.DataFrame({"logFC": 1.0, "PValue": 0.5}, MATRIX.index).to_csv(tmp_path / "differential.tsv", sep="\t")
    files = [f"--{name}={tmp_path / name}.tsv" for name in ("probe-map", "samples", "differential")]
    words = ["compare", tmp_path / "matrix.tsv", *files, "--by=state", "--permutations=19", "-o", tmp_path / "out"]
    assert main([*map(str, words), "--no-push"]) == 0
    kept = json.loads((tmp_path / "out" / "manifest.json").read_bytes())["warnings"]
    assert len(kept) == capsys.readouterr().err.count("Warning: ")
    for words in ("into dates", "that the matrix lacks", "Adjusted the p-values"):
        assert words in " ".join(kept)
        assert words in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_a_study_keeps_the_warnings_of_steps_taken_before_it():
    prepared = cb.prepare(MATRIX.iloc[:, :8])
    assert "only 8 samples" in " ".join(cb.analyze(prepared).warnings)


def test_the_id_changes_with_every_input_and_option_that_could_change_the_result():
    first = cb.analyze(MATRIX, samples=SHEET)
    others = [
        cb.analyze(MATRIX, samples=SHEET, threshold=0.9),
        cb.analyze(MATRIX, samples=SHEET, top=100),
        cb.analyze(MATRIX, samples=SHEET.assign(state=SHEET.state.to_numpy()[::-1])),
        cb.analyze(MATRIX * 1.01, samples=SHEET),
    ]
    assert len({study.id for study in (first, *others)}) == 5
    assert cb.analyze(MATRIX, samples=SHEET, threads=1).id == first.id


def same_tables(one, other):
    return all(table.equals(other.tables()[name]) for name, table in one.tables().items())


@pytest.mark.parametrize("options", [{}, {"preset": "paper", "k": 3}, {"damping": 0.5, "top": 200}])
def test_params_repeat_a_run(options, tmp_path):
    matrix, go = examples.matrix()[:250], examples.go()
    study = cb.load(cb.save(cb.analyze(matrix, go, samples=example.SAMPLES, subject="subject", **options), tmp_path))
    for data in (matrix, study.expression):
        again = cb.analyze(data, go, samples=example.SAMPLES, **study.params)
        assert again.id == study.id
        assert again.modules.labels.equals(study.modules.labels)
        assert again.network.edges.equals(study.network.edges)
        assert again.traits.associations.p.equals(study.traits.associations.p)
    assert cb.sgc(study.expression, go, **study.modules.params).labels.equals(study.modules.labels)
    assert cb.engnet(study.expression, **study.network.params).edges.equals(study.network.edges)


def test_params_repeat_a_comparison():
    study = cb.compare(MATRIX, SHEET, by="state", permutations=19)
    assert same_tables(study, cb.compare(MATRIX, SHEET, **study.params))


@result
class Loadings(cb.Result):
    heading: ClassVar[str] = "Loadings"
    layout: ClassVar = {**cb.Result.layout, "table": pd.DataFrame}

    table: pd.DataFrame

    def summary(self):
        return "Each gene has a loading."

    def methods(self):
        return "Loadings were taken as in WGCNA [@wgcna]."

    def tables(self):
        return {"gene_loadings.tsv": self.table}

    def gene_columns(self):
        return self.table.set_index("gene")


def test_a_new_kind_of_result_needs_no_change_to_the_store_or_the_report(tmp_path, monkeypatch):
    @result
    class Wider(cb.Study):
        layout: ClassVar = {**cb.Study.layout, "loadings": Loadings}
        loadings: Loadings | None = None

    monkeypatch.setitem(study_module.PARTS, "loadings", Loadings)
    loadings = Loadings(table=pd.DataFrame({"gene": MATRIX.index, "loading": np.linspace(0, 1, len(MATRIX))}))
    study = replace(Wider(title="t", command="run", id="1", expression=cb.prepare(MATRIX)), loadings=loadings)
    cb.save(study, tmp_path)
    assert {"gene_loadings.tsv", "loadings.table.parquet"} <= {path.name for path in tmp_path.rglob("*")}
    assert study.genes.loading.iloc[-1] == 1
    html = render_report(study)
    assert "loadings" in sections(html)
    assert "as in WGCNA [1]." in html
    assert table(html, "gene_loadings.tsv")["Gene"] == list(MATRIX.index)
