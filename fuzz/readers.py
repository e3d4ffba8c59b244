"""Fuzz the table readers: whatever the bytes, they return a sound result or raise one of cybridge's errors.

From the repository's root, with atheris installed:

    python -m fuzz.readers -max_total_time=120

The tests' sample files are the seeds. An input that fails is saved as crash-...; add it to
tests/reading/test_fuzz_findings.py.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cybridge.reading"]):
    import cybridge.reading  # noqa: F401

from tests.reading import test_edges, test_gene_tables, test_matrix, test_samples
from tests.reading.test_fuzz_findings import READERS, survives

SEEDS = {
    "matrix": [*test_matrix.KINDS.values(), test_matrix.LONG],
    "samples": test_samples.SHEETS,
    "gene list": test_gene_tables.LISTS,
    "labels": [content for content, _ in test_gene_tables.LABELS],
    "differential": test_gene_tables.DIFFERENTIAL,
    "probe map": test_gene_tables.PROBE_MAPS,
    "edges": list(test_edges.KINDS.values()),
}


def main() -> None:
    """An input's first byte chooses the reader, and the rest is the file."""
    names = list(READERS)
    with tempfile.TemporaryDirectory() as folder:
        path, corpus = Path(folder, "table.txt"), Path(folder, "corpus")
        corpus.mkdir()
        for name, seeds in SEEDS.items():
            for number, seed in enumerate(seeds):
                content = seed if isinstance(seed, bytes) else seed.encode()
                (corpus / f"{name} {number}").write_bytes(bytes([names.index(name)]) + content)

        def try_one(data: bytes) -> None:
            path.write_bytes(data[1:])
            survives(names[sum(data[:1]) % len(names)], path)

        atheris.Setup([*sys.argv, "-max_len=1000", "-timeout=20", str(corpus)], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
