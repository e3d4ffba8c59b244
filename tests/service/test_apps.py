import contextlib
import copy
import io
import json
import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cybridge.cytoscape import check_cx2
from cybridge.errors import InputError
from cybridge.service.apps.actions import ACTIONS, open_task
from cybridge.service.apps.editing import Columns, Fill, with_columns
from cybridge.service.apps.sent import Sent, aspects_of
from cybridge.service.jobs import Job
from cybridge.store import save
from cybridge.views import catalogue, module_colour
from tests.cytoscape.conftest import study  # noqa: F401
from tests.service.cytoscape_web import AppError, CytoscapeWeb, HierarchyViewer
from tests.service.running import WEB

APPS = ["network", "modules", "enrich", "upload", "open"]


def network_of(values, **columns):
    """An open network as Cytoscape Web sends it: a node for each gene, and a column for each sample."""
    types = {"name": "string", **dict.fromkeys(values, "double"), **{name: kind for name, (kind, _) in columns.items()}}
    more = {name: cell for name, (_, cell) in columns.items()}
    nodes = [
        {"id": 10 + row, "x": row, "y": 0, "v": {"name": gene, **cells, **more}}
        for row, (gene, cells) in enumerate(values.to_dict("index").items())
    ]
    label = {"NODE_LABEL": {"type": "PASSTHROUGH", "definition": {"attribute": "name"}}}
    aspects = {
        "attributeDeclarations": [
            {"networkAttributes": {"name": {"d": "string"}}, "nodes": {name: {"d": d} for name, d in types.items()}}
        ],
        "networkAttributes": [{"name": "Mine"}],
        "nodes": nodes,
        "edges": [{"id": 0, "s": 10, "t": 11}],
        "visualProperties": [{"default": {"node": {"NODE_LABEL_ROTATION": 360}}, "nodeMapping": label}],
    }
    meta = {"metaData": [{"name": name, "elementCount": len(elements)} for name, elements in aspects.items()]}
    body = [{name: elements} for name, elements in aspects.items()]
    return [{"CXVersion": "2.0", "hasFragments": False}, meta, *body, {"status": [{"error": "", "success": True}]}]


def selection(document, keep):
    document = copy.deepcopy(document)
    (part,) = [part for part in document if "nodes" in part]
    part["nodes"] = [node for node in part["nodes"] if keep(node["v"])]
    return document


@pytest.fixture(scope="module")
def web(service):
    return {app: CytoscapeWeb(service, app) for app in APPS}


@pytest.fixture(scope="module")
def inferred(web, data):
    (network,) = web["network"].run(network_of(data.values, Degree=("integer", 3)))["addNetworks"]
    return network


@pytest.fixture(scope="module")
def with_modules(web, inferred):
    annotated = copy.deepcopy(inferred)
    aspects_of(annotated)["networkAttributes"][0]["__Annotations"].append("name=Note|text=mine")
    return web["modules"].run(annotated)["addNetworks"][0]


@pytest.fixture(scope="module")
def analysed(web, service, data):
    """The networks and the job of an upload that was analysed from an empty workspace."""
    service.ask("POST", "/uploads", 201, files={"file": ("Influenza.csv", data.values.to_csv())})
    networks = web["upload"].run(Uploaded_matrix="Influenza.csv")["addNetworks"]
    return networks, service.job({"id": Sent.read(networks[0]).attributes["cybridge_job"]})


@pytest.mark.parametrize("app", APPS)
def test_a_dialog_shows_what_it_will_send_and_fits_a_laptops_window(web, app):
    metadata = web[app].metadata
    assert web[app].call("GET", "/status")["status"] == "ok"
    assert [one.metadata["name"] for one in web.values()].count(metadata["name"]) == 1
    assert web[app].shown() == {one["displayName"]: one["defaultValue"] for one in metadata["parameters"]}
    assert all(isinstance(text, str) for text in web[app].shown().values())
    assert web[app].height() <= 720 - 64


def test_a_network_from_node_columns_is_that_of_the_same_matrix_uploaded(service, inferred, analysed, data):
    check_cx2(inferred)
    description = Sent.read(inferred).attributes["description"]
    assert f"{data.values.shape[1]} samples" in description  # Degree is not one
    (network, *_, hierarchy), _ = analysed
    edges = [
        [(edge["v"]["name"], edge["v"]["weight"]) for edge in aspects_of(one)["edges"]] for one in (network, inferred)
    ]
    assert edges[0] == edges[1] != []
    check_cx2(HierarchyViewer(service, hierarchy).click("1"))


