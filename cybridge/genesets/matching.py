"""Finding the genes of one matrix or list in another, which may name them by another kind of id."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.genesets.collection import GeneOntology
from cybridge.genesets.files import objects
from cybridge.genesets.names import UNKNOWN, as_ids, examples, plain
from cybridge.model import Genes
from cybridge.progress import warn

FEWEST_SHARED = 10
FEW_SHARED = 0.1  # of the shorter list


def rows_in(ours: Genes, theirs: Genes, go: object = None, *, once: bool = False) -> np.ndarray:
    """For each of `ours` its row in `theirs`, or a negative number: by id, else through `go`, else by symbol.

    Where several would do, the first is taken. With `once`, none of `theirs` is taken twice.
    """
    rows = np.full(len(ours), UNKNOWN)
    for our_keys, their_keys in _keys(ours, theirs, go):
        rows = _filled(rows, our_keys, their_keys, once)
    folded = _filled(rows, _names(ours).str.upper(), _names(theirs).str.upper(), once)
    if np.count_nonzero(folded >= 0) <= 2 * np.count_nonzero(rows >= 0):
        return rows  # Fly's dl is not Dl.
    warn(
        "Most genes match only in another letter case. If these are two species, genes of the same symbol were taken "
        "for orthologues."
    )
    return folded


def require_shared(rows: np.ndarray, ours: Genes, theirs: Genes, our_name: str, their_name: str) -> None:
    """Refuse what `rows_in` found if it is so little that the ids cannot be of kinds that fit."""
    shared, shorter = np.count_nonzero(rows >= 0), min(len(ours), len(theirs))
    if shared < max(FEW_SHARED * shorter, min(FEWEST_SHARED, shorter / 2), 1):
        raise InputError(
            f"{f'Only {shared:,}' if shared else 'None'} of the genes of {their_name} ({examples(theirs.ids)}) are "
            f"among those of {our_name} ({examples(ours.ids)}). If the ids are of different kinds, name the "
            "`organism`, or give the matrix a column of gene symbols."
        )


def _keys(ours: Genes, theirs: Genes, go: object) -> Iterator[tuple[pd.Series, pd.Series]]:
    """Ways to name both lists alike, the surest first. NA is no name."""
    if _ids_are_comparable(ours, theirs):
        yield _ids(ours), _ids(theirs)
    if isinstance(go, GeneOntology) and len(go.catalog.symbols):
        found = (go.match(as_ids(genes.ids), genes.symbols, genes.kind == "probe").genes for genes in (ours, theirs))
        our_genes, their_genes = (pd.Series(genes).where(genes >= 0) for genes in found)
        yield our_genes, their_genes
    yield _names(ours), _names(theirs)


def _ids_are_comparable(ours: Genes, theirs: Genes) -> bool:
    """Two platforms may both number their probes, and then the symbols of equal numbers differ."""
    both = pd.concat([genes.unique().symbols.dropna().str.upper() for genes in (ours, theirs)], axis=1, join="inner")
    if len(both) >= FEWEST_SHARED:
        return bool(np.mean(both.iloc[:, 0] == both.iloc[:, 1]) > 0.5)
    return ours.kind == theirs.kind or bool(theirs.ids.isin(ours.ids).all())


def _ids(genes: Genes) -> pd.Series:
    return pd.Series(objects(plain(as_ids(genes.ids))), dtype=object)


def _names(genes: Genes) -> pd.Series:
    """Each gene's symbol, or else its id, unless that is a probe's number."""
    symbols = genes.symbols.reset_index(drop=True).astype(object)
    return symbols.fillna(_ids(genes)) if genes.kind == "gene" else symbols


def _filled(rows: np.ndarray, ours: pd.Series, theirs: pd.Series, once: bool) -> np.ndarray:
    """`rows`, with those that were unknown looked up by these keys."""
    wanted, offered = ours[rows < 0].dropna(), theirs.dropna()
    if once:
        wanted, offered = wanted.drop_duplicates(), offered[~offered.index.isin(rows)]
    offered = offered.drop_duplicates()
    rows = rows.copy()
    rows[wanted.index] = np.append(offered.index, UNKNOWN)[pd.Index(offered).get_indexer(wanted)]
    return rows
