"""Which genes a matrix or a result is about."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model.storage import Layout, Stored

_PROBE_HEADING = re.compile(r"id.?ref$|.*probe|.*spot|feature.?num|transcript.?cluster|array.?address", re.I)
_ATTRIBUTE = "cybridge_genes"


@dataclass(frozen=True, eq=False)
class Genes(Stored):
    """Ids as the user typed them, their kind, and their symbols.

    Attributes
    ----------
    symbols
        Indexed by the ids, and NA where a gene has no symbol.
    kind
        "gene" for ids that can be looked up, and "probe" for probe or row numbers, which only look like Entrez ids.
    """

    layout: ClassVar[Layout] = {"symbols": pd.Series, "kind": str}

    symbols: pd.Series
    kind: Literal["gene", "probe"] = "gene"

    @classmethod
    def of(cls, ids: Iterable[object], symbols: Any = None, probes: bool = False) -> Self:
        """From ids in any container, and their `symbols` in the same order."""
        index = pd.Index(id_texts(ids), name="gene")
        known = None if symbols is None else pd.Series(symbols, dtype=object).to_numpy(object, na_value=None)
        kind: Literal["gene", "probe"] = "probe" if probes or getattr(ids, "name", None) == "probe" else "gene"
        return cls(pd.Series(known, index, object, "symbol"), kind)

    @classmethod
    def of_frame(cls, frame: pd.DataFrame) -> Self:
        """The genes in the rows of a matrix, with what `attach_to` left on it, unless its ids have been replaced."""
        ids, attached = id_texts(frame.index), frame.attrs.get(_ATTRIBUTE)
        if attached and sum(gene in attached["symbols"] for gene in ids) >= 0.9 * len(ids):
            return cls.of(ids, [attached["symbols"].get(gene) for gene in ids], attached["kind"] == "probe")
        return cls.of(ids, probes=are_probe_numbers(pd.Index(ids, name=frame.index.name)))

    def attach_to(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Leave the symbols and the kind in the frame's `attrs`, which pandas passes on to what is made from it."""
        if self.kind == "probe" or self.symbols.notna().any():
            symbols = dict(zip(self.ids.tolist(), self.symbols.to_numpy(object, na_value=None), strict=True))
            frame.attrs[_ATTRIBUTE] = Shared(kind=self.kind, symbols=symbols)
        return frame

    @property
    def ids(self) -> pd.Index:
        return self.symbols.index

    @property
    def labels(self) -> pd.Series:
        """What to call each gene: its symbol, or else its id."""
        return self.symbols.astype(object).where(self.symbols.notna(), self.ids.to_numpy(object))

    def __len__(self) -> int:
        return len(self.symbols)

    def take(self, rows: np.ndarray) -> "Genes":
        return Genes(self.symbols.iloc[rows], self.kind)

    def unique(self) -> "Genes":
        return self.take(~self.ids.duplicated())

    def renamed(self, better: "Genes") -> "Genes":
        """The same genes, with the symbols of `better` where it has one."""
        theirs = better.symbols.reindex(self.ids).astype(object)
        return Genes(theirs.where(theirs.notna(), self.symbols.astype(object)), self.kind)


class Shared(dict):
    """pandas copies `attrs` deeply at every step, which for a symbol of every gene would take milliseconds."""

    def __deepcopy__(self, _: object) -> Self:
        return self


def id_text(name: object) -> str:
    """An id as it was typed. pandas turns a column of whole numbers with a gap into floats."""
    return str(name).removesuffix(".0") if isinstance(name, float) else str(name)


def id_texts(genes: Iterable[object]) -> list[str]:
    if isinstance(genes, str | os.PathLike) or not isinstance(genes, Iterable):
        raise InputError(f"Give genes as a list of ids, not as {str(genes)[:60]!r}.")
    names = genes.tolist() if hasattr(genes, "tolist") else genes
    return [gene if type(gene) is str else id_text(gene) for gene in names]


def are_probe_numbers(ids: pd.Index) -> bool:
    """Numbers under a heading such as ID_REF, or packed more closely than any organism's Entrez ids of that size."""
    if re.search("entrez", str(ids.name), re.I) or not all(str(one).isdecimal() and len(str(one)) < 16 for one in ids):
        return False
    if _PROBE_HEADING.match(str(ids.name)):
        return True
    numbers = np.unique([int(one) for one in ids])
    # Yeast, fly, worm and Arabidopsis got their Entrez ids in consecutive blocks, all between these bounds.
    if len(numbers) <= 20 or 1000 < numbers[0] < 2_000_000:
        return False
    return bool(np.mean(np.diff(numbers) == 1) > 0.95 or (len(numbers) >= 10_000 and len(numbers) > numbers[-1] / 2.5))
