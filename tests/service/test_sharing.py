"""What each address that leaves the page can and cannot do."""

import io
import zipfile
from unittest.mock import ANY

import pytest

from cybridge.cytoscape import client
from cybridge.errors import CytoscapeAbsent
from cybridge.service import work
from cybridge.service.links import STANDING


@pytest.fixture(scope="module")
def job(service, uploaded):
    return service.finish(service.start("network", matrix=uploaded["matrix"], top=30, title="Tumour/normal pilot"))


def token_in(address):
    return address.split("/share/")[1].split("/")[0]


def status(service, address):
    return service.session.get(address).status_code


def test_no_address_of_a_result_holds_the_secret_and_the_released_ones_still_work(service, job):
    job = service.job(job)
    released = {job["zip"]: "zip"} | {address: f"files/{name}" for name, address in job["files"].items()}
    for address, path in released.items():
        assert service.secret not in address
        shared, own = service.session.get(address), service.session.get(f"{job['url']}/{path}")
        assert (shared.status_code, shared.content) == (200, own.content)
        assert service.session.delete(address).status_code == 405
        assert status(service, f"{service.root}/k/{token_in(address)}/api/v1/jobs") == 403


def test_a_reports_address_reads_that_report_alone(service, job):
    job = service.job(job)
    assert job["report"] == job["files"]["report.html"]
    for other in ("genes.tsv", "result.zip", "*"):
        refused = service.session.get(job["report"].replace("report.html", other))
        assert refused.status_code == 404
        assert "has no" not in refused.text
    assert status(service, job["report"].replace("/share/", "/share/\u00e9")) == 404
    assert status(service, job["zip"].replace("result.zip", "..%2Finputs%2F0%2Fflu.tsv")) == 404


def test_a_link_is_revoked_alone_and_the_job_gets_a_new_one(service, job, finished):
    job, links = service.job(job), f"/jobs/{job['id']}/links"
    view = service.ask("POST", links, 201)
    assert [link["url"] for link in service.ask("GET", links)] == [job["report"], job["zip"], ANY, view["url"]]
    service.ask("DELETE", f"{links}/{token_in(finished['report'])}", 404)
    service.ask("DELETE", f"{links}/{token_in(job['report'])}", 204)
    addresses = [job["report"], job["zip"], view["url"], service.job(job)["report"], finished["report"]]
    assert [status(service, address) for address in addresses] == [404, 200, 200, 200, 200]
    service.ask("DELETE", links, 204)
    assert [status(service, address) for address in addresses] == [404, 404, 404, 404, 200]
    assert [link["reads"] for link in service.ask("GET", links)] == list(STANDING)


def test_a_download_is_named_by_the_whole_title(service, job):
    response = service.session.get(service.job(job)["zip"])
    assert "Tumour normal pilot-network.zip" in response.headers["Content-Disposition"]
    assert zipfile.ZipFile(io.BytesIO(response.content)).testzip() is None


def test_the_apps_secret_opens_the_apps_alone(service, job):
    assert service.secret not in service.apps
    assert all(address.startswith(service.apps) for address in service.ask("GET", "/")["apps"].values())
    assert status(service, f"{service.apps}/open") == status(service, f"{service.base}/apps/open") == 200
    for path in ("", "/", "/api/v1/", "/api/v1/jobs", "/api/v1/uploads", f"/api/v1/jobs/{job['id']}"):
        for method in ("GET", "DELETE"):
            assert service.session.request(method, service.apps.removesuffix("/apps") + path).status_code == 403
    assert status(service, f"{service.apps}/network/{job['id']}") == 404
    service.session.delete(f"{service.apps}/network/{job['id']}")
    assert service.job(job)["status"] == "complete"
    assert job["title"] not in service.session.post(f"{service.apps}/open", json={"parameters": {"Analysis": "x"}}).text


def test_unless_the_operator_names_a_cytoscape_only_the_services_own_gets_a_push(service, job, cytoscape, monkeypatch):
    result, before = service.folder / "jobs" / job["id"] / "result", len(cytoscape.networks)
    monkeypatch.delenv(client.URL_VARIABLE)
    monkeypatch.setattr(client, "DEFAULT_URL", cytoscape.url)
    monkeypatch.setattr("psutil.process_iter", list)  # so the double is nobody's that the service can see
    with pytest.raises(CytoscapeAbsent, match="nothing was sent"):
        work.push(result, {"cytoscape_url": None})
    assert len(cytoscape.networks) == before
