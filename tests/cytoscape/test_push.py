import os
import subprocess
import sys

import pytest

from cybridge.cytoscape import attach, check_cx2, client, push
from cybridge.errors import CybridgeWarning, CytoscapeAbsent, CytoscapeError, InputError
from tests.cytoscape.double import absent_url
from tests.cytoscape.made_up import made_up

POST = "POST /v1/networks"


@pytest.fixture
def impatient(monkeypatch):
    for name in ("PROBE_SECONDS", "CALL_SECONDS", "DRAW_SECONDS"):
        monkeypatch.setattr(client, name, 0.8)


def posts(cytoscape):
    return [body for method, path, body in cytoscape.requests if f"{method} {path}" == POST]


def names(cytoscape):
    return [network.name for network in cytoscape.networks.values()]


def test_a_push_is_one_valid_document(cytoscape, study):
    pushed = push(study)
    (document,) = posts(cytoscape)
    check_cx2(document)
    assert len(cytoscape.networks[pushed.suid].tables["edge"]) == len(study.network.edges)


def test_each_push_gets_a_title_of_its_own(cytoscape):
    cytoscape.add("made up")
    push(made_up())
    push(made_up())
    assert names(cytoscape) == ["made up", "made up (2)", "made up (3)"]


def test_replace_swaps_only_the_same_view_of_the_same_study(cytoscape):
    first, other, overview = push(made_up()), push(made_up(seed=1)), push(made_up(), view="modules")
    earlier = cytoscape.networks[first.suid]
    clone = cytoscape.add(**{**earlier.attributes, "name": "made up_1"})
    second = push(made_up(), replace=True)
    assert list(cytoscape.networks) == [other.suid, overview.suid, clone, second.suid]
    assert second.title == "made up" and earlier.style not in cytoscape.styles
    push(made_up(), replace=True)
    assert len(cytoscape.networks) == len(cytoscape.styles) == 4


def test_replace_spares_styles_that_the_user_made_or_uses(cytoscape):
    borrowed = cytoscape.networks[push(made_up()).suid].style
    cytoscape.add("mine", style=borrowed)
    cytoscape.styles["made up-Style-mine"] = None
    cytoscape.networks[push(made_up(), replace=True).suid].style = "made up-Style-mine"
    push(made_up(), replace=True)
    assert {borrowed, "made up-Style-mine"} <= set(cytoscape.styles)


def test_a_network_that_is_not_drawn_is_withdrawn_and_the_earlier_one_stays(cytoscape):
    first = push(made_up())
    cytoscape.faults[POST] = "no view"
    with pytest.raises(CytoscapeError, match="did not draw"):
        push(made_up(), replace=True)
    assert list(cytoscape.networks) == [first.suid]


@pytest.mark.parametrize(
    ("route", "fault", "message"),
    [
        ("GET /v1/version", "starting", "still starting"),
        ("GET /v1/version", "hang", "did not answer within"),
        ("GET /v1/version", "drop", "dropped the connection"),
        (POST, "hang", "did not answer within"),
        (POST, "drop", "dropped the connection"),
    ],
)
def test_trouble_is_named_and_nothing_is_printed(cytoscape, impatient, capfd, route, fault, message):
    cytoscape.faults[route] = fault
    with pytest.raises(CytoscapeError, match=message) as caught:
        push(made_up())
    assert not isinstance(caught.value, CytoscapeAbsent) and not cytoscape.networks
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("fault", ["drop after", "hang after"])
def test_a_lost_answer_does_not_double_the_network(cytoscape, impatient, fault):
    cytoscape.faults[POST] = fault
    assert [push(made_up()).suid] == list(cytoscape.networks)
    assert len(posts(cytoscape)) == 1


def test_a_network_that_is_still_being_drawn_is_left_alone(cytoscape, impatient):
    first = push(made_up())
    cytoscape.faults[POST] = "hang drawing"
    with pytest.raises(CytoscapeError, match="may still appear"):
        push(made_up(), replace=True)
    assert len(cytoscape.networks) == 2 and first.suid in cytoscape.networks


