from tests.go.conftest import cache, dag, human, load, no_real_downloads, real, toy, yeast  # noqa: F401
