"""Each module's summary profile, and how closely each gene follows it."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from cybridge.model import Layout
from cybridge.model.result import Result, result
from cybridge.pairs import standardise

MOST_MEMBERSHIPS, FEWEST_COLUMNS = 10_000_000, 50
DENSE_SIDE = 200  # Up to here, a full decomposition of the smaller Gram matrix beats an iterative one.


@result
class Eigengenes(Result):
    """The profile of each module and submodule.

    Attributes
    ----------
    profiles, submodule_profiles
        Samples x modules, and samples x submodules.
    explained, submodule_explained
        The share of its standardised genes' variance that each profile explains.
    membership
        Genes x modules: every gene's correlation with every module's profile (kME). Where that would be more than ten
        million figures, it has only the largest modules.
    own
        Each gene's membership in its own module, if it has one.
    submodule_membership
        A row for each submodule and each of its own genes: `submodule`, `gene` and `kme`.
    """

    layout: ClassVar[Layout] = {
        **Result.layout,
        **dict.fromkeys(("profiles", "membership", "submodule_profiles", "submodule_membership"), pd.DataFrame),
        **dict.fromkeys(("explained", "submodule_explained", "own"), pd.Series),
    }

    profiles: pd.DataFrame
    membership: pd.DataFrame
    own: pd.Series
    explained: pd.Series
    submodule_profiles: pd.DataFrame
    submodule_membership: pd.DataFrame
    submodule_explained: pd.Series

    def own_membership(self, labels: pd.Series) -> pd.DataFrame:
        """A row for each module or submodule (`id`, as text) and each of its genes, with the gene's `kme`."""
        modules = labels[self.own.index].astype(str).to_numpy()
        top = pd.DataFrame({"id": modules, "gene": self.own.index, "kme": self.own.to_numpy()})
        return pd.concat([top, self.submodule_membership.rename(columns={"submodule": "id"})], ignore_index=True)

    def every_explained(self) -> pd.Series:
        return pd.concat([self.explained.rename(index=str), self.submodule_explained])

    def summary(self) -> str:
        return f"{self.profiles.shape[1]} eigengenes over {len(self.profiles)} samples."

    def methods(self) -> str:
        return (
            "A module's eigengene is the first principal component of its standardised, undamped genes [@wgcna], and "
            "its hubs are the five genes that correlate best with that."
        )

    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            "eigengenes.tsv": _long(self.profiles, "eigengene"),
            "membership.tsv": _long(self.membership.round(6), "kme"),
            "submodule_eigengenes.tsv": _long(self.submodule_profiles, "eigengene"),
            "submodule_membership.tsv": self.submodule_membership.round(6),
        }

    def _preview(self) -> pd.DataFrame:
        return self.profiles


def _long(table: pd.DataFrame, value: str) -> pd.DataFrame:
    """A row for each cell, column after column."""
    rows, columns = table.shape
    return pd.DataFrame(
        {
            table.index.name: pd.Categorical.from_codes(np.tile(np.arange(rows), columns), table.index),
            table.columns.name: table.columns.repeat(rows),
            value: table.to_numpy().ravel("F"),
        },
        copy=False,
    )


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


def eigengenes(
    values: pd.DataFrame,
    labels: pd.Series,
    nested: Mapping[str, np.ndarray] | None = None,
    signs: np.ndarray | None = None,
) -> Eigengenes:
    """Summarise each module of `labels`, and each `nested` set of rows, in `values` (genes x samples), as WGCNA does.

    An eigengene is the first principal component of the module's standardised genes, of unit length, and signed to
    follow their mean, in which a gene counts with its sign turned where `signs` is -1. A gene's membership (kME) is its
    Pearson correlation with the eigengene. Langfelder and Horvath 2008, doi:10.1186/1471-2105-9-559.
    """
    rows, genes, samples = (
        standardise(values.to_numpy(float)),
        values.index.rename("gene"),
        values.columns.rename("sample"),
    )
    members = dict(sorted(labels.reindex(genes).to_frame("module").groupby("module").indices.items()))
    within = nested or {}
    modules, submodules = pd.Index(members, "int64", name="module"), pd.Index(within, str, name="submodule")
    profiles, explained = first_components(rows, members.values(), signs)
    nested_profiles, nested_explained = first_components(rows, within.values(), signs)
    (places, _, kme), (inside, owners, nested_kme) = _own(rows, members, profiles), _own(rows, within, nested_profiles)
    by_size = np.argsort([-len(own) for own in members.values()], kind="stable")
    largest = np.sort(by_size[: max(MOST_MEMBERSHIPS // len(genes), FEWEST_COLUMNS)])
    membership = rows @ profiles[largest].T
    return Eigengenes(
        profiles=pd.DataFrame(profiles.T, samples, modules),
        membership=pd.DataFrame(membership.clip(-1, 1, out=membership), genes, modules[largest], copy=False),
        own=pd.Series(kme, genes[places], name="kme"),
        explained=pd.Series(explained, modules, name="explained"),
        submodule_profiles=pd.DataFrame(nested_profiles.T, samples, submodules),
        submodule_membership=pd.DataFrame({"submodule": submodules[owners], "gene": genes[inside], "kme": nested_kme}),
        submodule_explained=pd.Series(nested_explained, submodules, name="explained"),
    )


def _own(rows: np.ndarray, sets: Mapping[Any, np.ndarray], profiles: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each gene of each set in turn: its row, the set's place, and its correlation with the set's profile."""
    kme = np.concatenate([[], *(rows[own] @ one for own, one in zip(sets.values(), profiles, strict=True))])
    owners = np.repeat(np.arange(len(sets)), [len(own) for own in sets.values()])
    return np.concatenate([np.zeros(0, int), *sets.values()]), owners, kme.clip(-1, 1)


def first_components(
    rows: np.ndarray, sets: Collection[np.ndarray], signs: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Each set's eigengene, and the share of the variance that it explains."""
    profiles, explained = np.zeros((len(sets), rows.shape[1])), np.zeros(len(sets))
    with threadpool_limits(1):  # On such small matrices more threads only wait for each other.
        for place, members in enumerate(sets):
            own = rows[members]
            component = leading_components(own, 1)[0]
            total = own.sum(axis=0) if signs is None else signs[members] @ own
            profiles[place] = -component if component @ total < 0 else component
            explained[place] = component @ component / len(own)
    return standardise(profiles), explained
