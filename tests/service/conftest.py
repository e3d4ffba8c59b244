import functools
from types import SimpleNamespace

import pytest

from cybridge import example
from cybridge.reading import read_expression, read_samples
from tests.cytoscape.double import Double
from tests.service.mirror import Mirror
from tests.service.running import Running


@pytest.fixture(scope="session")
def mirror(tmp_path_factory):
    with Mirror(tmp_path_factory.mktemp("mirror")) as server:
        yield server
        server.release()
        server.shutdown()


@pytest.fixture(scope="session")
def cytoscape():
    with Double() as double:
        yield double


@pytest.fixture(scope="session")
def serve(mirror, cytoscape):
    return functools.partial(Running, mirror=mirror.url, cytoscape=cytoscape.url)


@pytest.fixture(scope="session")
def service(serve, tmp_path_factory):
    go = ["--ontology", example.ONTOLOGY, "--annotations", example.ANNOTATIONS]
    with serve(tmp_path_factory.mktemp("service") / "data", *go, "--workers", "1", "--max-upload", "5") as running:
        yield running
    assert running.log.read_text() == running.announcement, "the service logged a fault"


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """The example's 300 most variable genes in a quarter of its samples, as a table and as files."""
    folder = tmp_path_factory.mktemp("data")
    values = read_expression(example.MATRIX)
    values = values.loc[values.var(axis=1).nlargest(300).index, values.columns[::4]].round(3)
    files = SimpleNamespace(values=values, matrix=folder / "flu.tsv", sheet=folder / "samples.tsv")
    values.to_csv(files.matrix, sep="\t")
    sheet = read_samples(example.SAMPLES, list(read_expression(example.MATRIX).columns)).loc[values.columns]
    sheet[["subject", "condition", "hours"]].to_csv(files.sheet, sep="\t")
    return files


@pytest.fixture(scope="session")
def uploaded(service, data):
    return {"matrix": service.upload(data.matrix), "samples": service.upload(data.sheet)}


@pytest.fixture(scope="session")
def finished(service, uploaded):
    """A whole analysis, with traits."""
    return service.finish(service.start("run", **uploaded, subject="subject", title="Influenza"))
