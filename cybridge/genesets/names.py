"""Finding the gene that an id, symbol or synonym stands for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cybridge.genesets.files import objects, positions, texts
from cybridge.model import Layout, Stored, id_texts

# The kinds of name, best first. A name in another case ranks OTHER_CASE lower, yet above any synonym.
ID, SYMBOL, FORMER_SYMBOL, SYNONYM = 0, 1, 2, 6
OTHER_CASE = 3
UNKNOWN, AMBIGUOUS = -1, -2
# What Trinity, TransDecoder, AUGUSTUS, MAKER and genome databases add to a gene's id to name an isoform.
ISOFORM = r"(_i\d+|\.[tpm]?\d{1,3}|[-_][TP]\d{1,3}|-[RP][A-Z]|-mRNA-\d+|\.p)$"
_LABEL = re.compile(r"(?i)^(?:gene[-:]|(?:geneid|entrez|ncbigene)[:_]|(?:dmel|cele)_)")
_ENDING = re.compile(r"^(\d+)\.0$|^([A-Z]\d[A-Z0-9]{3}\d(?:[A-Z0-9]{3}\d)?)-\d+$")  # of a float, or a UniProt isoform
_BRACKETS = re.compile(r"(\S+) ?[(\[](\S{3,})[)\]]|(\S+) [(\[]\S+[)\]]")


class Match(NamedTuple):
    genes: np.ndarray  # a gene's row, UNKNOWN or AMBIGUOUS
    ranks: np.ndarray


@dataclass(frozen=True)
class GeneNames(Stored):
    """Every name of every gene: the name, the gene's row, and the kind of name."""

    layout: ClassVar[Layout] = {"names": pa.Array, "genes": np.ndarray, "ranks": np.ndarray}

    names: pa.Array
    genes: np.ndarray
    ranks: np.ndarray

    @classmethod
    def of(cls, *kinds: tuple[pa.Array, np.ndarray, int]) -> Self:
        """Gather names, each lot with its genes and its kind."""
        return cls(
            plain(pa.concat_arrays([names for names, _, _ in kinds])),
            np.concatenate([genes for _, genes, _ in kinds]).astype(np.int32),
            np.concatenate([np.full(len(names), rank, np.int8) for names, _, rank in kinds]),
        )

    def candidates(self, ids: pa.Array) -> pd.DataFrame:
        """A row for each id and each name that it equals in any case: query, gene, rank."""
        ids = plain(ids)
        folded = pc.ascii_upper(ids)
        first = positions(pc.ascii_upper(self.names), folded)
        hits = np.flatnonzero(first >= 0)
        queries = pd.DataFrame({"query": np.arange(len(ids)), "first": positions(folded, folded)})
        pairs = queries.merge(pd.DataFrame({"name": hits, "first": first[hits]}))
        query, name = pairs["query"].to_numpy(), pairs["name"].to_numpy()
        other_case = np.array(pc.not_equal(ids.take(query), self.names.take(name)))
        return pd.DataFrame(
            {"query": query, "gene": self.genes[name], "rank": self.ranks[name] + OTHER_CASE * other_case}
        )

    def match(self, ids: pa.Array) -> Match:
        """The one gene that has each id as its best kind of name. An unknown id is searched for the names in it."""
        found = self._match_whole(ids)
        unknown = np.flatnonzero((found.genes == UNKNOWN) & np.array(pc.match_substring_regex(ids, r"[-_:;.(\[]")))
        within = [
            (row, *one)
            for row, id in zip(unknown, ids.take(unknown).to_pylist(), strict=True)
            for one in names_in(id.strip())
        ]
        if within:
            rows, names, limits = zip(*within, strict=True)
            genes, ranks = self._match_whole(texts(names))
            usable = np.flatnonzero((genes >= 0) & (ranks <= np.array(limits)))
            usable = usable[np.argsort(ranks[usable] >= SYNONYM, kind="stable")]
            owners, first = np.unique(np.array(rows)[usable], return_index=True)
            found.genes[owners], found.ranks[owners] = genes[usable[first]], ranks[usable[first]]
        return found

    def _match_whole(self, ids: pa.Array) -> Match:
        """In `TP53|7157`, the parts have an equal say."""
        parts = pc.split_pattern(ids, "|")
        owner = np.append(np.arange(len(ids)), pc.list_parent_indices(parts))
        tried = np.append(np.ones(len(ids), bool), np.array(pc.list_value_length(parts))[owner[len(ids) :]] > 1)
        pairs = self.candidates(pa.concat_arrays([ids, parts.flatten()]).filter(tried))
        return best(owner[tried][pairs["query"]], pairs["gene"].to_numpy(), pairs["rank"].to_numpy(), len(ids))


