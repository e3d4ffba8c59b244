import contextlib
import copy
import json
import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cybridge.cytoscape import check_cx2
from cybridge.errors import InputError
from cybridge.service.apps.editing import Columns, edited
from cybridge.service.apps.sent import Sent, aspects_of
from cybridge.views import module_colour
from tests.service.running import WEB, AppError, CytoscapeWeb

APPS = ["network", "modules", "enrich", "open"]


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
    (network,) = web["network"].run(network_of(data.values, Degree=("integer", 3)), Preset="paper")["addNetworks"]
    return network


@pytest.fixture(scope="module")
def with_modules(web, inferred):
    return web["modules"].run(inferred)["addNetworks"][0]


@pytest.fixture(scope="module")
def same_modules(service, uploaded):
    return service.finish(service.start("modules", matrix=uploaded["matrix"]))


@pytest.mark.parametrize("app", APPS)
def test_metadata_avoids_what_the_clients_mishandle(web, app):
    metadata = web[app].metadata
    assert web[app].call("GET", "/status")["status"] == "ok"
    assert [one.metadata["name"] for one in web.values()].count(metadata["name"]) == 1
    definition = metadata["serviceInputDefinition"]
    assert definition["inputNetwork"] == (None if app == "open" else {"model": "network", "format": "cx2"})
    assert not {"updateNetwork", "updateTables"} & set(metadata["cyWebActions"])  # they can hit another network
    for parameter in metadata["parameters"]:
        assert isinstance(parameter["defaultValue"], str)
        assert parameter["type"] in ("text", "radio", "checkBox", "nodeColumn")
        assert re.search(parameter.get("validationRegex", ""), parameter["defaultValue"])
        if parameter["type"] == "radio":
            assert parameter["value"] == parameter["defaultValue"] in parameter["valueList"]
        if parameter["type"] == "checkBox":
            assert parameter["defaultValue"] in ("true", "false")


def test_a_network_from_node_columns_is_that_of_the_same_matrix_uploaded(web, inferred, uploaded, data):
    check_cx2(inferred)
    description = Sent.read(inferred).attributes["description"]
    assert f"{data.values.shape[1]} samples" in description  # Degree is not one
    empty = network_of(data.values.iloc[:2, :0])
    (from_upload,) = web["network"].run(empty, Preset="paper", Uploaded_matrix="flu.tsv")["addNetworks"]
    assert aspects_of(from_upload)["edges"] == aspects_of(inferred)["edges"] != []


def test_modules_of_an_inferred_network_use_its_matrix(inferred, with_modules, same_modules, service):
    check_cx2(with_modules)
    assert aspects_of(with_modules)["edges"] == aspects_of(inferred)["edges"]
    nodes = Sent.read(with_modules).nodes.dropna(subset="module").set_index("name")
    rows = [line.split("\t") for line in service.session.get(same_modules["files"]["genes.tsv"]).text.splitlines()[1:]]
    assert nodes.module.to_dict() == {row[0]: int(row[2]) for row in rows if row[0] in nodes.index}
    assert nodes.module.nunique() > 1
    assert nodes.module_colour.tolist() == [module_colour(module) for module in nodes.module]


def test_modules_leave_the_users_columns_and_style_but_drop_nulls(web, data):
    mine = network_of(data.values, module=("string", "mine"), note=("string", None))
    copied, overview = web["modules"].run(mine, Open_the_overview="true")["addNetworks"]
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


def test_new_colours_do_not_keep_the_old_legend(web, inferred):
    mine = "name=Note|text=mine"
    annotated = copy.deepcopy(inferred)
    drawn = aspects_of(annotated)["networkAttributes"][0]["__Annotations"]
    assert any("cybridge legend" in one for one in drawn)
    drawn.append(mine)
    (copied,) = web["modules"].run(annotated, Top="100")["addNetworks"]
    assert Sent.read(copied).attributes["__Annotations"] == [mine]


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


