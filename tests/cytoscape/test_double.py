"""The double and the CX2 checker, against exchanges recorded from real Cytoscape."""

import io
import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
import requests
from PIL import Image
from pypdf import PdfReader

from cybridge.cytoscape import check_cx2
from cybridge.errors import InputError
from tests.cytoscape.reading import xml_style

MODULES_XML = Path(__file__).parents[2] / "cytoscape_styles/modules.xml"


@pytest.fixture(scope="module")
def recorded(shared):
    lines = [json.loads(line) for line in (shared / "cytoscape/recorded.jsonl").read_text("utf-8").splitlines()]
    # The double is a current Cytoscape, not the older CX Support that a few cases were run on.
    return [line for line in lines if line["origin"] == "source-build" and "2.8.0" not in line["case"]]


def is_cx2_push(line):
    return line["path"] == "/v1/networks" and line["method"] == "POST" and line["params"].get("format") == "cx2"


def replay(double, line, path=None, body=None):
    body = line["request"] if body is None else body
    text = line.get("request_text") or (None if body is None else json.dumps(body))
    with requests.Session() as session:
        session.trust_env = False
        url = double.url.removesuffix("/v1") + (path or line["path"])
        return session.request(line["method"], url, line["params"], text, timeout=10)


def without_suids(rows):
    """Without what Cytoscape sets as it goes: numbers, and which network was current when the row was read."""
    rows = [{**row, "SUID": None} for row in rows]
    if rows and "__Annotations" in rows[0]:
        del rows[0]["__Annotations"]
        rows[0]["selected"] = True
    return sorted(rows, key=lambda row: str(row.get("name")))


def test_every_recorded_cx2_push_has_the_same_outcome(recorded, cytoscape):
    suids, pushes, readings = {}, 0, 0
    for line in recorded:
        reading = re.fullmatch(r"/v1/networks/(\d+)/(views|tables/default\w+/rows)", line["path"])
        if is_cx2_push(line):
            response, pushes = replay(cytoscape, line), pushes + 1
            if response.ok:
                suids[line["response"].get("networkSUID")] = response.json()["networkSUID"]
        elif reading and line["case"].startswith("cx2") and int(reading[1]) in suids:
            response = replay(cytoscape, line, f"/v1/networks/{suids[int(reading[1])]}/{reading[2]}")
            readings += 1
            if response.ok and reading[2] != "views":
                assert without_suids(response.json()) == without_suids(line["response"]), line["case"]
        else:
            continue
        assert response.status_code == line["status"], line["case"]
        if not response.ok:
            assert response.json()["errors"][0]["type"] == line["response"]["errors"][0]["type"], line["case"]
    assert pushes > 60 and readings > 30


def test_styles_columns_and_deletions_answer_as_recorded(recorded, cytoscape):
    cases = {line["case"]: line for line in recorded}
    suid = replay(cytoscape, cases["cx2: network for the style cases"]).json()["networkSUID"]
    others = (
        "apply style|apply unknown style|delete .*style.*|style without title|create (two|Float|)\\s?column.*"
        "|bulk update.*|delete (built-in )?column|select unknown SUID|views of unknown network|networks by a column.*"
    )
    chosen = [
        line
        for line in recorded
        if (line["path"] == "/v1/styles" and line["method"] == "POST") or re.fullmatch(others, line["case"])
    ]
    for line in chosen:
        response = replay(cytoscape, line, line["path"].replace("/5693", f"/{suid}"))
        assert response.status_code == line["status"], line["case"]
        if line["path"] == "/v1/styles" and response.ok:
            assert response.json() == line["response"], line["case"]
    assert len(chosen) > 40


def test_the_checker_refuses_all_that_cytoscape_refused_or_did_not_draw(recorded):
    faulty = [
        line
        for line, after in pairwise(recorded)
        if is_cx2_push(line) and line["request"] and (line["status"] == 412 or after["status"] == 404)
    ]
    assert len(faulty) > 20
    for line in faulty:
        with pytest.raises(InputError):
            check_cx2(line["request"])


def test_the_checker_accepts_documents_that_are_known_to_work(recorded, shared):
    check_cx2(json.loads((shared / "cytoscape/styled-example.cx2").read_text("utf-8")))
    cases = {line["case"]: line["request"] for line in recorded}
    for case in ("complete push", "legend in __Annotations", "pie chart object", "font and label position objects"):
        check_cx2(cases[f"cx2 style: {case}"])


def test_the_double_answers_as_desktop_did_to_our_own_payloads(shared, cytoscape):
    """The exchanges in their order, with the double's numbers for Desktop's. Only sizes on screen are not compared."""
    numbers, compared = {}, 0

    def ours(value):
        return json.loads(re.sub(r"\b1\d{6}\b", lambda found: str(numbers.get(found[0], found[0])), json.dumps(value)))

    cytoscape.styles |= {
        "Minimal": None,
        "Directed": None,
        "cybridge modules": xml_style(MODULES_XML.read_text("utf-8")),
    }
    for line in map(json.loads, (shared / "cytoscape/seen/desktop.jsonl").read_text("utf-8").splitlines()):
        case, seen = line["case"], line["response"]
        if re.search("long POST|stacking order: pass|label width$", case) or "SCALE" in line["path"]:
            continue
        if case.startswith(("fit: again", "image svg: an opaque")):  # Time passes until the annotations are loaded.
            network = cytoscape.networks[cytoscape.front]
            network.annotations, network.loading = network.loading, []
        if case == "selection: an edge":
            numbers[str(line["request"][0])] = cytoscape.networks[min(cytoscape.networks)].tables["edge"][0]["SUID"]
        response = replay(cytoscape, ours(line))
        assert response.status_code == line["status"], case
        if line["path"] == "/v1/networks":
            numbers[str(seen["networkSUID"])] = response.json()["networkSUID"]
        elif line["path"].endswith("/views"):
            numbers[str(seen[0])] = response.json()[0]
        else:
            compared += 1
            assert essence(line, response.content) == essence(line, ours(seen)), case
    assert compared > 30


def essence(line, answer):
    """What the double must get right in an answer, from its own bytes or from the recording."""
    real = not isinstance(answer, bytes)
    if line["path"].endswith(".png"):
        return answer if real else "<PNG, {} x {} pixels>".format(*Image.open(io.BytesIO(answer)).size)
    if line["path"].endswith(".pdf"):
        return (
            answer
            if real
            else "<PDF, /MediaBox[{:g} {:g} {:g} {:g}]>".format(*PdfReader(io.BytesIO(answer)).pages[0].mediabox)
        )
    if line["path"].endswith(".svg"):
        return re.findall(r'width=".*?viewBox="[^"]*"|<g [^>]*>', answer if real else answer.decode())
    answer = answer if real else json.loads(answer)
    if "add shape" in line["path"]:
        return {
            name: answer["data"][name] for name in ("name", "fillColor", "fillOpacity", "edgeColor", "edgeThickness")
        }
    if "annotation/list" in line["path"]:
        return sorted(({**one, "rotation": None} for one in answer["data"]), key=lambda one: one["uuid"])
    return without_suids(answer) if line["path"].endswith(("/rows", "/nodes")) else answer
