"""Read a reference network as its database hands it out."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cybridge import progress
from cybridge.errors import InputError, LimitError
from cybridge.reading.limits import MAX_EDGES
from cybridge.reading.tables.cells import Block
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.headings import NO_ID, Names, key
from cybridge.reading.tables.numbers import matches
from cybridge.reading.tables.table import Table, open_table
from cybridge.wording import count, listed, shown

# What the two ends of an edge are called, the likeliest to match a matrix first. A or 1 names one; B or 2 the other.
_ENDS = re.compile(
    r"(officialsymbol(?:interactor|for)?|preferredname|(?:gene)?symbol|genename)[a1]"
    r"|(node|gene|protein|entity|itemid|orf|locus|geneid|name|id|systematicnameinteractor|entrezgeneinteractor)[a1]"
    r"|((?:id)?interactor|stringid)[a1]"
)
_DIRECTED = {
    "source": "target",
    "from": "to",
    "fromnode": "tonode",
    "tf": "target",
    "regulator": "target",
    "bait": "prey",
    "sourcegenesymbol": "targetgenesymbol",
}
_ORGANISM = Names(r"(organism|taxid)(id)?(interactor)?[ab](id)?")
_RELATIONS = {"pp", "pd", "pr", "rc", "cr", "gl", "pm", "mp", "interacts", "interacts with", "interacts_with"}
_PREFIX = r"^(?:\d+\.([A-Za-z].*)|(?:entrez gene/locuslink|uniprotkb):(.*))$"  # STRING's organism; MITAB's database
_TRANSCRIPT = r"^(?:(AT[1-5CM]G\d{5})\.\d+|([A-Z]\w+\.\d+)[a-z]?\.\d+)$"  # of Arabidopsis, and of the worm


def read_edge_list(path: PathLike, genes: Collection[str] | None = None) -> pd.DataFrame:
    """The distinct pairs of a network as `source` and `target`, without self-links, whatever their score.

    Reads GeneMANIA, STRING, BioGRID and YeastNet downloads, SIF, and any table whose first two columns are genes.
    Where a file names each gene in several ways, the way that matches most of `genes` is taken.
    """
    wanted = set(() if genes is None else genes)
    with open_table(path, most=MAX_EDGES) as table:
        start, pair, organisms = _layout(table, wanted)
        if pair is None:
            ends = _sif(table, start)
        else:
            ends = (block.text([*pair, *organisms]) for block in _without_comments(table, start))
        codes, names = _encoded(ends, 2 + len(organisms))
    if organisms and len(codes):
        codes = codes[(codes[:, 2:] == np.bincount(codes[:, 2:].ravel()).argmax()).all(axis=1), :2]
    renamed, ids = pd.factorize(_gene_names(Path(path).expanduser(), names, wanted))
    codes = renamed.astype(np.int32)[codes[:, :2]]
    real = ~np.isin(ids, [*NO_ID, "NA"])
    codes = codes[real[codes].all(axis=1) & (codes[:, 0] != codes[:, 1])]
    codes = codes[~pd.Series(codes.min(axis=1).astype(np.int64) * len(ids) + codes.max(axis=1)).duplicated().to_numpy()]
    if not len(codes):
        raise InputError(f"{table.name} has no edges. A network has two genes on each line.")
    example = " - ".join(map(shown, ids[codes[0]]))
    progress.note(f"Read {table.name} as {table.form}: {count(len(codes), 'distinct edge')}, such as {example}.")
    return pd.DataFrame({"source": ids[codes[:, 0]], "target": ids[codes[:, 1]]}, dtype=object)


def _layout(table: Table, genes: set[str]) -> tuple[int, list[int] | None, list[int]]:
    """The first row of edges, the columns of their ends (None in SIF), and BioGRID's columns of organisms."""
    names, start = table.header(lambda names: bool(_named_pairs(names)))
    below = table.grid[start:]
    # Genes called gene1 and gene2 turn up again below; a header does not.
    pairs = [
        pair
        for pair in _named_pairs(names)
        if max(pair) < table.width and {names[at] for at in pair}.isdisjoint(below[:, pair].ravel())
    ]
    if pairs:
        organisms = [at for at, name in enumerate(names) if name in _ORGANISM]
        pair = max(pairs, key=lambda pair: len(genes.intersection(below[:, pair].ravel())))
        return start, pair, organisms if len(organisms) == 2 else []
    relations = set(table.grid[table.body, 1]) - {""} if table.width > 2 else set()
    if ".sif" in table.name.lower() or (relations and relations <= _RELATIONS):
        return 0, None, []
    start = table.first_row()
    return start + table.names_numbers(start), _unnamed_pair(table, start), []


