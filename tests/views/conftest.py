from tests.cytoscape.conftest import compared, study  # noqa: F401
