import gzip

import pytest

from cybridge.go import load_go
from tests.go.toy import GAF, GENE_INFO, OBO


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CYBRIDGE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def load(tmp_path, cache):
    """`load_go` on the contents of files rather than on their paths. By default, the toy ontology and GAF."""

    def load(annotations=GAF, *, ontology=OBO, gene_info=None, name="annotations.txt", **options):
        files = {}
        for role, content in {"ontology": ontology, "annotations": annotations, "gene_info": gene_info}.items():
            if content is not None:
                files[role] = tmp_path / (name if role == "annotations" else role)
                files[role].write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_go(**files, **options)

    return load


@pytest.fixture
def toy(load):
    return load(gene_info=GENE_INFO)


@pytest.fixture(scope="session")
def real(shared, tmp_path_factory):
    """Load files of the reference data, through a cache of this run's own so that the parsers are always tested."""
    folder, cache = shared / "data" / "go", tmp_path_factory.mktemp("go-cache")

    def real(annotations, gene_info=None, ontology="go-basic.obo.gz", **options):
        files = {"ontology": ontology, "annotations": annotations, "gene_info": gene_info}
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("CYBRIDGE_CACHE", str(cache))
            return load_go(**{role: folder / name for role, name in files.items() if name}, **options)

    return real


@pytest.fixture(scope="session")
def human(real):
    return real("human.gaf.gz", "human.gene_info.gz")


@pytest.fixture(scope="session")
def yeast(real):
    return real("yeast.gaf.gz")


@pytest.fixture(scope="session")
def dag(shared, tmp_path_factory):
    """The ontology as goatools reads it."""
    from goatools.obo_parser import GODag

    path = tmp_path_factory.mktemp("goatools") / "go-basic.obo"
    path.write_bytes(gzip.decompress((shared / "data/go/go-basic.obo.gz").read_bytes()))
    return GODag(str(path), optional_attrs={"relationship"}, prt=None)
