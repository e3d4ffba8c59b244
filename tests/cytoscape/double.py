"""A stand-in for Cytoscape Desktop's CyREST on loopback, with its recorded habits, the bad ones included.

test_double.py replays real exchanges against it. It shares no code with cybridge's own CX2 checker.
"""

import itertools
import json
import re
import socket
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.cytoscape import painting
from tests.cytoscape.reading import Unreadable, cx2_style, draws, read_annotations, read_cx2, read_cyjs, xml_style

ROUTES = []


class Failure(Exception):
    def __init__(self, status, kind="error-handling:errors:0", message="Uncaught exception"):
        error = {"status": status, "type": f"urn:cytoscape:ci:cyrest-core:v1:{kind}", "message": message, "link": ""}
        self.answer = status, {"data": {}, "errors": [error]}


@dataclass
class Network:
    attributes: dict
    tables: dict = field(default_factory=lambda: {"node": [], "edge": []})
    columns: dict = field(default_factory=dict)
    document: list | None = None
    view: int | None = None
    style: str = "default"
    annotations: list = field(default_factory=list)
    loading: list = field(default_factory=list)  # annotations that are not there yet
    window: tuple = (0, 0, 1, 1)  # left, top, right and bottom of what was last fitted
    repaints: int = 0  # exports that still show a picture in the making

    @property
    def name(self):
        return self.attributes["name"]

    @property
    def nodes(self):
        return self.tables["node"]


def route(method, pattern):
    def register(function):
        ROUTES.append((method, re.compile(f"/v1/{pattern}"), function))
        return function

    return register


