import io
import json
import os
import signal
import subprocess
import sys

import pandas as pd
import psutil
import pytest

import cybridge as cb
from cybridge import example
from cybridge.cli import main
from cybridge.cytoscape import client
from tests import examples
from tests.cytoscape.double import Double

GO = ["--ontology", example.ONTOLOGY, "--annotations", example.ANNOTATIONS]


@pytest.fixture
def cybridge(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder, check its status, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(list(map(str, words))) == status, capsys.readouterr().err
        return capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def matrix(tmp_path_factory):
    path = tmp_path_factory.mktemp("input") / "blood.v2.tsv"
    examples.matrix().to_csv(path, sep="\t")
    return path


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return cb.save(examples.study(), tmp_path_factory.mktemp("saved"))


def read(path):
    return pd.read_csv(path, sep="\t")


def test_the_demo_is_saved_and_pushed_and_leaves_nothing_else(cybridge, tmp_path):
    with Double() as cytoscape:
        printed = cybridge("demo", "--cytoscape-url", cytoscape.url)
        assert len(cytoscape.networks) == 1
    assert printed.out == ""
    assert "4,147 genes x 252 samples" in printed.err
    assert [path.name for path in tmp_path.iterdir()] == ["cybridge-demo"]
    assert read("cybridge-demo/modules.tsv").name.str.contains("virus|interferon").any()


def test_unasked_a_result_goes_only_to_the_users_own_cytoscape(cybridge, matrix, monkeypatch):
    with Double() as cytoscape:
        monkeypatch.setattr(client, "DEFAULT_URL", cytoscape.url)
        monkeypatch.delenv(client.URL_VARIABLE)
        cybridge("run", matrix, "-o", "out", "--top", 60)
        assert len(cytoscape.networks) == 1
        # As psutil shows a port that another user holds: in no process that it may look into.
        monkeypatch.setattr(psutil.Process, "net_connections", lambda *_: [])
        cytoscape.requests.clear()
        assert "under your account" in cybridge("run", matrix, "-o", "out", "--top", 60).err
        assert not cytoscape.requests
        cybridge("run", matrix, "-o", "out", "--top", 60, "--push")
        assert len(cytoscape.networks) == 2


def test_without_go_or_cytoscape_run_gives_what_it_can_and_says_what_is_missing(cybridge, matrix, tmp_path):
    said = cybridge("run", matrix, "-o", "out").err
    assert "--organism" in said
    assert "cybridge push out" in said
    assert read("out/genes.tsv").module.nunique() > 1
    assert len(read("out/edges.tsv")) > 100
    assert not (tmp_path / "out" / "enrichment.tsv").exists()


def test_ids_that_do_not_match_go_cost_only_the_terms(cybridge, tmp_path):
    examples.matrix().set_axis([f"ENSMUSG{n:011}" for n in range(500)]).to_csv("mouse.csv")
    said = cybridge("run", "mouse.csv", "-o", "out", "--no-push", "--quiet", *GO).err
    assert "ENSMUSG" in said
    assert all(line.startswith("Warning: ") for line in said.splitlines())
    assert {"edges.tsv", "modules.tsv"} <= {path.name for path in (tmp_path / "out").iterdir()}


def test_flags_reach_the_analysis_and_the_manifest(cybridge, matrix, tmp_path):
    flags = ["--threshold", 0.6, "--beta", 0.7, "--top", 300, "--keep-ensemble", "--no-flag-outliers"]
    cybridge("network", matrix, "-o", "out", *flags, "--samples", example.SAMPLES, "--adjust", "hours", "condition")
    prepared = cb.prepare(examples.matrix(), example.SAMPLES, adjust=["hours", "condition"], top=300)
    expected = cb.engnet(prepared, threshold=0.6, beta=0.7).edges
    assert read("out/edges.tsv").weight.tolist() == pytest.approx(expected.weight.tolist())
    manifest = json.loads((tmp_path / "out" / "manifest.json").read_bytes())
    assert manifest["title"] == "blood.v2"
    assert manifest["parameters"].items() >= {"kendall": 0.6, "beta": 0.7, "flag_outliers": False}.items()
    assert "ensemble.tsv.gz" in manifest["files"]


def test_modules_then_their_figures_beside_another_tools(cybridge, matrix):
    cybridge("modules", matrix, "-o", "out", *GO)
    genes = read("out/genes.tsv")
    genes.assign(module=genes.module.sample(frac=1, random_state=0).to_numpy())[["gene", "module"]].to_csv(
        "other.csv", index=False
    )
    cybridge("evaluate", "out", "-o", "ours")
    cybridge("evaluate", "out", "--labels", "other.csv", "-o", "theirs")
    assert read("ours/evaluation.tsv").top_strength[0] > 1.5 * read("theirs/evaluation.tsv").top_strength[0]


def test_enrich_takes_several_lists_and_a_background(cybridge, tmp_path):
    symbols = examples.go().annotate(cb.read_expression(example.MATRIX).index).symbols.dropna()
    for name, pattern in (("ribosome", r"RP[LS]\d+$"), ("interferon", "IFI|OAS|MX")):
        (tmp_path / f"{name}.txt").write_text("\n".join(symbols[symbols.str.match(pattern)]))
    (tmp_path / "all.txt").write_text("\n".join(symbols))
    cybridge("enrich", "ribosome.txt", "interferon.txt", "--background", "all.txt", "-o", "out", *GO)
    best = read("out/enrichment.tsv").sort_values("p").groupby("module").name.first()
    assert "ribosom" in best["ribosome"]
    assert best["interferon"].startswith("defense response")
    assert (tmp_path / "out" / "terms.cx2").exists()


def test_compare_marks_each_edge(cybridge, matrix):
    design = ["--samples", example.SAMPLES, "--by", "condition", "--subject", "subject"]
    cybridge("compare", matrix, *design, "--permutations", 19, "-o", "out", "--no-push")
    assert read("out/edges.tsv").condition.tolist() == examples.comparison().network.edges.condition.tolist()
    assert len(read("out/mds.tsv")) == 252


def test_evaluate_prints_the_papers_figures(cybridge, saved):
    edges = examples.study().network.edges
    edges[["source", "target"]].to_csv("reference.tsv", sep="\t", index=False)
    lines = cybridge("evaluate", saved, "--reference", "reference.tsv").out.split("\n\n")[0].splitlines()
    figures = {line[:28].strip(): line[28:] for line in lines}
    assert figures["precision"] == figures["recall"] == "1"
    assert {"chance", "clustering coefficient", "path length", "diameter", "density", "gamma", "q"} <= set(figures)


def test_the_sweep_of_beta_needs_no_kept_ensemble():
    sweep = cb.evaluate(cb.analyze(examples.matrix())).beta
    pd.testing.assert_frame_equal(sweep, cb.evaluate(examples.study()).beta)
    assert sweep.edges[sweep.chosen].item() == len(examples.study().network.edges) < sweep.edges.max()


def test_inspect_writes_a_reading_that_reads_back(cybridge, tmp_path):
    (tmp_path / "m.csv").write_text("id;Length;a;b;c\n=1+1;900;1,5;;3\n007;1200;4;5;6,25\n")
    assert "2 genes x 3 samples" in cybridge("inspect", "m.csv", "--write", "m.tsv").out
    assert (tmp_path / "m.tsv").read_text() == "id\ta\tb\tc\n'=1+1\t1.5\t\t3\n007\t4\t5\t6.25\n"
    pd.testing.assert_frame_equal(cb.read_expression("m.tsv"), cb.read_expression("m.csv"))
    assert "exists" in cybridge("inspect", "m.csv", "--write", "m.csv", status=2).err


def test_push_and_export_take_a_saved_result(cybridge, saved, tmp_path):
    with Double() as cytoscape:
        for flags, networks in (([], 1), ([], 2), (["--replace"], 2), (["--view", "terms", "--replace"], 3)):
            cybridge("push", saved, "--cytoscape-url", cytoscape.url, *flags)
            assert len(cytoscape.networks) == networks
    assert "Cytoscape" in cybridge("push", saved, status=2).err
    (tmp_path / "mine.txt").write_text("IFIT1\nnope\n")
    said = cybridge("export", saved, "mine.cx2", "--gene", "mine.txt", "MX1").err
    assert "left out: nope" in said and "IFIT1, MX1 in module" in said
    cybridge("export", saved, "network.sif")
    assert len((tmp_path / "network.sif").read_text().splitlines()) >= len(examples.study().network.edges)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "absent.tsv"], "absent.tsv"),
        (["run", example.MATRIX, "--threshold", "high"], "--threshold cannot be 'high'"),
        (["run", example.MATRIX, "--subject", "subject"], "--samples"),
        (["run", example.MATRIX, "--organism", "unicorn"], "unicorn"),
        (["compare", example.MATRIX, "--samples", example.SAMPLES], "--by"),
        (["compare", example.MATRIX, "--samples", example.SAMPLES, "--by", "state"], "no column 'state'"),
        (["enrich", example.SAMPLES], "--organism"),
        (["evaluate", "nowhere"], "not a cybridge result"),
    ],
)
def test_a_mistake_exits_with_2_names_its_cause_and_writes_nothing(cybridge, tmp_path, words, message):
    assert message in cybridge(*words, "-o", "out", status=2).err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "name", ["demo", "run", "network", "modules", "enrich", "compare", "evaluate", "push", "serve"]
)
def test_each_command_has_help(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: cybridge {name}")


def test_the_limit_on_threads_is_set_for_apples_accelerate(cybridge, matrix, monkeypatch):
    monkeypatch.setenv("VECLIB_MAXIMUM_THREADS", "8")
    cybridge("network", matrix, "-o", "out", "--threads", 1)
    assert os.environ["VECLIB_MAXIMUM_THREADS"] == "1"


def test_ctrl_c_stops_quietly_and_writes_nothing(matrix, tmp_path):
    design = ["--samples", example.SAMPLES, "--by", "condition", "--permutations", "99999"]
    with subprocess.Popen(
        [sys.executable, "-m", "cybridge", "compare", matrix, *design, "-o", tmp_path / "out"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        next(line for line in process.stderr if "No GO" in line)
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().endswith("Stopped.\n")
    assert process.returncode == 130
    assert list(tmp_path.iterdir()) == []


def test_displacing_another_commands_result_is_announced(cybridge, matrix):
    cybridge("run", matrix, "-o", "out")
    assert "holds a result of 'run'" in cybridge("network", matrix, "-o", "out").err
    assert "holds a result" not in cybridge("network", matrix, "-o", "out").err


def test_a_name_that_the_output_cannot_encode(tmp_path, monkeypatch):
    (tmp_path / "肝.tsv").write_text("gene\tA\tB\nx\t1.5\t2\ny\t3\t4.5\n")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), "cp1252"))
    assert main(["inspect", str(tmp_path / "肝.tsv")]) == 0
    assert written.getvalue().startswith(rb"Read \u809d.tsv")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow only Unicode in names.")
def test_a_file_named_in_latin_1(cybridge, matrix, tmp_path):
    (tmp_path / "caf\udce9.tsv").write_bytes(matrix.read_bytes())
    cybridge("network", "caf\udce9.tsv", "-o", "out")
    assert cb.load("out").title == "caf\ufffd"


def test_a_result_of_another_matrix_is_refused_before_the_work(tmp_path, capsys):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for name, start in (("liver", 0), ("brain", 30)):
            examples.matrix().iloc[start : start + 30, :20].to_excel(book, sheet_name=name)

    def run(sheet, *more):
        return main(["network", str(tmp_path / "book.xlsx"), "--sheet", sheet, "-o", str(tmp_path / "out"), *more])

    assert (run("liver"), run("liver", "--threshold", "0.5")) == (0, 0)
    capsys.readouterr()
    assert run("brain") == main(["demo", "-o", str(tmp_path / "out")]) == 2
    said = capsys.readouterr().err
    assert said.count("pass --overwrite to") == len(said.splitlines()) == 2
    assert run("brain", "--overwrite") == 0
    assert set(cb.load(tmp_path / "out").genes.index) == set(examples.matrix().index[30:60])
