"""Fuzz the GO readers: python fuzz/go.py -max_total_time=60

Each input edits one of a few sound files. Anything but a result or one of cybridge's own errors is a finding.
"""

import contextlib
import gzip
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

with atheris.instrument_imports(include=["cybridge"]):
    from cybridge.errors import CybridgeError
    from cybridge.genesets import GeneOntology, enrich_lists
    from cybridge.go import conditional_test
    from cybridge.go.catalog import read_catalog
    from cybridge.go.ontology import read_ontology
    from cybridge.options.go import RELATIONS
    from cybridge.progress import Listener, listening

from tests.go.test_associations import TABLES
from tests.go.toy import CYCLE, GAF, GENE_INFO, OBO

ANNOTATIONS = [
    *[("a.gaf", GAF)] * 6,
    *[("gene2go", f"#tax_id\tGeneID\tGO_ID\n9606\t11\t{CYCLE}\tIDA\t-\tx\n9606\t12\t{CYCLE}\tIEA\tNOT\tx\n")] * 2,
    *[("a.gmt", f"{CYCLE}\tcycle\tAAA\tBBB\nGOBP_MITOSIS\t\tAAA\n")] * 2,
    *(("a.txt", table) for table in TABLES.values()),
]
PIECES = [
    b"",
    b"\t",
    b"\n",
    b"\r",
    b",",
    b";",
    b" ",
    b'"',
    b"|",
    b"!",
    b"#",
    b"-",
    b"\xff",
    b"[Term]\n",
    CYCLE.encode(),
]
GENES = ["AAA", "BBB", "11", "007", "NA"]


class Silent(Listener):
    def warning(self, text: str) -> None:
        pass


def edited(text: str, source: atheris.FuzzedDataProvider) -> bytes:
    data = text.encode()
    for _ in range(source.ConsumeIntInRange(0, 4)):
        start = source.ConsumeIntInRange(0, len(data))
        stop = start + source.PickValueInList([0, 0, 1, 2, 10, 40, 200, len(data)])
        piece = source.PickValueInList(PIECES) if source.ConsumeBool() else source.ConsumeBytes(3)
        data = data[:start] + piece + data[stop:]
    return gzip.compress(data) if source.ConsumeBool() else data


def try_one(data: bytes) -> None:
    source = atheris.FuzzedDataProvider(data)
    name, annotations = source.PickValueInList(ANNOTATIONS)
    texts = {"go.obo": OBO, name: annotations, "gene_info": GENE_INFO}
    victim = source.PickValueInList([*texts, name])
    evidence, taxon = source.PickValueInList([(), (), ("IEA",)]), source.PickValueInList(["", "9606"])
    with tempfile.TemporaryDirectory() as folder, listening(Silent()), contextlib.suppress(CybridgeError):
        gene_info = Path(folder, "gene_info") if victim == "gene_info" or source.ConsumeBool() else None
        for file, text in texts.items():
            Path(folder, file).write_bytes(edited(text, source) if file == victim else text.encode())
        ontology = read_ontology(Path(folder, "go.obo"), RELATIONS)
        go = GeneOntology(
            ontology=ontology, catalog=read_catalog(Path(folder, name), gene_info, ontology, evidence, taxon)
        )
        go.summary()
        found = go.annotate(GENES)
        if source.ConsumeIntInRange(0, 9) == 1:
            conditional_test(found, found.genes == "AAA", 0.9)
            enrich_lists({"a": GENES[::3]}, found, term_cutoff=1, min_term_genes=1)


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()
