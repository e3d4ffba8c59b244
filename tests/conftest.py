import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

# Tests leave the user's cache alone, but share one between runs so that kernels compile once.
os.environ.setdefault("CYBRIDGE_CACHE", str(Path(tempfile.gettempdir(), "cybridge-test-cache")))

# Without a scheme, an address is refused before any connection is opened. A test that downloads starts a server.
os.environ.update({f"CYBRIDGE_{name}_URL": "nowhere" for name in ("GO", "NCBI", "REACTOME", "WIKIPATHWAYS")})

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data and reference answers beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the reference data are not at ../shared")
    return SHARED


def pytest_sessionfinish(session):
    """In CI a skipped test is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def no_cytoscape():
    """Whatever a test forgets to say, it reaches no Cytoscape but its own."""
    from tests.cytoscape.double import absent_url

    with absent_url() as url, pytest.MonkeyPatch.context() as patch:
        patch.setenv("CYBRIDGE_CYTOSCAPE_URL", url)
        yield


@pytest.fixture
def write(tmp_path):
    """Save text or bytes exactly as given."""

    def save(content, name="table.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
