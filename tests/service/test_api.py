import gzip
import io
import json
import re
import zipfile
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest

import cybridge as cb
from cybridge import example
from cybridge.cytoscape import check_cx2
from tests.service.running import WEB

INTERFERON = ["IFIT1", "IFIT2", "IFIT3", "ISG15", "MX1", "MX2", "OAS1", "OAS2", "OAS3", "OASL", "RSAD2", "IFI6"]


def table(service, job, name):
    return pd.read_csv(io.BytesIO(service.session.get(job["files"][name]).content), sep="\t")


def test_a_job_gives_what_the_library_gives(service, finished, data):
    go = cb.load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS)
    study = cb.analyze(data.matrix, go, samples=data.sheet, subject="subject")
    edges = table(service, finished, "edges.tsv")
    assert len(edges) > 100
    assert (
        edges[["source", "target"]].to_numpy().tolist() == study.network.edges[["source", "target"]].to_numpy().tolist()
    )
    assert table(service, finished, "genes.tsv").module.fillna(0).tolist() == study.genes.module.fillna(0).tolist()
    assert finished["message"] == "\n".join(study.findings())
    assert any("300 genes" in note for note in finished["notes"])
    assert finished["inputs"] == {"matrix": ["flu.tsv"], "samples": ["samples.tsv"]}
    assert finished["id"] in [job["id"] for job in service.ask("GET", "/jobs")]


def test_the_zip_is_a_result_folder_with_traits(service, finished, tmp_path):
    archive = zipfile.ZipFile(io.BytesIO(service.session.get(finished["zip"]).content))
    assert sorted(archive.namelist()) == sorted(f"Influenza-run/{name}" for name in finished["files"])
    archive.extractall(tmp_path)
    assert "hours" in set(cb.load(tmp_path / "Influenza-run").traits.associations.trait)


def test_one_form_holds_the_files_and_the_options(service):
    files = [("lists", ("a.txt", "\n".join(INTERFERON))), ("lists", ("b.txt", "\n".join(INTERFERON[:9])))]
    annotations = gzip.decompress(example.ANNOTATIONS.read_bytes()).decode()
    files.append(("annotations", ("mine.gaf", "".join(re.findall(r"(?m)^(?:!|\S+\t\S+\t[IMOR]).*\n", annotations)))))
    uploads = service.ask("GET", "/uploads")
    job = service.ask("POST", "/analyses/enrich", 202, files=files, data={"ontologies": ["BP", "MF"], "kappa": "0.5"})
    assert job["options"] == {"ontologies": ["BP", "MF"], "kappa": 0.5}
    terms = table(service, service.finish(job), "enrichment.tsv")
    assert set(terms.module) == {"a", "b"}
    assert "CC" not in set(terms.ontology)
    assert terms.name.str.contains("virus").any()
    assert "mine.gaf" in service.session.get(service.job(job)["files"]["manifest.json"]).text
    assert service.ask("GET", "/uploads") == uploads
    assert [newest["id"] for newest in service.ask("GET", "/jobs?limit=1")] == [job["id"]]
    service.ask("DELETE", f"/jobs/{job['id']}", 204)
    service.ask("GET", f"/jobs/{job['id']}", 404)
    assert not (service.folder / "jobs" / job["id"]).exists()


def test_gene_sets_are_sent_or_named_but_never_a_path_of_the_server(service, data):
    sets = (
        "\t".join(["ANTIVIRAL_SET", "na", *INTERFERON])
        + "\n"
        + "\t".join(["rest", "na", *map("g{}".format, range(99))])
    )
    files = {"lists": ("a.txt", "\n".join(INTERFERON)), "gene_sets": ("mine.gmt", sets)}
    fields = {"gene_sets": "reactome", "organism": "Homo sapiens", "set_background": "all"}
    job = service.finish(service.ask("POST", "/analyses/enrich", 202, files=files, data=fields))
    assert job["options"] == {"organism": "human", "pathways": ["reactome"], "set_background": "all"}
    assert table(service, job, "enrichment.tsv").query("ontology == 'mine'").name.tolist() == ["antiviral set"]
    assert set(service.session.get(job["files"]["manifest.json"]).json()["gene_sets"]) == {"mine", "reactome"}
    service.ask("DELETE", f"/jobs/{job['id']}", 204)
    service.ask("POST", "/analyses/enrich", 400, files=files, data={"pathways": str(data.sheet)})
    service.ask("POST", "/analyses/enrich", 404, files=files, data={"gene_sets": str(data.sheet)})