def test_our_own_modules_keep_their_p_values(web, service, with_modules, same_modules):
    report = web["enrich"].run(with_modules, Genes="Each module")["openURL"]["url"]
    terms = file_beside(service, report, "enrichment.tsv")
    assert terms == service.session.get(same_modules["files"]["enrichment.tsv"]).text


def test_the_apps_test_the_gene_sets_of_the_analysis(web, service, uploaded, data):
    genes = data.values.index
    table = pd.DataFrame({"gene": genes, "term": genes.str.match("IFI|OAS|MX|ISG|RSAD")})
    files = {"gene_sets": ("mine.csv", table.replace({True: "antiviral", False: "rest"}).to_csv(index=False))}
    job = service.finish(service.ask("POST", "/analyses/run", 202, files=files, data={"matrix": uploaded["matrix"]}))
    network = web["open"].run(Analysis=job["id"])["addNetworks"][0]
    for sent, genes in ((network, "Each module"), (selection(network, lambda cells: "IFI" in cells["name"]), "")):
        report = web["enrich"].run(sent, Genes=genes)["openURL"]["url"]
        assert "\tantiviral\tmine\t" in file_beside(service, report, "enrichment.tsv")
    service.ask("DELETE", f"/jobs/{job['id']}", 204)


def test_modules_and_terms_are_not_taken_for_genes(web, finished):
    for network in web["open"].run(Analysis=finished["id"])["addNetworks"][1:]:
        with pytest.raises(AppError, match="Open the network of genes"):
            web["enrich"].run(network)


def test_a_finished_analysis_opens_with_all_its_views(web, service, finished):
    jobs = service.ask("GET", "/jobs")
    actions = web["open"].run(Analysis=finished["id"], Open_the_report="true")
    assert len(actions["addNetworks"]) == 3
    for network in actions["addNetworks"]:
        check_cx2(network)
    assert actions["openURL"]["url"] == finished["report"]
    assert web["open"].run(Analysis="influenza").keys() == {"addNetworks"}
    assert service.ask("GET", "/jobs") == jobs


@pytest.mark.parametrize(
    ("app", "changes", "said"),
    [
        ("network", {"Threshold": "abc"}, "`threshold` cannot be 'abc'"),
        ("network", {"Gene_column": "symbol"}, "no column 'symbol'"),
        ("network", {"Sample_columns": "liver*"}, "No numeric node column matches"),
        ("network", {"Uploaded_matrix": "/data/flu.h5ad"}, "No upload has"),
        ("network", {"Threshold": "1"}, "no edges"),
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


@settings(max_examples=300)
@given(st.integers(0, 999), st.sampled_from([None, True, 11, 1.5, "x", [], [None], [[1]], {}, {"a": {}}]))
def test_a_damaged_network_raises_only_our_own_error(place, value):
    document = network_of(pd.DataFrame({"t0": [1.0, 2.0]}, ["A", "B"]))
    container, key = (every := list(places(document)))[place % len(every)]
    container[key] = copy.deepcopy(value)
    with contextlib.suppress(InputError):
        assert list(Sent.read(document).matrix("name", ())) == ["t0"]
        echoed = edited(document, {}, Columns({"module": "integer"}, {10: {"module": 1}}), "module")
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
    actions = web["modules"].run(body["data"], Uploaded_matrix=service.upload(tmp_path / "m.csv"))
    before, after = aspects_of(body["data"]), aspects_of(actions["addNetworks"][0])
    assert list(after) == list(before)
    for old, new in zip(before["nodes"], after["nodes"], strict=True):
        assert new["v"].items() >= old["v"].items()
    assert any("cybridge_module" in node["v"] for node in after["nodes"])
    shown = after["visualEditorProperties"][0]["properties"]["tableDisplayConfiguration"]["nodeTable"]
    assert {"attributeName": "cybridge_module", "visible": True} in shown["columnConfiguration"]