def test_modules_of_an_inferred_network_use_its_matrix(inferred, with_modules, analysed, service):
    check_cx2(with_modules)
    assert aspects_of(with_modules)["edges"] == aspects_of(inferred)["edges"]
    nodes = Sent.read(with_modules).nodes.dropna(subset="module").set_index("name")
    rows = [line.split("\t") for line in service.session.get(analysed[1]["files"]["genes.tsv"]).text.splitlines()[1:]]
    assert nodes.module.to_dict() == {row[0]: int(row[2]) for row in rows if row[0] in nodes.index and row[2]}
    assert nodes.module.nunique() > 1
    assert nodes.module_colour.tolist() == [module_colour(module) for module in nodes.module]


def test_new_colours_get_a_new_legend_and_the_users_own_annotations_stay(with_modules):
    sent = Sent.read(with_modules)
    mine, *drawn = [dict(one.split("=") for one in text.split("|")) for text in sent.attributes["__Annotations"]]
    assert mine == {"name": "Note", "text": "mine"}
    legend = {
        text["text"]: f"#{int(one['fillColor']) + 2**24:06X}" for one, text in zip(drawn[::2], drawn[1::2], strict=True)
    }
    legend.pop("No module", None)
    modules = sent.nodes.dropna(subset="module").drop_duplicates("module").sort_values("module")
    assert list(legend.values()) == list(modules.module_colour)
    for text, (module, name) in zip(legend, modules[["module", "module_name"]].to_numpy(), strict=True):
        assert text.startswith(f"{module} · {name[:15]}")
    assert min(float(one["x"]) for one in drawn) > max(node["x"] for node in aspects_of(with_modules)["nodes"])
    assert '"role"' not in json.dumps(aspects_of(with_modules)["visualProperties"])  # no legend explains those hubs


def test_an_upload_left_in_its_field_is_not_taken_for_the_next_networks_values(web, inferred, analysed, data):
    for network in (network_of(data.values.head(30)), inferred):
        with pytest.raises(AppError, match="expression values of its own"):
            web["network"].run(network, Uploaded_matrix="Influenza.csv")
    for network, columns in ((inferred, "none"), (analysed[0][0], "")):
        with pytest.raises(AppError, match="no edges"):  # So it was read.
            web["network"].run(
                network, Uploaded_matrix="Influenza.csv", Sample_columns=columns, Threshold="1", Top="20"
            )


def test_modules_leave_the_users_columns_and_style_but_drop_nulls(web, data):
    mine = network_of(data.values, module=("string", "mine"), note=("string", None))
    copied, overview = web["modules"].run(mine, Open_the_overview="true", More_options="Top: 100")["addNetworks"]
    sent, aspects = Sent.read(copied), aspects_of(copied)
    assert sent.name == "Mine with modules"
    assert set(sent.nodes.module) == {"mine"}
    assert sent.types["cybridge_module"] == "integer"
    assert sent.nodes[list(data.values)].to_numpy().tolist() == data.values.to_numpy().tolist()
    assert "null" not in json.dumps(aspects["nodes"])
    (style,) = aspects["visualProperties"]
    assert style["default"]["node"]["NODE_LABEL_ROTATION"] == 360
    assert style["nodeMapping"].keys() == {"NODE_LABEL", "NODE_BACKGROUND_COLOR"}
    check_cx2(overview)
    assert sent.prefix == "cybridge_"
    assert list(sent.matrix("name", ())) == list(data.values)  # a second run takes none of ours for a sample


def file_beside(service, report, name):
    (job,) = [job for job in service.ask("GET", "/jobs?limit=1000") if job["report"] == report]
    return service.session.get(job["files"][name]).text


def test_a_selection_is_tested_against_the_genes_analysed_and_its_report_stays(web, service, inferred):
    actions = web["enrich"].run(selection(inferred, lambda cells: re.match("IFI|OAS|MX|ISG|RSAD", cells["name"])))
    check_cx2(actions["addNetworks"][0])
    assert "virus" in json.dumps(aspects_of(actions["addNetworks"][0])["nodes"])
    assert actions["openURL"]["target"] is None
    assert service.session.get(actions["openURL"]["url"]).text.lower().startswith("<!doctype html>")
    assert service.secret not in actions["openURL"]["url"]
    assert len(file_beside(service, actions["openURL"]["url"], "genes.tsv").splitlines()) == 1 + 300