@contextmanager
def absent_url():
    """An address that refuses connections: its port is bound, so nothing else can have it, but nobody listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/v1"


class Double:
    """`faults` maps "METHOD /path" to "starting", "hang", "drop", "hang after", "drop after", "no view" or
    "hang drawing", in which the network is listed but has no view yet. `front` is the current network.
    """

    def __init__(self, version="3.10.3", cluego=False):
        self.version, self.cluego = version, cluego
        self.networks, self.styles, self.faults, self.requests = {}, {"default": None}, {}, []
        self.front = None
        self._suids, self._closing = itertools.count(100), threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.double = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def add(self, name, style="default", **attributes):
        """A network that the user made."""
        self.styles.setdefault(style, None)
        self.front = suid = next(self._suids)
        self.networks[suid] = Network({**attributes, "name": name}, view=next(self._suids), style=style)
        return suid

    def select(self, names):
        """Select nodes of the network in front, as a user would with the mouse."""
        for row in self.networks[self.front].nodes:
            row["selected"] = row["name"] in names

    def answer(self, method, path, query, text):
        try:
            body = json.loads(text, parse_constant=int) if text else None
        except ValueError:
            body = text
        self.requests.append((method, path, body))
        for wanted, pattern, function in ROUTES:
            if method == wanted and (match := pattern.fullmatch(path)):
                try:
                    return function(self, *match.groups(), query=query, body=body)
                except Failure as failure:
                    return failure.answer
        return 404, b"<html>Not found</html>"

    def network(self, suid, with_view=False):
        if int(suid) not in self.networks:
            raise Failure(404, "networks:errors:1", f"Could not find Network with SUID: {suid}")
        if with_view and not self.networks[int(suid)].view:
            raise Failure(404, "networks:views:errors:6", f"No Views Available for Network with SUID: {suid}")
        return self.networks[int(suid)]

    def look(self, suid, name, row=None):
        """The value of a visual property, as text, for the network or for one of its nodes."""
        network = self.networks[int(suid)]
        return painting.look(self.styles[network.style] or {}, network, name, row or {})

    def _with_view(self, named):
        (suid,) = (suid for suid, one in self.networks.items() if f"SUID:{one.view}" == named)
        return suid

    def _new_style(self, base, joint, first, body):
        taken = {title.lower() for title in self.styles}
        titles = itertools.chain([base], (f"{base}{joint}{number}" for number in itertools.count(first)))
        title = next(title for title in titles if title.lower() not in taken)
        self.styles[title] = body
        return title

    @route("GET", "version")
    def _version(self, **_):
        return 200, {"apiVersion": "v1", "cytoscapeVersion": self.version}

    @route("POST", "networks")
    def _create(self, query, body):
        network = Network({"name": ""})
        if query.get("format") == "cx2":
            try:
                network.attributes, network.tables, network.columns = read_cx2(body)
            except Unreadable as error:
                raise Failure(412, "networks:errors:7", str(error)) from None
            network.document = body
            if draws(body) and self.faults.get("POST /v1/networks") not in ("no view", "hang drawing"):
                network.view = next(self._suids)
                if any("visualProperties" in aspect for aspect in body):
                    network.style = self._new_style(f"{network.name}-Style", "-", 1, cx2_style(body))
            # The view is fitted before its annotations are loaded.
            network.loading = read_annotations(network.attributes.get("__Annotations", []))
            network.window, network.repaints = painting.bounds(network), 2
        elif isinstance(body, dict):
            network.attributes, network.tables, network.columns = read_cyjs(body)
            network.view = next(self._suids)
        network.attributes["name"] = query.get("title", network.attributes.get("name"))
        for row in network.tables["node"] + network.tables["edge"]:
            row["SUID"] = next(self._suids)
        self.networks[suid := next(self._suids)] = network
        self.front = suid
        return 200, {"networkSUID": suid}

    @route("GET", "networks/currentNetwork")
    def _current(self, **_):
        return 200, {"data": {"networkSUID": self.front}, "errors": []}

    @route("POST", "commands/view/set current")
    def _set_current(self, body, **_):
        self.front = self._with_view(body["view"])
        return 200, {"data": {}, "errors": []}

    @route("GET", r"apply/fit/(\d+)")
    def _fit(self, suid, **_):
        network = self.network(suid, with_view=True)
        network.window, network.repaints = painting.bounds(network), 2
        return 200, {"message": "Fit content success."}

    @route("GET", r"networks/(\d+)/views/\d+/network/(\w+)")
    def _network_look(self, suid, name, **_):
        _, top, _, bottom = self.network(suid, with_view=True).window
        value = (top + bottom) / 2 if name == "NETWORK_CENTER_Y_LOCATION" else self.look(suid, name) == "true"
        return 200, {"visualProperty": name, "value": value}

    @route("GET", r"networks/(\d+)/views/\d+/nodes")
    def _node_looks(self, suid, query, **_):
        name, rows = query["visualProperty"], self.network(suid, with_view=True).nodes
        looks = [{"visualProperty": name, "value": self.look(suid, name, row)} for row in rows]
        return 200, [{"SUID": row["SUID"], "view": [one]} for row, one in zip(rows, looks, strict=True)]

    @route("GET", "networks")
    def _find(self, query, **_):
        column, value = query.get("column"), query.get("query")
        return 200, [suid for suid, one in self.networks.items() if not column or one.attributes.get(column) == value]

    @route("DELETE", r"networks/(\d+)")
    def _delete(self, suid, **_):
        self.network(suid)
        del self.networks[int(suid)]
        return 200, b""

    @route("GET", r"networks/(\d+)/views")
    def _views(self, suid, **_):
        return 200, [self.network(suid, with_view=True).view]

    @route("GET", r"networks/(\d+)/views/\d+/currentStyle")
    def _current_style(self, suid, **_):
        return 200, {"title": self.network(suid, with_view=True).style}

    @route("GET", r"networks/(\d+)/views/first\.(png|svg|pdf)")
    def _image(self, suid, kind, query, **_):
        network = self.network(suid, with_view=True)
        image = painting.export(network, kind, int(query.get("h", 600)))
        network.repaints = max(network.repaints - 1, 0)
        return 200, image

    @route("GET", r"networks/(\d+)/tables/default(network|node|edge)/rows")
    def _rows(self, suid, table, **_):
        network = self.network(suid)
        own = {"SUID": int(suid), "shared name": network.name, "selected": True, **network.attributes}
        return 200, [own] if table == "network" else network.tables[table]

    @route("GET", r"networks/(\d+)/tables/defaultnode/columns")
    def _columns(self, suid, **_):
        return 200, [{"name": name, "type": kind} for name, kind in self.network(suid).columns.items()]

    @route("POST", r"networks/(\d+)/tables/defaultnode/columns")
    def _add_columns(self, suid, body, **_):
        columns = self.network(suid).columns
        for column in body if isinstance(body, list) else [body]:
            known = column["type"] in ("String", "Boolean", "Integer", "Long", "Double")
            if not known or column["name"].lower() in map(str.lower, columns):
                raise Failure(500)
            columns[column["name"]] = "List" if column.get("list") else column["type"]
        return 201, b""

    @route("DELETE", r"networks/(\d+)/tables/defaultnode/columns/([^/]+)")
    def _delete_column(self, suid, name, **_):
        network = self.network(suid)
        if name in ("SUID", "name", "shared name", "selected"):
            raise Failure(500)
        del network.columns[name]
        for row in network.nodes:
            row.pop(name, None)
        return 200, b""

    @route("PUT", r"networks/(\d+)/tables/defaultnode")
    def _update(self, suid, body, **_):
        network = self.network(suid)
        if body["key"] not in network.columns:
            raise Failure(404, "networks:tables:errors:4")
        given = {values[body["dataKey"]]: values for values in body["data"]}
        for row in network.nodes:
            row.update(given.get(row[body["key"]], {}))
        return 200, b""

    @route("PUT", r"networks/(\d+)/tables/defaultnetwork")
    def _update_attributes(self, suid, body, **_):
        for values in body["data"]:
            if (body["key"], values.pop(body["dataKey"])) == ("SUID", int(suid)):
                self.network(suid).attributes |= values
        return 200, b""

    @route("GET", r"networks/(\d+)/(node|edge)s/selected")
    def _selected(self, suid, table, **_):
        return 200, [row["SUID"] for row in self.network(suid).tables[table] if row["selected"]]

    @route("PUT", r"networks/(\d+)/(node|edge)s/selected")
    def _select(self, suid, table, body, **_):
        rows = self.network(suid).tables[table]
        known = set(body) <= {row["SUID"] for row in rows}
        for row in rows:
            row["selected"] = known and row["SUID"] in body
        if not known:
            raise Failure(500, "networks:errors:8")
        return 200, body

    @route("POST", "styles")
    def _add_style(self, body, **_):
        entries = [(mapping, entry) for mapping in body.get("mappings", []) for entry in mapping.get("map", [])]
        for mapping, entry in entries:
            if not (
                isinstance(entry["value"], str)
                and (isinstance(entry["key"], str) or mapping["mappingColumnType"] == "String")
            ):
                raise Failure(500)
            if mapping["mappingColumnType"] == "Integer" and not entry["key"].isdecimal():
                raise Failure(500)
        if "title" not in body:
            raise Failure(500)
        return 201, {"title": self._new_style(body["title"], "_", 0, body)}

    @route("PUT", "styles/([^/]+)/dependencies")
    def _set_dependencies(self, title, body, **_):
        self.styles[title]["dependencies"] = {one["visualPropertyDependency"]: one["enabled"] for one in body}
        return 204, b""

    @route("POST", "commands/vizmap/load file")
    def _load_style(self, body, **_):
        style = xml_style(Path(body["file"]).read_text("utf-8"))
        return 200, {"data": [self._new_style(style["title"], "_", 0, style)], "errors": []}

    @route("GET", r"apply/styles/([^/]+)/(\d+)")
    def _apply(self, title, suid, **_):
        if title not in self.styles:
            raise Failure(404, "apply:errors:4")
        # It also restyles the network in front.
        self.network(suid, with_view=True).style = self.networks[self.front].style = title
        return 200, {"message": "Visual Style applied."}

    @route("POST", "commands/vizmap/apply")
    def _apply_command(self, body, **_):
        network = self.network(body["network"].removeprefix("SUID:"), with_view=True)
        if body["styles"] not in self.styles:
            raise Failure(500)
        network.style, network.repaints = body["styles"], 2
        return 200, {"data": {"views": [network.view]}, "errors": []}

    @route("DELETE", "styles/([^/]+)")
    def _delete_style(self, title, **_):
        if title == "default" or title not in self.styles:
            raise Failure(500 if title == "default" else 404)
        del self.styles[title]
        for network in self.networks.values():
            network.style = "default" if network.style == title else network.style
        return 200, b""

    @route("POST", "commands/annotation/(list|delete|add text|add shape)")
    def _annotate(self, command, body, **_):
        if not all(isinstance(value, str) for value in body.values()):
            raise Failure(500)
        if command == "delete":  # in whichever view has it, and a group with its members
            for network in self.networks.values():
                found = [one for one in network.annotations if one["uuid"] == body["uuidOrName"]]
                gone = {uuid for one in found for uuid in (one["uuid"], *one.get("memberUUIDs", "").split(","))}
                network.annotations = [one for one in network.annotations if one["uuid"] not in gone]
            return 200, {"data": {}, "errors": []}
        network = self.networks[self._with_view(body["view"])]
        if command == "list":  # Those of a new network come in two goes, so that the first look finds only some.
            ready = len(network.loading) if network.annotations else (len(network.loading) + 1) // 2
            network.annotations, network.loading = (
                network.annotations + network.loading[:ready],
                network.loading[ready:],
            )
            return 200, {"data": network.annotations, "errors": []}
        network.annotations.append(painting.added(command, body) | {"uuid": str(next(self._suids))})
        return 200, {"data": network.annotations[-1], "errors": []}

    @route("POST", "session")
    def _save(self, query, **_):
        if not Path(query["file"]).parent.is_dir():
            raise Failure(500, "session:errors:1", "Could not save session.")
        Path(query["file"].removesuffix(".cys") + ".cys").write_bytes(b"PK")
        return 200, {"file": query["file"]}

    # No exchange with ClueGO was recorded: these follow its example workflow.
    @route("POST", "apps/cluego/(start-up-cluego)")
    @route("PUT", "apps/cluego/cluego-manager/(.+)")
    @route("GET", "apps/cluego/cluego-manager/(.+)")
    def _cluego(self, path, **_):
        answers = {
            "organisms/get-all-installed-organisms": ["Homo Sapiens", "Mus Musculus"],
            "ontologies/get-ontology-info": {"2": "Chromosomal-Location", "3": "GO, BiologicalProcess-EBI-UniProt-GOA"},
        }
        return (200, answers.get(path, b"ClueGO log")) if self.cluego else (404, b"<html>Not found</html>")


class Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        double, parts = self.server.double, urlsplit(self.path)
        text = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        fault = double.faults.get(f"{self.command} {parts.path}", "")
        if fault == "starting":
            status, body = 503, b"<html><title>Error 503 Jersey is not ready yet!</title></html>"
        elif fault not in ("hang", "drop"):
            status, body = double.answer(self.command, unquote(parts.path), dict(parse_qsl(parts.query)), text)
        if fault.startswith("hang"):
            double._closing.wait()
        elif not fault.startswith("drop"):
            content = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_DELETE = handle_any

    def log_message(self, *_):
        pass
