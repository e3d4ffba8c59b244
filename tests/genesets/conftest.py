from tests.go.conftest import cache, dag, human, load, real, toy, yeast  # noqa: F401