def test_each_module_gives_the_terms_of_the_selected_ones_with_their_own_p_values(web, service, with_modules, analysed):
    actions = web["enrich"].run(selection(with_modules, lambda cells: cells.get("module") == 2), Genes="Each module")
    table = file_beside(service, actions["openURL"]["url"], "enrichment.tsv")
    assert table == service.session.get(analysed[1]["files"]["enrichment.tsv"]).text
    drawn = Sent.read(actions["addNetworks"][0]).nodes.set_index("name")["p_adjusted"]
    found = pd.read_csv(io.StringIO(table), sep="\t").query("module == 2").set_index("term")["p_adjusted"]
    assert len(drawn)
    assert drawn.to_dict() == pytest.approx(found[drawn.index].to_dict(), rel=1e-3)


def test_the_apps_test_the_gene_sets_of_the_analysis(web, service, uploaded, data):
    genes = data.values.index
    table = pd.DataFrame({"gene": genes, "term": genes.str.match("IFI|OAS|MX|ISG|RSAD")})
    files = {"gene_sets": ("mine.csv", table.replace({True: "antiviral", False: "rest"}).to_csv(index=False))}
    fields = {"matrix": uploaded["matrix"], "top": 100}
    job = service.finish(service.ask("POST", "/analyses/run", 202, files=files, data=fields))
    network = web["open"].run(Analysis=job["id"])["addNetworks"][0]
    for sent, genes in ((network, "Each module"), (selection(network, lambda cells: "IFI" in cells["name"]), "")):
        report = web["enrich"].run(sent, Genes=genes)["openURL"]["url"]
        assert "\tantiviral\tmine\t" in file_beside(service, report, "enrichment.tsv")
    service.ask("DELETE", f"/jobs/{job['id']}", 204)


def test_a_finished_analysis_opens_by_its_title_though_an_app_has_run_on_its_matrix(web, service, finished, analysed):
    jobs = service.ask("GET", "/jobs")
    actions = web["open"].run(Analysis="influenza", Open_the_report="true")
    assert service.ask("GET", "/jobs") == jobs
    newest = next(job for job in jobs if job["title"] == finished["title"])  # A revision keeps its result's title.
    assert actions["openURL"]["url"] == newest["report"]
    assert len(actions["addNetworks"]) == 4
    for network in actions["addNetworks"]:
        check_cx2(network)
    for network in actions["addNetworks"][1:]:
        with pytest.raises(AppError, match="Open the network of genes"):
            web["enrich"].run(network)


