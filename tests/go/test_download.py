import gzip
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cybridge.errors import CybridgeWarning, DownloadError, InputError
from cybridge.genesets import MODEL_ORGANISMS, ORGANISMS
from cybridge.genesets.organisms import organism_named, taxa
from cybridge.go import load_go
from tests.go.toy import CYCLE, GAF, GENE_INFO, OBO, ROOT, gaf_line, info_line, terms_of

ONTOLOGY, ANNOTATIONS = "/go/ontology/go-basic.obo", "/go/annotations/gaf/HUMAN-uniprot.gaf.gz"
INFO = "/ncbi/Mammalia/Homo_sapiens.gene_info.gz"
PATHWAYS = "/reactome/download/current/ReactomePathways.gmt.zip"
VERSION = "/reactome/ContentService/data/database/version"


def zipped(text):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("ReactomePathways.gmt", text)
    return saved.getvalue()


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
        PATHWAYS: zipped("Mitosis\tR-HSA-1\tAAA\nOther\tR-HSA-2\tBBB\n"),
        VERSION: b"99",
    }
    server.url = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("CYBRIDGE_GO_URL", f"{server.url}/go/")
    monkeypatch.setenv("CYBRIDGE_NCBI_URL", f"{server.url}/ncbi")
    monkeypatch.setenv("CYBRIDGE_REACTOME_URL", f"{server.url}/reactome")
    monkeypatch.setenv("CYBRIDGE_WIKIPATHWAYS_URL", f"{server.url}/wiki")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.done.set()
    server.shutdown()
    server.server_close()


def test_files_are_fetched_once_and_quietly(server, capfd):
    for name in ("human", "Homo sapiens", "9606"):
        assert load_go(name).annotate(["ENSG00000000011"]).matched == 1
    assert server.asked == [ONTOLOGY, ANNOTATIONS, INFO, PATHWAYS, VERSION]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", MODEL_ORGANISMS)
def test_each_organism(server, name):
    one = ORGANISMS[name]
    server.files[f"/go/annotations/gaf/{one.gaf}.gaf.gz"] = gaf_line("X1", "abc", CYCLE, taxon=one.taxon).encode()
    server.files[f"/ncbi/{one.gene_info}.gene_info.gz"] = info_line(77, "abc", taxon=taxa(one.taxon)[-1]).encode()
    go = load_go(name, reactome=False)
    assert (go.organism, go.annotate(["77" if one.gene_info else "abc"]).matched) == (name, 1)


def test_species_by_any_name():
    for name in ("E. coli", "escherichia_coli", "ECOLI", "511145", "taxon:83333"):
        assert organism_named(name).gaf == "ECOLI-uniprot"
    assert [organism_named(name).taxon for name in ("B. subtilis", "S. pombe", "4577")] == ["224308", "284812", "4577"]
    assert all(organism_named(name) == one == organism_named(one.taxon) for name, one in list(ORGANISMS.items())[::7])
    with pytest.raises(InputError, match="Did you mean 'zebrafish'"):
        organism_named("zebrafisch")


def test_any_taxon_of_the_users_gene2go(server, load):
    rows = f"9606\t11\t{CYCLE}\tIDA\t-\tx\n123456\t21\t{CYCLE}\tIDA\t-\tx\n"
    assert load(rows, organism="123456").annotate(["11", "21"]).annotated.tolist() == [False, True]
    with pytest.raises(InputError, match="no annotations for taxon 123456"):
        load_go("123456")
    assert server.asked == []


def test_a_second_species_gets_a_new_ontology_and_the_first_keeps_its_own(server):
    load_go("human")
    server.files[ONTOLOGY] = OBO.replace("2030", "2031").encode()
    server.files["/go/annotations/gaf/BACSU-uniprot.gaf.gz"] = gaf_line("X1", "abc", CYCLE, taxon=224308).encode()
    assert [load_go(name).release[:4] for name in ("bsubtilis", "human", "bsubtilis")] == ["2031", "2030", "2031"]


@pytest.mark.parametrize("fault", ["403", "portal", "broken, no length"])
def test_a_failed_refresh_keeps_gene_info(server, fault):
    load_go("human")
    server.faults[INFO] = fault
    with pytest.warns(CybridgeWarning, match="downloaded earlier"):
        assert load_go("human", refresh_go=True).annotate(["11"]).matched == 1


def test_mouse_has_accessions_and_its_own_pathways(server):
    rows = [("7", "R-MMU-1", "Mitosis"), ("8", "R-MMU-2", "Other"), ("7", "R-HSA-1", "Mitosis")]
    server.files |= {
        "/go/annotations/gaf/MOUSE-mod.gaf.gz": gaf_line("MGI:1", "Abc", CYCLE, db="MGI", taxon=10090).encode(),
        "/go/annotations/gaf/MOUSE-uniprot.gaf.gz": gaf_line("Q9WTX5", "Abc", CYCLE, taxon=10090).encode(),
        "/ncbi/Mammalia/Mus_musculus.gene_info.gz": info_line(7, "Abc", taxon=10090).encode(),
        "/reactome/download/current/NCBI2Reactome_All_Levels.txt": "".join(
            f"{gene}\t{id}\thttps://reactome.org/PathwayBrowser/#/{id}\t{name}\tIEA\tA species\n"
            for gene, id, name in rows
        ).encode(),
    }
    annotations = load_go("mouse").annotate(["Q9WTX5"])
    assert terms_of(annotations) == {"Q9WTX5": {CYCLE, ROOT, "R-MMU-1"}}
    assert annotations.collections["reactome"]["release"] == "99"


@pytest.mark.parametrize("fault", ["403", "portal", "broken, no length"])
def test_the_run_goes_on_without_reactome_unless_it_was_named(server, fault):
    server.faults[PATHWAYS] = fault
    with pytest.warns(CybridgeWarning, match="Reactome's pathways are not tested"):
        assert load_go("human").gene_sets == ()
    with pytest.raises(DownloadError, match=f"`gene_sets`: {server.url}{PATHWAYS}"):
        load_go("human", gene_sets="reactome")


def test_wikipathways_is_found_in_the_listing_and_kept(server):
    name = "wikipathways-20300110-gmt-Homo_sapiens.gmt"
    server.files["/wiki/"] = f'<a href="{name}">{name}</a> wikipathways-20300210-gmt-Mus_musculus.gmt'.encode()
    server.files[f"/wiki/{name}"] = (
        b"Cell cycle%WikiPathways_20300110%WP179%Homo sapiens\thttps://x.org/WP179\t11\t12\n"
    )
    for _ in range(2):
        annotations = load_go("human", gene_sets=["wikipathways"]).annotate(["AAA", "BBB", "NEW3"])
    assert annotations.terms.loc["WP179", ["name", "size"]].tolist() == ["Cell cycle", 2]
    assert {name: one["release"] for name, one in annotations.collections.items()} == {
        "wikipathways": "20300110",
        "reactome": "99",
    }
    assert server.asked.count("/wiki/") == 1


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
        annotations = load_go("human", reactome=False).annotate(["AAA"])
    assert annotations.matched == 1
    assert "Entrez and Ensembl" in annotations.warnings[0]


def test_a_damaged_download_is_fetched_again(server, cache):
    load_go("human")
    [path] = cache.rglob("*go-basic.obo")
    path.write_text(OBO.replace("2030", "1999"))
    assert load_go("human").release == "2030-01-01"
    assert server.asked.count(ONTOLOGY) == 2