def test_a_failed_download_fails_the_job(service):
    files = {"lists": ("a.txt", "\n".join(INTERFERON))}
    job = service.finish(
        service.ask("POST", "/analyses/enrich", 202, files=files, data={"organism": "mouse"}), "failed"
    )
    assert "MOUSE" in job["message"]
    assert job["progress"] == 100
    assert "is failed" in service.ask("GET", f"/jobs/{job['id']}/zip", 409)["message"]


def test_evaluation_against_an_uploaded_reference_and_labels(service, finished):
    edges, genes = table(service, finished, "edges.tsv"), table(service, finished, "genes.tsv")
    files = {
        "reference": ("own.tsv", edges[["source", "target"]].to_csv(sep="\t", index=False)),
        "labels": ("labels.tsv", genes[["gene"]].assign(module=genes.index % 3 + 1).to_csv(sep="\t", index=False)),
    }
    job = service.finish(service.ask("POST", f"/jobs/{finished['id']}/evaluate", 202, files=files))
    figures = job["evaluation"]
    assert (figures["reference"]["precision"], figures["reference"]["recall"]) == (1, 1)
    assert figures["topology"]["edges"] == len(edges)
    assert figures["modules"]
    assert "report.html" in job["files"]


def test_a_job_outlives_the_upload_that_it_reads(service, data):
    upload = service.upload(data.matrix)
    job = service.ask("POST", "/analyses/network", 202, data=f'{{"matrix": "{upload}", "threshold": 0.8, "top": 50}}')
    service.ask("DELETE", f"/uploads/{upload}", 204)
    assert not (service.folder / "uploads" / upload).exists()
    assert len(table(service, service.finish(job), "genes.tsv")) == 50


def test_the_reading_is_shown_with_the_sheet(service, uploaded, data):
    reading = service.ask("GET", f"/uploads/{uploaded['matrix']}/reading", params={"samples": uploaded["samples"]})
    assert (reading["genes"], reading["samples"]) == data.values.shape
    assert reading["preview"]["values"] == data.values.iloc[:4, :4].to_numpy().tolist()
    columns = {column["name"]: column for column in reading["columns"]}
    assert sorted(columns["condition"]["levels"]) == ["asymptomatic", "symptomatic"]
    assert sum(columns["condition"]["sizes"]) == reading["samples"]
    assert columns["hours"]["numeric"]
    assert [name for name, column in columns.items() if column["testable"]] == ["condition", "hours"]
    skipped = {"skip_columns": list(data.values.columns[:2])}
    assert (
        service.ask("GET", f"/uploads/{uploaded['matrix']}/reading", params=skipped)["samples"]
        == reading["samples"] - 2
    )


@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01\xff" * 99, gzip.compress(b"gene\ta\tb\n" * 9999, mtime=0)[:60], b"PK\x03\x04.."]
)
def test_a_file_that_is_no_matrix_gets_a_message_without_the_servers_paths(service, content):
    upload = service.ask("POST", "/uploads", 201, files={"file": ("odd.tsv", content)})
    message = service.ask("GET", f"/uploads/{upload['id']}/reading", 400)["message"]
    assert "odd.tsv" in message
    assert upload["id"] not in message
    service.ask("DELETE", f"/uploads/{upload['id']}", 204)


@pytest.mark.parametrize(
    ("fields", "status", "said"),
    [
        ({"threshold": "abc"}, 400, "`threshold` cannot be 'abc'"),
        ({"threshold": True}, 400, "JSON number"),
        ({"threshold": 2}, 400, "less than or equal to 1"),
        ({"treshold": 0.7}, 400, "Did you mean 'threshold'"),
        ({"organism": "unicorn"}, 400, "'zebrafish'"),
        ({"relations": ["likes"]}, 400, "is_a"),
        ({"matrix": None}, 400, "'matrix' is missing"),
        ({"matrix": 7}, 400, "id of an upload"),
        ({"matrix": str(example.MATRIX)}, 404, "no upload"),
        ({"ontology": str(example.ONTOLOGY)}, 404, "no upload"),
        *(({name: "1"}, 400, "operator") for name in ("threads", "memory", "scheduler", "cytoscape_url", "refresh_go")),
    ],
)
def test_a_wrong_request_is_refused_at_once_with_its_cause(service, uploaded, fields, status, said):
    assert said in service.ask("POST", "/analyses/run", status, json=uploaded | fields)["message"]
    assert not list((service.folder / ".cybridge-scratch").iterdir())


