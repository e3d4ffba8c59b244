"""Each module's summary profile, and how closely each gene follows it."""

from typing import ClassVar

import numpy as np
import pandas as pd

from cybridge.model import Layout
from cybridge.model.result import Result, result
from cybridge.pairs import standardise

DENSE_SIDE = 200  # Up to here, a full decomposition of the smaller Gram matrix beats an iterative one.


@result
class Eigengenes(Result):
    """`profiles` is samples x modules, `membership` genes x modules, and `explained` a share for each module."""

    layout: ClassVar[Layout] = {
        **Result.layout,
        "profiles": pd.DataFrame,
        "membership": pd.DataFrame,
        "explained": pd.Series,
    }

    profiles: pd.DataFrame
    membership: pd.DataFrame
    explained: pd.Series

    def summary(self) -> str:
        return f"{self.profiles.shape[1]} eigengenes over {len(self.profiles)} samples."

    def methods(self) -> str:
        return (
            "Each module was summarised by its eigengene, the first principal component of its standardised, undamped "
            "genes [@wgcna]."
        )

    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            "eigengenes.tsv": self.profiles.melt(ignore_index=False, value_name="eigengene").reset_index(),
            "membership.tsv": self.membership.round(6).melt(ignore_index=False, value_name="kme").reset_index(),
        }

    def _preview(self) -> pd.DataFrame:
        return self.profiles


def leading_components(rows: np.ndarray, count: int) -> np.ndarray:
    """The first `count` right singular vectors of `rows`, each times its singular value, as rows."""
    if min(rows.shape) > DENSE_SIDE and rows.any():
        from scipy.sparse.linalg import svds

        _, scale, vectors = svds(rows, count, tol=1e-10, rng=0)
        return (scale[:, None] * vectors)[np.argsort(-scale)]
    wide = len(rows) < rows.shape[1]
    values, vectors = np.linalg.eigh(rows @ rows.T if wide else rows.T @ rows)
    values, vectors = values[::-1][:count], vectors.T[::-1][:count]
    return vectors @ rows if wide else np.sqrt(values.clip(0))[:, None] * vectors


def eigengenes(values: pd.DataFrame, labels: pd.Series) -> Eigengenes:
    """Summarise each module of `labels` in `values` (genes x samples), as WGCNA does.

    An eigengene is the first principal component of the module's standardised genes, of unit length, and signed to
    follow their mean. A gene's membership (kME) is its Pearson correlation with the eigengene.
    Langfelder and Horvath 2008, doi:10.1186/1471-2105-9-559.
    """
    rows = standardise(values.to_numpy(float))
    members = labels.reindex(values.index).to_frame("module").groupby("module").indices
    modules = pd.Index(sorted(members), dtype="int64", name="module")
    profiles = np.zeros((len(modules), rows.shape[1]))
    explained = np.zeros(len(modules))
    for place, module in enumerate(modules):
        own = rows[members[module]]
        component = leading_components(own, 1)[0]
        profiles[place] = -component if component @ own.sum(axis=0) < 0 else component
        explained[place] = component @ component / len(own)
    profiles = standardise(profiles)
    return Eigengenes(
        profiles=pd.DataFrame(profiles.T, values.columns.rename("sample"), modules),
        membership=pd.DataFrame((rows @ profiles.T).clip(-1, 1), values.index.rename("gene"), modules),
        explained=pd.Series(explained, modules, name="explained"),
    )
