import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cybridge.errors import CybridgeWarning, DownloadError
from cybridge.genesets import ORGANISMS
from cybridge.go import load_go
from tests.go.toy import CYCLE, GAF, GENE_INFO, OBO, gaf_line, info_line

ONTOLOGY, ANNOTATIONS = "/go/ontology/go-basic.obo", "/go/annotations/gaf/HUMAN-uniprot.gaf.gz"
INFO = "/ncbi/Mammalia/Homo_sapiens.gene_info.gz"


class Mirror(BaseHTTPRequestHandler):
    """Serves `server.files`, or fails as `server.faults` says. Refuses Python's User-Agent, as GO does."""

    def do_GET(self):
        self.server.asked.append(self.path)
        fault, body = self.server.faults.get(self.path), self.server.files.get(self.path)
        if fault == "silence":
            self.server.done.wait(20)
        elif fault == "403" or "cybridge" not in self.headers["User-Agent"]:
            self.send_error(403)
        elif body is None:
            self.send_error(404)
        elif fault != "hang up":
            body = b"<html>Sign in to the network</html>" if fault == "portal" else body
            self.send_response(200)
            if fault != "broken, no length":
                self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:-30] if "broken" in str(fault) else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(cache, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Mirror)
    server.asked, server.faults, server.done = [], {}, threading.Event()
    server.files = {
        ONTOLOGY: OBO.encode(),
        ANNOTATIONS: gzip.compress(GAF.encode()),
        INFO: gzip.compress(GENE_INFO.encode()),
    }
    server.url = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("CYBRIDGE_GO_URL", f"{server.url}/go/")
    monkeypatch.setenv("CYBRIDGE_NCBI_URL", f"{server.url}/ncbi")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.done.set()
    server.shutdown()
    server.server_close()


def test_files_are_fetched_once_and_quietly(server, capfd):
    for name in ("human", "Homo sapiens", "9606"):
        assert load_go(name).annotate(["ENSG00000000011"]).matched == 1
    assert server.asked == [ONTOLOGY, ANNOTATIONS, INFO]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", ORGANISMS)
def test_each_organism(server, name):
    taxon, gaf, group, species = ORGANISMS[name]
    server.files[f"/go/annotations/gaf/{gaf}.gaf.gz"] = gaf_line("X1", "abc", CYCLE, taxon=taxon).encode()
    server.files[f"/ncbi/{group}/{species}.gene_info.gz"] = info_line(77, "abc", taxon=taxon).encode()
    go = load_go(name)
    assert (go.organism, go.annotate(["77"]).matched) == (name, 1)


def test_only_what_is_not_given_is_fetched(server, load):
    go = load(ontology=None, organism="human")
    assert server.asked == [ONTOLOGY, INFO]
    assert go.source["annotations"]["name"] == "annotations.txt"
    assert go.source["ontology"]["name"] == server.url + ONTOLOGY


def test_refresh_fetches_the_new_release_and_a_failure_keeps_the_old(server):
    load_go("human")
    server.files[ONTOLOGY] = OBO.replace("2030", "2031").encode()
    server.faults[ONTOLOGY] = "broken"
    with pytest.raises(DownloadError):
        load_go("human", refresh_go=True)
    assert load_go("human").release == "2030-01-01"
    server.faults.clear()
    assert load_go("human", refresh_go=True).release == "2031-01-01"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("403", "403 Forbidden"),
        ("broken", "broke off"),
        ("hang up", "did not answer"),
        ("silence", "did not answer"),
        ("broken, no length", "something other than"),
        ("portal", "something other than"),
    ],
)
def test_a_failure_says_what_to_fetch_by_hand_and_is_not_cached(server, cache, monkeypatch, fault, cause):
    server.faults[ANNOTATIONS] = fault
    with monkeypatch.context() as patch, pytest.raises(DownloadError, match=cause) as caught:
        if fault == "silence":
            patch.setattr("cybridge.genesets.download.TIMEOUT", (10, 1))
        load_go("human")
    assert f"`annotations`: {server.url}{ANNOTATIONS}" in str(caught.value)
    assert not list(cache.rglob("*.partial"))
    server.faults.clear()
    assert load_go("human").annotate(["11"]).matched == 1


def test_with_no_server_every_file_and_flag_is_named(server):
    server.files.clear()
    with pytest.raises(DownloadError, match=r"(?s)404.*`ontology`: .*`annotations`: .*`gene_info`: "):
        load_go("human")


def test_without_gene_info_symbols_still_match(server):
    server.faults[INFO] = "403"
    with pytest.warns(CybridgeWarning, match="`gene_info`: "):
        annotations = load_go("human").annotate(["AAA"])
    assert annotations.matched == 1
    assert "Entrez and Ensembl" in annotations.warnings[0]


def test_a_damaged_download_is_fetched_again(server, cache):
    load_go("human")
    [path] = cache.rglob("*go-basic.obo")
    path.write_text(OBO.replace("2030", "1999"))
    assert load_go("human").release == "2030-01-01"
    assert server.asked.count(ONTOLOGY) == 2