def names_in(id: str) -> list[tuple[str, int]]:
    """The names that a compound id may hold, the likeliest first, each with the worst rank at which it counts.

    A protein group `P1;P2` goes by its first known member. Underscores and colons also occur within names, so what
    they part counts only if it is exactly an id or a symbol, and no mere number.
    """
    if found := _BRACKETS.fullmatch(id):
        parts = [part for part in found.groups() if part]
    else:
        parts = [id] if re.search(r";\d\d?$", id) else [part.strip() for part in id.split(";")]  # PIP1;1 is one gene.
    parts = [_ENDING.sub(r"\1\2", _LABEL.sub("", part)) for part in parts]
    halves = [half for part in parts if len(two := re.split("[_:]", part, maxsplit=1)) == 2 for half in two]
    return [(part, SYNONYM + OTHER_CASE) for part in parts if part != id] + [
        (half, FORMER_SYMBOL) for half in halves if len(half) > 2 and not half.isdecimal()
    ]


def genes_of_isoforms(names: pa.Array, ids: pa.Array) -> pa.Array | None:
    """`names` without the endings of isoforms, if `ids` has many more of those than of the names themselves."""
    most, genes = 2 * np.count_nonzero(positions(ids, names) >= 0), None
    for _ in range(3 if most < len(ids) else 0):
        if 2 * np.count_nonzero(pc.match_substring_regex(names, ISOFORM)) <= len(names):
            break
        names = pc.replace_substring_regex(names, ISOFORM, "")
        if (shared := np.count_nonzero(positions(ids, names) >= 0)) > most:
            most, genes = shared, names
    return genes


def best(query: np.ndarray, gene: np.ndarray, rank: np.ndarray, count: int) -> Match:
    """For each of `count` queries, its gene of the least rank."""
    ranks = np.full(count, np.iinfo(np.int64).max)
    np.minimum.at(ranks, query, rank)
    top = rank == ranks[query]
    query, gene = query[top], gene[top]
    genes = np.full(count, UNKNOWN)
    genes[query] = gene
    genes[query[genes[query] != gene]] = AMBIGUOUS
    return Match(genes, ranks)


def plain(ids: pa.Array) -> pa.Array:
    """Ids without spaces around them, and Ensembl's without their version."""
    ids = pc.utf8_trim_whitespace(ids)
    versioned = pc.and_(pc.starts_with(ids, "ENS"), pc.greater(pc.find_substring(ids, "."), 0))
    stripped = pc.replace_substring_regex(ids.filter(versioned), r"^(ENS[A-Z]*\d{6,})\.\d+(_\w+)?$", r"\1")
    return pc.replace_with_mask(ids, versioned, stripped)


def as_ids(genes: Iterable[object]) -> pa.Array:
    return texts(id_texts(genes))


def examples(ids: pa.Array | Sequence[str], most: int = 3) -> str:
    shown = objects(ids[:most]) if isinstance(ids, pa.Array) else ids[:most]
    return ", ".join(name[:40] for name in shown) + (", ..." if len(ids) > most else "")
