import pytest

from cybridge.cytoscape import pictures, sending
from tests import examples
from tests.cytoscape.double import Double


@pytest.fixture(scope="session")
def study():
    return examples.study()


@pytest.fixture(scope="session")
def compared():
    return examples.comparison()


@pytest.fixture
def cytoscape(monkeypatch):
    """A double, which every push of the test finds through the environment."""
    for module, name in ((sending, "VIEW_PAUSES"), (sending, "ANNOTATION_PAUSES"), (pictures, "PAINT_PAUSES")):
        monkeypatch.setattr(module, name, [0] * len(getattr(module, name)))
    with Double() as double:
        monkeypatch.setenv("CYBRIDGE_CYTOSCAPE_URL", double.url)
        yield double
