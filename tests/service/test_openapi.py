import re
import subprocess
import sys
from types import SimpleNamespace

from cybridge.options.base import ComputeOptions
from cybridge.options.service import ServeOptions
from cybridge.service.app import create_app
from cybridge.service.guard import Guard
from cybridge.service.offered import JOBS

# Half of the ids that schemathesis sends are real, so that it gets past the 404s.
CONFIG = """
hooks = "hooks.py"

[dictionaries]
jobs = {{ values = ["{job}"] }}
matrices = {{ values = ["{matrix}"] }}

[parameters]
"path.id" = {{ dictionary = "jobs", probability = 0.5 }}
"path.name" = "genes.tsv"
"body.matrix" = {{ dictionary = "matrices", probability = 0.8 }}

[[operations]]
include-path = "/uploads/{{id}}/reading"
parameters = {{ "path.id" = {{ dictionary = "matrices", probability = 0.8 }} }}

[[operations]]
include-operation-id = "getJob"
parameters = {{ "query.wait" = 0 }}
"""
# A form has only text, so a field "of the wrong type" is not wrong by the time it arrives.
HOOKS = """
import schemathesis

@schemathesis.hook
def filter_case(context, case):
    return case.media_type != "multipart/form-data" or case.meta.generation.mode.is_positive
"""


def test_the_document_has_every_route_and_the_command_lines_options(service):
    paths = service.ask("GET", "/openapi.json")["paths"]
    app = create_app(SimpleNamespace(options=ServeOptions(), secret="s"), Guard.of("s", ServeOptions()))
    served = {
        (re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule.removeprefix("/k/s/api/v1")), method.lower())
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.endpoint.startswith("api.") and not rule.endpoint.endswith(".describe")
    }
    described = {(path, method) for path, item in paths.items() for method in item.keys() - {"parameters"}}
    assert served == {(re.sub(f"/({'|'.join(JOBS)})$", "/{analysis}", path), method) for path, method in described}
    for name, analysis in JOBS.items():
        path = f"/jobs/{{id}}/{name}" if analysis.follows_up else f"/analyses/{name}"
        for content in paths[path]["post"]["requestBody"]["content"].values():
            offered = set(content["schema"]["properties"])
            assert set(analysis.options.names()) - offered <= set(ComputeOptions.names())
            assert not offered & set(ServeOptions.names())


def test_schemathesis_finds_nothing(service, uploaded, tmp_path):
    before = {job["id"] for job in service.ask("GET", "/jobs")}
    job = service.finish(service.start("network", matrix=uploaded["matrix"], top=30, threshold=0.6))
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(job=job["id"], matrix=uploaded["matrix"]))
    (tmp_path / "hooks.py").write_text(HOOKS)
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    command += [f"{service.api}/openapi.json", "--seed", "1", "--max-examples", "8", "--phases", "fuzzing"]
    # DELETE is left to other tests, since it would take away what the rest of this run needs. An option may fit its
    # schema and still be refused, for a reason that depends on the data or on another option.
    command += ["--exclude-method", "DELETE", "--exclude-checks", "positive_data_acceptance", "--no-color"]
    try:
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=280)
    finally:
        for made in {job["id"] for job in service.ask("GET", "/jobs")} - before:
            service.ask("DELETE", f"/jobs/{made}", 204)
    assert run.returncode == 0, run.stdout + run.stderr