def _unnamed_pair(table: Table, start: int) -> list[int]:
    """The first two columns of text, or of whole numbers if the file starts with those or has nothing else."""
    below = min(start + 1, len(table.head) - 1)
    cells, used = table.grid[below:], table.used(start)
    text = [at for at in used if table.is_text(at, below)]
    whole = [at for at in used[:2] if np.mean([cell.isdecimal() for cell in cells[:, at]]) > 0.5]
    ends = used[:2] if len(whole) == 2 or (len(used) == 2 and set(used) <= {*text, *whole}) else text
    if len(ends) < 2:
        raise InputError(
            f"{table.name} does not have two columns of genes; it starts with {listed(table.grid[start], 4)}. A "
            "network has two genes on each line. Head their columns 'source' and 'target'."
        )
    # A middle column with one or two values is a relation, as in SIF.
    if len(ends) > 2 and len(cells) >= 10 and len(set(cells[:, ends[1]])) <= 2 < len(set(cells[:, ends[2]])):
        del ends[1]
    return ends[:2]


def _named_pairs(names: list[str]) -> list[list[int]]:
    keys = [key(name[:80]) for name in names[:200]]
    ranked = []
    for at, name in enumerate(keys):
        found = _ENDS.fullmatch(name)
        other = name[:-1] + {"a": "b", "1": "2"}[name[-1]] if found else _DIRECTED.get(name)
        if other in keys:
            ranked.append(((found and found.lastindex) or 2, at, keys.index(other)))
    return [[one, other] for _, one, other in sorted(ranked)]


def _without_comments(table: Table, start: int) -> Iterator[Block]:
    for block in table.blocks(start):
        yield block[~pc.starts_with(block.raw([0]), "#").to_numpy(zero_copy_only=False)]


def _sif(table: Table, start: int) -> Iterator[pa.Array]:
    """Each line is a source, a relation, and any number of targets."""
    edges = 0
    for block in _without_comments(table, start):
        rows, targets = block.from_column(2)
        edges += len(rows)
        if edges > MAX_EDGES:
            raise LimitError(f"{table.name} has more than {MAX_EDGES:,} edges, which is the limit. Keep the strongest.")
        names = pc.utf8_trim_whitespace(block.cells).dictionary_encode()
        yield names.take(np.column_stack([block.starts[rows], targets]).ravel())


def _encoded(batches: Iterator[pa.Array], width: int) -> tuple[np.ndarray, pa.Array]:
    """Cells as numbers into one list of names, so that millions of edges take little memory."""
    chunks = pa.chunked_array([batch.dictionary_encode() for batch in batches], pa.dictionary(pa.int32(), pa.string()))
    merged = chunks.unify_dictionaries().combine_chunks()
    return merged.indices.to_numpy().reshape(-1, width), merged.dictionary


def _gene_names(path: Path, names: pa.Array, genes: set[str]) -> np.ndarray:
    """Names without their prefix. STRING's table of proteins makes them symbols, unless `genes` are loci."""
    if 2 * matches(names, _PREFIX).sum() <= len(names):
        return names.to_numpy(zero_copy_only=False)
    plain = pc.replace_substring_regex(names, _PREFIX, r"\1\2").to_numpy(zero_copy_only=False)
    prefixed, proteins = matches(names, r"^\d+\."), matches(names, r"^\d+\.(ENS[A-Z]*P\d|FBpp\d)")
    if not prefixed.any():
        return plain
    taxon = names[int(np.argmax(prefixed))].as_py().split(".")[0]
    loci = pc.replace_substring_regex(pa.array(plain), _TRANSCRIPT, r"\1\2").to_numpy(zero_copy_only=False)
    info = max(path.parent.glob(f"{taxon}.protein.info.*"), default=None)
    if info is None:
        if not proteins.any():
            return loci
        raise InputError(
            f"{path.name} names proteins ({shown(plain[proteins][0])}), not genes. Download STRING's "
            f"{taxon}.protein.info file of the same version into the same folder, and cybridge will translate them."
        )
    with open_table(info) as table:
        known = dict(table.columns([0, 1], 0).to_numpy().tolist())
    progress.note(f"Took the proteins' gene names from {info.name}.")
    symbols = np.array([known.get(full, short) for full, short in zip(names.to_pylist(), plain, strict=True)], object)
    return symbols if len(genes.intersection(symbols)) >= len(genes.intersection(loci)) else loci
