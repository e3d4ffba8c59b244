"""A client that treats the service as Cytoscape Web 1.0.6 does, and fails where it or its browser would."""

from urllib.parse import parse_qs, urlsplit

from cybridge.cytoscape import check_cx2
from cybridge.service.apps.sent import Sent
from tests.service.running import WEB, until

NDEX_TOKEN = "a-signed-in-users-token"


class AppError(Exception):
    """What Cytoscape Web would show in its error dialog."""


def from_the_browser(session, method, url, headers, body=None):
    """A call from Web's page, after the preflight that its `headers` need."""
    asking = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": ",".join(headers).lower()}
    preflight = session.options(url, headers={"Origin": WEB, **asking})
    assert preflight.ok
    assert preflight.headers["Access-Control-Allow-Origin"] == WEB
    assert method in preflight.headers["Access-Control-Allow-Methods"]
    assert all(name.lower() in preflight.headers["Access-Control-Allow-Headers"].lower() for name in headers)
    response = session.request(method, url, json=body, headers={"Origin": WEB, **headers}, allow_redirects=False)
    assert response.headers["Access-Control-Allow-Origin"] == WEB
    if not response.ok:
        raise AppError(response.json()["message"])
    return None if response.status_code == 204 else response.json()


class CytoscapeWeb:
    """One Service App in Web's menu."""

    def __init__(self, service, app):
        self.session, self.url = service.session, f"{service.apps}/{app}"
        self.metadata = self.call("GET", "")
        assert self.metadata["cyWebMenuItem"]["path"], "the whole page would crash"
        assert self.metadata["serviceInputDefinition"] is not None

    def shown(self):
        """What each control of a new dialog shows. A drop-down or a column picker is blank, whatever it will send."""
        source = {"text": "defaultValue", "checkBox": "defaultValue", "radio": "value"}
        return {one["displayName"]: one.get(source.get(one["type"]), "") for one in self.metadata["parameters"]}

    def height(self):
        """Of the dialog, in pixels."""
        rows = [42 * len(one["valueList"]) if one["type"] == "radio" else 42 for one in self.metadata["parameters"]]
        return 205 + sum(rows) + 20 * len(rows)

    def call(self, method, path, body=None):
        return from_the_browser(self.session, method, self.url + path, {"Content-Type": "application/json"}, body)

    def submit(self, data=None, **changes):
        """`data` is the current network, if any. Every default is sent, as text. `changes` have _ for a space."""
        assert data or not self.metadata["serviceInputDefinition"]["inputNetwork"], "Submit is disabled"
        parameters = {one["displayName"]: one["defaultValue"] for one in self.metadata["parameters"]}
        changes = {name.replace("_", " "): value for name, value in changes.items()}
        assert changes.keys() <= parameters.keys(), "the dialog has no such control"
        body = {"algorithm": self.metadata["name"], "data": data or {}, "parameters": parameters | changes}
        return self.call("POST", "", body)["id"]

    def collect(self, task):
        """The task's actions by name. Polling ends only at a progress of 100, whatever the status."""
        until(lambda: self.call("GET", f"/{task}/status")["progress"] == 100, 280)
        answer = self.call("GET", f"/{task}")
        self.call("DELETE", f"/{task}")
        if answer["status"] != "complete":
            raise AppError(answer["message"])
        actions = {one["action"]: one["data"] for one in answer["result"]}
        assert actions.keys() <= set(self.metadata["cyWebActions"])
        assert actions.keys() <= {"addNetworks", "openURL"}, "it would change whichever network is current by now"
        return actions

    def run(self, data=None, **changes):
        return self.collect(self.submit(data, **changes))


class HierarchyViewer:
    """An open hierarchy, of a user who is signed in to NDEx."""

    def __init__(self, service, document):
        check_cx2(document)
        self.session, sent = service.session, Sent.read(document)
        self.attributes, self.nodes = sent.attributes, sent.nodes.set_index("name")

    @classmethod
    def following(cls, service, link):
        """The hierarchy that a link opens. `address` is what Web's own server gets to see."""
        address = service.session.get(link, allow_redirects=False).headers["Location"]
        assert address.startswith(f"{WEB}/")
        (file,) = parse_qs(urlsplit(address).query)["import"]
        viewer = cls(service, from_the_browser(service.session, "GET", file, {}))
        viewer.address, viewer.file = address, file
        return viewer

    def click(self, circle):
        host = self.attributes["HCX::interactionNetworkHost"].removesuffix("/v2")
        url = f"{host}/v3/networks/{self.nodes.loc[circle, 'HCX::interactionNetworkUUID']}"
        return from_the_browser(self.session, "GET", url, {"Authorization": f"Bearer {NDEX_TOKEN}"})