def test_a_long_call_is_waited_for_only_while_cytoscape_answers_the_probe(cytoscape, impatient, monkeypatch):
    monkeypatch.setattr(client, "WATCH_SECONDS", 0.01)
    cytoscape.faults[POST] = "hang"
    answer = cytoscape.answer

    def freeze_after_three(*request):
        if len(cytoscape.requests) == 3:
            cytoscape.faults["GET /v1/version"] = "hang"
        return answer(*request)

    cytoscape.answer = freeze_after_three
    with pytest.raises(CytoscapeError, match="did not answer within 1 s"):
        client.Cytoscape(cytoscape.url).call("POST", "networks", [], seconds=60)
    assert [path for _, path, _ in cytoscape.requests] == ["/v1/version"] * 4


def test_versions_are_compared_as_numbers(cytoscape, study):
    cytoscape.version = "3.9.1"
    with pytest.raises(CytoscapeError, match=r"3\.9\.1 is too old"):
        push(study)
    assert not posts(cytoscape)
    cytoscape.version = "3.10.1"
    with pytest.warns(CybridgeWarning, match="Pie charts"):
        assert push(study, view="terms").view.style.name == "groups"
    cytoscape.version = "3.11.0-SNAPSHOT"
    assert push(study, view="terms").view.style.name == "pies"


def test_addresses_may_be_short_and_bypass_proxies(cytoscape, monkeypatch):
    with absent_url() as nowhere:
        monkeypatch.setenv("HTTP_PROXY", nowhere)
        monkeypatch.setenv("NO_PROXY", "")
        monkeypatch.setenv("CYBRIDGE_CYTOSCAPE_URL", nowhere)
        push(made_up(), cytoscape_url=cytoscape.url.removeprefix("http://").removesuffix("v1"))
    assert len(cytoscape.networks) == 1
    with pytest.raises(CytoscapeError, match="is not Cytoscape"):
        push(made_up(), cytoscape_url=f"{cytoscape.url}/elsewhere")


@pytest.mark.parametrize("address", ["ftp://127.0.0.1", "http://", "127.0.0.1:port", "http://a..b"])
def test_a_mistyped_address_is_refused(address):
    with pytest.raises(InputError, match="not an address"):
        push(made_up(), cytoscape_url=address)


def test_an_earlier_push_can_be_found_again(cytoscape):
    with pytest.raises(CytoscapeError, match="Push it first"):
        attach(made_up())
    suid = push(made_up()).suid
    cytoscape.networks[suid].attributes["name"] = "renamed"
    cytoscape.select(["G3"])
    assert attach(made_up()).selected_genes() == ["G3"]


def test_jupyter_bridge_carries_requests_only_when_asked(cytoscape, monkeypatch):
    carried = []

    def bridge(method, url, params, json, headers):
        carried.append(url)
        return client.Cytoscape(cytoscape.url).send(method, url, 10, params, json)

    monkeypatch.setattr(client._import_py4cytoscape().py4cytoscape_notebook, "do_request_jupyter_bridge", bridge)
    push(made_up())
    assert not carried
    cytoscape.requests.clear()
    push(made_up(), jupyter_bridge=True)
    assert len(carried) == len(cytoscape.requests) > 0


def test_a_new_process_leaves_no_logs_and_loads_py4cytoscape_only_when_needed(cytoscape, tmp_path):
    script = """
import sys
from cybridge import CytoscapeAbsent, push
from tests.cytoscape.made_up import made_up
try:
    push(made_up(), cytoscape_url=sys.argv[1])
except CytoscapeAbsent:
    print("absent", "py4cytoscape" in sys.modules)
push(made_up())
print(sys.modules["py4cytoscape"].commands._do_request.__module__)
"""
    with absent_url() as nowhere:
        environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(sys.path),
            "JUPYTER_BRIDGE_URL": f"{cytoscape.url}/bridge",
        }
        environment.pop("PY4CYTOSCAPE_DETAIL_LOGGER_DIR", None)
        done = subprocess.run(
            [sys.executable, "-c", script, nowhere], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
    assert (done.stdout, done.stderr) == ("absent False\npy4cytoscape.commands\n", "")
    assert not list(tmp_path.iterdir())
    assert {path.split("/")[2] for _, path, _ in cytoscape.requests} == {"version", "networks", "commands", "apply"}