def test_a_study_too_large_to_read_opens_with_its_modules(study, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(catalogue, "MOST_GENES_AT_A_GLANCE", 100)
    request = {"views": ["network", "modules"], "host": "", "of": "1", "remarks": [], "choices": {}}
    task = Job(id="2", analysis="open", title="", request=request, app="open")
    open_task(task, save(study, tmp_path / "result"), tmp_path)
    (added,) = json.loads((tmp_path / ACTIONS).read_bytes())
    shown = [Sent.read(network).attributes["cybridge_view"].split()[1] for network in added["data"]]
    assert shown == ["modules", "network", "hierarchy"]


@pytest.mark.parametrize(
    ("app", "changes", "said"),
    [
        ("network", {"Threshold": "abc"}, "^'Threshold' cannot be 'abc'"),
        ("modules", {"Number_of_modules": "1"}, "^'Number of modules' cannot be '1'"),
        ("enrich", {"More_options": "Ontologies: process"}, "^'Ontologies' in 'More options' cannot be 'process'"),
        ("upload", {}, "give its file name as 'Uploaded matrix'"),
        ("network", {"Gene_column": "symbol"}, "no column 'symbol'"),
        ("network", {"Sample_columns": "liver*"}, "No numeric node column matches"),
        ("network", {"Uploaded_matrix": "/data/flu.h5ad"}, "No upload has"),
        ("network", {"Threshold": "1"}, "no edges.*leave any out, use 'Skip columns' in 'More options'"),
        ("enrich", {"Genes": "Each module"}, "no column 'module'"),
        ("enrich", {"Term_cutoff": "1e-200"}, "No GO term is significant"),
        ("open", {"Analysis": "liver"}, "page lists them"),
    ],
)
def test_the_user_sees_why_a_task_failed(web, data, finished, app, changes, said):
    with pytest.raises(AppError, match=said):
        web[app].run(network_of(data.values.head(30)), **changes)


@pytest.mark.parametrize(
    "sent", ["text", [1], [{"nodes": [{"id": "a"}]}], {"rows": 3}, [{"attributeDeclarations": [7]}]]
)
def test_data_that_is_no_network_is_refused(web, sent):
    with pytest.raises(AppError, match="CX2"):
        web["modules"].run(sent)


def places(value):
    """Every (container, key) inside a JSON value."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@settings(max_examples=100)
@given(st.integers(0, 999), st.sampled_from([None, True, 11, 1.5, "x", [], [None], [[1]], {}, {"a": {}}]))
def test_a_damaged_network_raises_only_our_own_error(place, value):
    document = network_of(pd.DataFrame({"t0": [1.0, 2.0]}, ["A", "B"]))
    container, key = (every := list(places(document)))[place % len(every)]
    container[key] = copy.deepcopy(value)
    with contextlib.suppress(InputError):
        assert list(Sent.read(document).matrix("name", ())) == ["t0"]
        echoed = with_columns(document, Columns({"module": "integer"}, {10: {"module": 1}}), Fill("module", {1: "One"}))
        assert "module" in Sent.read(echoed).types


def test_desktops_aliases_and_defaults_are_read():
    columns = {"name": {"d": "string", "a": "n"}, "t0": {"d": "double", "v": 0.5}}
    nodes = [{"id": 1, "v": {"n": "A", "t0": 2}}, {"id": 2, "v": {"n": "B"}}]
    sent = Sent.read([{"attributeDeclarations": [{"nodes": columns}]}, {"nodes": nodes[:1]}, {"nodes": nodes[1:]}])
    assert sent.matrix("name", ()).t0.to_dict() == {"A": 2, "B": 0.5}


def test_the_recorded_requests_get_answers_that_web_can_use(service, web, shared):
    """The recorded networks have three nodes and two samples, so each task must end in a message that says so."""
    ours = {"infer": "network", "modules": "modules", "annotate": "enrich", "edge": "enrich", "dyn": "enrich"}
    ends = {}
    for line in (shared / "cytoscape" / "service-apps-recorded.jsonl").read_text().splitlines():
        record = json.loads(line)
        _, _, app, *rest = record["path"].split("/")
        if app not in ours:
            continue
        client = web[ours[app]]
        if record["method"] == "POST":
            record["request_body"]["parameters"].pop("Method", None)  # The recorded service had other methods.
            with pytest.raises(AppError) as shown:
                client.collect(client.call("POST", "", record["request_body"])["id"])
            ends[record["case"]] = str(shown.value)
        elif record["method"] != "GET" or not rest:
            headers = record["request_headers"] | {"Origin": WEB}
            response = service.session.request(record["method"], "/".join([client.url, *rest]), headers=headers)
            assert response.status_code == record["status"]
            for name, value in (record["response_headers"] | {"Access-Control-Allow-Origin": WEB}).items():
                assert response.headers[name] == value
            assert not record["response_body"] or response.json().keys() == record["response_body"].keys()
    assert len(ends) == 7
    assert "samples" in ends["add-networks"]
    assert "samples" in ends["update-network"]
    assert not [message for message in ends.values() if "unexpectedly" in message]


def test_webs_own_document_is_echoed_with_the_new_columns_shown(web, shared, data, tmp_path, service):
    lines = (shared / "cytoscape" / "service-apps-recorded.jsonl").read_text().splitlines()
    (body,) = [
        one["request_body"]
        for one in map(json.loads, lines)
        if (one["case"], one["method"]) == ("add-networks", "POST")
    ]
    data.values.rename(dict(zip(data.values.index, ["CDC28", "CLN2", "RPL3"], strict=False))).to_csv(tmp_path / "m.csv")
    actions = web["modules"].run(
        body["data"], Uploaded_matrix=service.upload(tmp_path / "m.csv"), More_options="Top: 100"
    )
    before, after = aspects_of(body["data"]), aspects_of(actions["addNetworks"][0])
    assert list(after) == list(before)
    for old, new in zip(before["nodes"], after["nodes"], strict=True):
        assert new["v"].items() >= old["v"].items()
    assert any("cybridge_module" in node["v"] for node in after["nodes"])
    shown = after["visualEditorProperties"][0]["properties"]["tableDisplayConfiguration"]["nodeTable"]
    assert {"attributeName": "cybridge_module", "visible": True} in shown["columnConfiguration"]
