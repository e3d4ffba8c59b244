import json
import shutil
import subprocess
import sys

import pytest

import cybridge as cb
from cybridge.store import push_saved, saving
from tests import examples
from tests.cytoscape.conftest import cytoscape  # noqa: F401


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("cybridge.report.render_report", lambda study: "")
        return saving.save(examples.study(), tmp_path_factory.mktemp("saved") / "result")


def test_a_saved_view_is_sent_without_the_analyses_and_as_push_would_send_it(folder, cytoscape):  # noqa: F811
    script = "import sys; from cybridge.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "push", folder], capture_output=True, text=True, check=True)
    assert "Sent " in done.stderr and not {"cybridge.analyses", "scipy", "numba"} & set(done.stdout.split())
    (saved,) = cytoscape.networks.values()
    assert cb.attach(examples.study()).suid in cytoscape.networks
    cb.push(examples.study(), replace=True)
    (drawn,) = cytoscape.networks.values()
    assert drawn is not saved and drawn.document[4:] == saved.document[4:]


@pytest.mark.parametrize("reason", ["changed", "absent", "older release", "older Cytoscape"])
@pytest.mark.filterwarnings("ignore:Pie charts")
def test_a_file_that_will_not_do_is_drawn_anew(folder, cytoscape, tmp_path, reason):  # noqa: F811
    copy = shutil.copytree(folder, tmp_path / "copy")
    manifest, file = json.loads((copy / "manifest.json").read_bytes()), copy / "terms.cx2"
    file.write_bytes(file.read_bytes().replace(b"GO terms", b"not this"))
    if reason != "changed":
        manifest["files"][file.name] = saving.checksum(file)
    if reason == "absent":
        file.unlink()
    manifest |= {"cybridge_version": "0.0.1"} if reason == "older release" else {}
    cytoscape.version = "3.10.1" if reason == "older Cytoscape" else cytoscape.version
    (copy / "manifest.json").write_text(json.dumps(manifest))
    push_saved(copy, view="terms")
    assert [network.name for network in cytoscape.networks.values()] == [f"{examples.study().title}: GO terms"]
