import bz2
import gzip
import http.client
import io
import json
import logging
import lzma
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cybridge.service.connections import _hide_secrets
from cybridge.service.guard import origin_of
from cybridge.service.uploads import safe_name
from tests.service.running import WEB


@pytest.mark.parametrize("path", ["/", "/api/v1/jobs", "/apps/network", "/k/", "/k/wrong/api/v1/jobs", "/k/é/"])
def test_nothing_answers_without_the_secret(service, path):
    response = service.session.get(service.root + path, headers={"Origin": WEB})
    assert response.status_code == 403
    assert "secret" in response.json()["message"]
    assert service.secret not in response.text + str(response.headers)
    assert response.headers["Access-Control-Allow-Origin"] == WEB  # or Cytoscape Web could not show the message


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:9", 200), ("[::1]:9", 200), ("rebound.test", 403), ("127.0.0.1.rebound.test:80", 403), ("", 403)],
)
def test_the_host_must_be_the_services_own(service, host, status):
    service.ask("GET", "/jobs", status, headers={"Host": host})


@pytest.mark.parametrize("origin", ["https://other.test", "null", f"{WEB}.other.test", "http://127.0.0.1:9", ""])
@pytest.mark.parametrize("method", ["GET", "POST", "OPTIONS"])
def test_other_origins_are_refused_even_with_the_secret(service, origin, method):
    response = service.session.request(method, f"{service.api}/uploads", headers={"Origin": origin})
    assert response.status_code == 403
    assert not [name for name in response.headers if name.startswith("Access-Control")]


def test_results_cannot_act_with_the_services_origin_or_leak_its_address(service, finished):
    for name, url in finished["files"].items():
        headers = service.session.get(url).headers
        assert "sandbox" in headers["Content-Security-Policy"]
        assert "allow-same-origin" not in headers["Content-Security-Policy"]
        assert ("allow-scripts" in headers["Content-Security-Policy"]) == (name == "report.html")
        assert (headers["Referrer-Policy"], headers["X-Content-Type-Options"]) == ("no-referrer", "nosniff")
        assert headers["Cache-Control"] == "no-store"
        assert service.secret.encode() not in service.session.get(url).content


@pytest.mark.parametrize(("with_secret", "length", "status"), [(True, 10**10, 413), (False, 10**6, 403)])
def test_a_refusal_comes_before_the_body_is_sent(service, with_secret, length, status):
    connection = http.client.HTTPConnection(service.root.removeprefix("http://"), timeout=30)
    connection.putrequest("POST", f"/k/{service.secret if with_secret else 'wrong'}/api/v1/uploads")
    connection.putheader("Content-Length", length)
    connection.putheader("Expect", "100-continue")
    connection.endheaders()
    response = connection.getresponse()
    assert response.status == status
    assert ("5 MB" if with_secret else "secret") in json.load(response)["message"]


def test_a_body_without_a_stated_length_is_cut_off_at_the_limit(service):
    assert "5 MB" in service.ask("POST", "/uploads", 413, data=iter([b"0" * 5_000_001]))["message"]


def _workbook(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, _workbook, lambda content: gzip.compress(content[::2]) * 2]
)
@pytest.mark.parametrize(("path", "field"), [("/uploads", "file"), ("/analyses/network", "matrix")])
def test_the_limit_holds_once_decompressed(service, pack, path, field):
    before = sorted(service.folder.glob("*/*"))
    message = service.ask("POST", path, 413, files={field: ("big.tsv", pack(b"0" * 6_000_000))})["message"]
    assert "decompressed" in message
    assert sorted(service.folder.glob("*/*")) == before


def test_a_files_name_is_never_a_path(service, data):
    upload = service.ask("GET", f"/uploads/{service.upload(data.sheet, '../../Leber ä.tsv')}")
    assert upload["name"] == "Leber ä.tsv"
    assert (service.folder / "uploads" / upload["id"] / upload["name"]).is_file()


@given(st.text() | st.text("./\\ :aC", max_size=6))
def test_any_name_becomes_one_plain_file_name(name):
    safe = safe_name(name)
    assert 0 < len(safe.encode()) < 128
    assert not set(safe) & set('/\\:*?"<>|\0\n')
    assert safe == safe.strip(" .")


def test_origins_are_written_as_browsers_write_them():
    assert origin_of("https://Lab.example.org:443/cybridge/") == "https://lab.example.org"
    assert origin_of("http://localhost:8080") == "http://localhost:8080"


def test_the_servers_log_omits_secrets_and_tokens():
    record = logging.makeLogRecord({"msg": "Exception while serving %s, %s", "args": ("/k/abc/api", "/share/xyz/a")})
    assert _hide_secrets(record)
    assert record.getMessage() == "Exception while serving /k/.../api, /share/.../a"
