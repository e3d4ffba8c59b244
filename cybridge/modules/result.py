"""What SGC finds."""

from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from cybridge.model import Genes, Layout
from cybridge.model.result import Result, result
from cybridge.wording import plural


@result
class Modules(Result):
    """Gene modules, and the steps that led to them. The Series of genes cover all the genes analysed.

    labels: each gene's module; 1 is the largest, and NA is none.
    clusters: each gene's cluster before self-training (the paper's pSGC), numbered like the module that it became.
    remarkable: the genes in significant GO terms of their cluster, which lead the self-training.
    trained: the genes whose annotations SGC saw.
    embedding: the genes' spectral coordinates, in rows of unit length (zero for genes set aside).
    eigenvalues: of the normalised overlap matrix, descending, without the first, which is always 1.
    candidates: the clusterings compared: k, source, conductance (its least), score (by GO), chosen.
    conductance: by cluster, the weight that leaves it over its total degree.
    axes: a row per sample. Under the default preset, the columns turn standardised genes into their coordinates.
    conditional: under the paper preset, the conditional GO tests of each `stage`, "clusters" and "modules".
    method: what was done, in words for a paper's methods section.
    fitted: figures that the data gave, such as the paper's gamma.
    """

    heading: ClassVar[str] = "Modules"
    layout: ClassVar[Layout] = {
        **Result.layout,
        "identity": Genes,
        **dict.fromkeys(("labels", "clusters", "remarkable", "trained", "conductance"), pd.Series),
        **dict.fromkeys(("embedding", "candidates", "axes", "conditional"), pd.DataFrame),
        "eigenvalues": np.ndarray,
        "method": str,
        "fitted": dict,
    }

    identity: Genes
    labels: pd.Series
    clusters: pd.Series
    remarkable: pd.Series
    trained: pd.Series
    embedding: pd.DataFrame
    eigenvalues: np.ndarray
    candidates: pd.DataFrame
    conductance: pd.Series
    axes: pd.DataFrame
    conditional: pd.DataFrame | None = None
    method: str
    fitted: dict[str, Any]

    def summary(self) -> str:
        sizes = self.labels.value_counts()
        if len(sizes) == 1:
            return f"One module holds {sizes.sum():,} of the {len(self.labels):,} genes."
        return (
            f"{len(sizes)} modules of {sizes.min():,} to {sizes.max():,} genes "
            f"hold {sizes.sum():,} of the {len(self.labels):,} genes."
        )

    def methods(self) -> str:
        first, stop, rest = self.method.partition(". ")
        return f"{first.removesuffix('.')} [@sgc]{stop or '.'}{rest}"

    def key_figures(self) -> dict[str, str]:
        return {plural(self.labels.nunique(), "module"): f"{self.labels.nunique():,}"}

    def facts(self) -> dict[str, Any]:
        return {"modules": self.fitted}

    def gene_columns(self) -> pd.DataFrame:
        return pd.DataFrame({"module": self.labels, "cluster": self.clusters, "remarkable": self.remarkable})

    def _preview(self) -> pd.DataFrame:
        return self.labels.value_counts().sort_index().rename("genes").rename_axis("module").to_frame()


class Found(NamedTuple):
    """What a preset finds, as plain arrays over the genes that it was given. Labels count from 0, and -1 is none."""

    labels: np.ndarray
    clusters: np.ndarray
    remarkable: np.ndarray
    trained: np.ndarray
    embedding: np.ndarray
    eigenvalues: np.ndarray
    candidates: pd.DataFrame
    conductance: np.ndarray
    axes: np.ndarray
    conditional: pd.DataFrame | None
    method: str
    params: dict[str, Any]
    fitted: dict[str, Any]
