"""The service as the host of a hierarchy."""

import io

import pandas as pd
import pytest

from cybridge.service.apps.sent import Sent
from tests.service.cytoscape_web import NDEX_TOKEN, AppError, CytoscapeWeb, HierarchyViewer


def token_in(address):
    return address.split("/share/")[1].split("/")[0]


def test_the_jobs_link_opens_its_modules_and_a_click_gives_their_genes(service, finished):
    viewer = HierarchyViewer.following(service, service.job(finished)["hierarchy"])
    genes = pd.read_csv(io.StringIO(service.session.get(finished["files"]["genes.tsv"]).text), sep="\t")
    assert set(Sent.read(viewer.click("2")).nodes.gene) == set(genes.gene[genes.module == 2])
    assert set(Sent.read(viewer.click("all")).nodes.module) == set(genes.module.dropna())
    kept = [service.log, *service.folder.glob("cybridge.*")]
    assert not any(NDEX_TOKEN.encode() in path.read_bytes() for path in kept)


def test_its_token_reads_no_file_stays_from_webs_server_and_can_be_revoked(service, finished):
    link = service.job(finished)["hierarchy"]
    viewer = HierarchyViewer.following(service, link)
    opened = HierarchyViewer(service, CytoscapeWeb(service, "open").run(Analysis=finished["id"])["addNetworks"][-1])
    assert token_in(link) not in viewer.address
    assert {token_in(one.attributes["HCX::interactionNetworkHost"]) for one in (viewer, opened)} == {token_in(link)}
    job, expires, _ = token_in(viewer.file).split(".")
    refused = [link.replace("hierarchy", name) for name in ("genes.tsv", "result.zip", "v3/networks/99")]
    refused += [viewer.file.replace(expires, str(int(expires) + 1)), viewer.file.replace("hierarchy.cx2", "genes.tsv")]
    refused += [finished["report"].replace("report.html", name) for name in ("hierarchy", "v3/networks/1")]
    assert [service.session.get(address, allow_redirects=False).status_code for address in refused] == [404] * 7

    service.ask("DELETE", f"/jobs/{job}/links/{token_in(link)}", 204)
    assert [service.session.get(one, allow_redirects=False).status_code for one in (link, viewer.file)] == [404, 404]
    with pytest.raises(AppError, match="revoked"):
        opened.click("1")
    assert HierarchyViewer.following(service, service.job(finished)["hierarchy"]).click("1")