def test_other_mistakes_are_json_too(service, finished):
    assert "not JSON" in service.ask("POST", "/analyses/run", 400, data="{matrix")["message"]
    assert "in the request's body" in service.ask("POST", "/analyses/run?threshold=0.7", 400)["message"]
    assert "compare" in service.ask("POST", "/analyses/wgcna", 404)["message"]
    assert "curl -F" in service.ask("POST", "/uploads", 400, data=b"gene,a,b")["message"]
    assert "takes GET" in service.ask("PUT", "/jobs", 405)["message"]
    assert "openapi.json" in service.ask("GET", "/nothing", 404)["message"]
    assert "edges.tsv" in service.ask("GET", f"/jobs/{finished['id']}/files/..%2Finputs%2F0%2Fflu.tsv", 404)["message"]


def test_push_goes_to_the_operators_cytoscape_alone(service, finished, cytoscape, mirror):
    before = len(cytoscape.networks)
    assert "Influenza" in service.ask("POST", f"/jobs/{finished['id']}/push", json={"view": "modules"})["message"]
    service.ask("POST", f"/jobs/{finished['id']}/push", json={"module": "1"})
    assert len(cytoscape.networks) == before + 2
    assert (
        "operator"
        in service.ask("POST", f"/jobs/{finished['id']}/push", 400, json={"cytoscape_url": mirror.url})["message"]
    )


def test_a_push_takes_genes_by_name_and_never_as_a_path(service, finished, write):
    route, file = f"/jobs/{finished['id']}/push", str(write("IFIT1\n"))
    said = service.ask("POST", route, json={"gene": ["IFIT1", "MX1", "nope"]})["message"]
    assert "around IFIT1, MX1" in said and "left out: nope" in said
    for request in ({"json": {"gene": file}}, {"json": {"gene": [file]}}, {"data": {"gene": file}}):
        assert "has no gene" in service.ask("POST", route, 400, **request)["message"]


def test_a_link_reads_one_view_and_does_not_hold_the_secret(service, finished):
    link = service.ask("POST", f"/jobs/{finished['id']}/links", 201)
    assert service.secret not in json.dumps(link)
    assert link["cytoscape_web"].startswith(f"{WEB}/?import=")
    assert parse_qs(urlsplit(link["cytoscape_web"]).query)["import"] == [link["url"]]
    head, got = (service.session.request(verb, link["url"], headers={"Origin": WEB}) for verb in ("HEAD", "GET"))
    assert head.headers["Access-Control-Allow-Origin"] == got.headers["Access-Control-Allow-Origin"] == WEB
    assert int(head.headers["Content-Length"]) == len(got.content)
    check_cx2(got.json())
    for other in ("modules.cx2", "genes.tsv"):
        assert service.session.get(link["url"].replace("network.cx2", other)).status_code == 404
    assert service.session.delete(link["url"]).status_code == 405
    token = link["url"].split("/")[-2]
    assert service.session.get(f"{service.root}/k/{token}/api/v1/jobs").status_code == 403


def test_a_link_to_a_network_past_the_import_limit_gives_a_copy_that_fits(service, uploaded):
    job = service.finish(service.start("network", matrix=uploaded["matrix"]))
    assert service.ask("POST", f"/jobs/{job['id']}/links", 201)["note"] == ""
    with (service.folder / "jobs" / job["id"] / "result" / "network.cx2").open("ab") as file:
        file.write(b" " * 10_000_000)
    link = service.ask("POST", f"/jobs/{job['id']}/links", 201)
    got = service.session.get(link["url"])
    assert "thinned" in link["note"] and len(got.content) <= 10_000_000
    check_cx2(got.json())


def test_a_suggested_setting_comes_as_data_and_works(service):
    rows = "".join(f"G{row}\t{row}.5\t{'n, d' if row == 9 else row + 1.5}\t7.25\t{row**2}.1\n" for row in range(20))
    upload = service.ask("POST", "/uploads", 201, files={"file": ("gap.tsv", f"gene\tS1\tS2\tS3\tS4\n{rows}")})
    reading = f"/uploads/{upload['id']}/reading"
    refusal = service.ask("GET", reading, 400)
    remedy = refusal["remedies"][0]
    assert (remedy["option"], remedy["value"], remedy["said"] in refusal["message"]) == ("missing", ["n, d"], True)
    assert "Too few samples" in service.ask("GET", reading, params={"missing": remedy["value"]})["obstacle"]
    assert service.ask("GET", reading, params={"missing": remedy["value"], "preset": "paper"})["obstacle"] is None


def test_a_jobs_inputs_come_back_as_uploads_even_if_those_are_gone(service, finished, uploaded):
    again = service.ask("POST", f"/jobs/{finished['id']}/uploads")
    assert {name: one["id"] for name, (one,) in again.items()} == uploaded
    job = service.ask("POST", "/analyses/network", 202, files={"matrix": ("sent.tsv", "")})
    (upload,) = service.ask("POST", f"/jobs/{job['id']}/uploads")["matrix"]
    service.ask("DELETE", f"/jobs/{service.finish(job, 'failed')['id']}", 204)
    assert (service.folder / "uploads" / upload["id"] / "sent.tsv").is_file()


def test_figures_are_drawn_in_each_format_under_the_token_of_the_files(service, finished):
    outline = service.ask("GET", f"/jobs/{finished['id']}/outline")
    assert "module_traits" in [figure["name"] for figure in outline["figures"]]
    modules = [module["id"] for module in outline["modules"] if "." not in module["id"]]
    assert modules == table(service, finished, "modules.tsv").module.astype(str).tolist()
    assert (outline["subject"], len(outline["columns"])) == ("subject", 3)
    for format, start in {"pdf": b"%PDF", "svg": b"<", "png": b"\x89PNG"}.items():
        drawn = service.session.get(f"{finished['figures']}/module_traits.{format}")
        assert drawn.content.startswith(start)
        assert f"Influenza-module_traits.{format}" in drawn.headers["Content-Disposition"]
    assert "module_traits" in service.ask("GET", f"/jobs/{finished['id']}/figures/pie.pdf", 400)["message"]
    assert "pdf, svg" in service.ask("GET", f"/jobs/{finished['id']}/figures/module_traits.eps", 404)["message"]
    assert (
        service.session.get(finished["report"].replace("report.html", "figures/module_traits.pdf")).status_code == 404
    )


def test_a_figure_takes_genes_by_name_and_never_as_a_path(service, finished, write):
    route = f"/jobs/{finished['id']}/figures/network.svg"
    drawn = service.session.get(service.api + route, params={"gene": ["IFIT1", "MX1", "nöpe\r\nX: y"]})
    assert "around IFIT1, MX1" in drawn.text
    assert "left out: nöpe" in json.loads(drawn.headers["Cybridge-Notes"])[0]
    assert "has no gene" in service.ask("GET", route, 400, params={"gene": str(write("IFIT1\n"))})["message"]


def test_given_modules_are_projected_and_cohorts_give_a_consensus(service, finished, data):
    one, two = ((f"{name}.csv", data.values.iloc[:120, start::2].to_csv()) for start, name in enumerate(["one", "two"]))
    genes = table(service, finished, "genes.tsv").set_index("gene")["module"].head(120).dropna()
    colours = genes.map(dict(zip(genes.value_counts().index, ["blue", "red"], strict=False))).fillna("grey")
    files = {"matrix": one, "modules": ("wgcna.csv", colours.to_csv())}
    given = service.finish(service.ask("POST", "/analyses/modules", 202, files=files))
    found = table(service, given, "genes.tsv").groupby("module")["gene"]
    assert {frozenset(some) for _, some in found} == {frozenset(colours.index[colours == c]) for c in ("blue", "red")}

    projected = service.finish(service.ask("POST", f"/jobs/{given['id']}/project", 202, files={"matrix": two}))
    assert sorted(table(service, projected, "preservation.tsv")["module"]) == [1, 2]
    both = service.finish(service.ask("POST", "/analyses/consensus", 202, files=[("matrices", one), ("matrices", two)]))
    assert "each of 2 cohorts: one" in both["message"]


def test_a_revision_takes_uploads_and_keeps_the_results_own_go(service, finished, data):
    sheet = pd.DataFrame({"dose": range(data.values.shape[1])}, data.values.columns).to_csv(index_label="sample")
    files, fields = {"samples": ("dose.csv", sheet)}, {"rename": "1=Mine, renamed", "traits": ["dose", "hours"]}
    job = service.finish(service.ask("POST", f"/jobs/{finished['id']}/revise", 202, files=files, data=fields))
    assert (job["of"], job["title"]) == (finished["id"], "Influenza")
    assert table(service, job, "modules.tsv").name[0] == "Mine, renamed"
    assert set(table(service, job, "module_traits.tsv").trait) == {"dose", "hours"}
    assert table(service, job, "enrichment.tsv").equals(table(service, finished, "enrichment.tsv"))
    assert [any("GO release" in note for note in one["notes"]) for one in (finished, job)] == [True, False]
