"""The transcription factors that go with each module. That is association, and no proof of regulation."""

from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from cybridge.genesets import Annotations, Enrichment
from cybridge.model import Layout
from cybridge.model.result import Result, result
from cybridge.modules.result import Modules
from cybridge.pairs import standardise
from cybridge.wording import count

FACTOR_TERMS = ("GO:0003700", "GO:0016987")  # DNA-binding transcription factor activity, and sigma factor activity
MOST = 10  # for each module and kind of evidence
WEAKEST = 0.5  # absolute correlation of a factor that follows a module
CAUTION = (
    "This is association, not proof of regulation. A factor may follow a module because both answer the same cause, "
    "and one that is switched on by a ligand or by phosphorylation need not follow its targets at all."
)
_COLUMNS = {
    "id": object,
    "evidence": object,
    "rank": "int64",
    "regulator": object,
    "gene": object,
    "correlation": "float64",
    "member": "bool",
    "collection": object,
    "count": "Int64",
    "size": "Int64",
    "p": "float64",
    "p_adjusted": "float64",
}


@result
class Regulators(Result):
    """Candidate regulators of each module and submodule.

    Attributes
    ----------
    table
        A row for each module or submodule (`id`, as text), kind of `evidence` and `regulator`, with its `rank`.
        Evidence "expression" is the `correlation` of the regulator's `gene` with the eigengene. Evidence "targets" is
        that the module has `count` of its `size` known targets in a `collection`, with that test's `p` and
        `p_adjusted`. `member` says that the regulator is itself in the module.
    candidates, origin
        How many factors were correlated with the modules, and where their list came from.
    given
        Their ids, if the user gave the list.
    """

    heading: ClassVar[str] = "Regulators"
    layout: ClassVar[Layout] = {
        **Result.layout,
        "table": pd.DataFrame,
        "candidates": int,
        "origin": str,
        "given": tuple,
    }

    table: pd.DataFrame
    candidates: int
    origin: str
    given: tuple[str, ...] | None = None

    def best(self, module: int | str, most: int = 3) -> tuple[str, ...]:
        """The names of a module's first regulators, those with enriched targets before the others."""
        return tuple(self._names.get(str(module), ()))[:most]

    @cached_property
    def _names(self) -> dict[str, dict[str, None]]:
        names: dict[str, dict[str, None]] = {}
        for one, name in zip(self.table["id"].tolist(), self.table["regulator"].tolist(), strict=True):
            names.setdefault(one, {})[name] = None
        return names

    def summary(self) -> str:
        top = self.table[self.table["id"].str.isdecimal()]
        modules = top.groupby("evidence")["id"].nunique()
        sentences = [
            f"The genes analysed include {count(self.candidates, 'transcription factor')}, and at least one of them "
            f"follows the eigengene in {count(modules.get('expression', 0), 'module')}."
        ] * bool(self.candidates)
        if "targets" in modules or not sentences:
            sentences.append(
                f"A regulator's known targets are enriched in {count(modules.get('targets', 0), 'module')}."
            )
        return " ".join(sentences)

    def description(self) -> list[str]:
        return [self.summary(), CAUTION]

    def methods(self) -> str:
        following = (
            f"Transcription factors ({self.origin}) were ranked for each module by the absolute Pearson correlation of "
            f"their expression with its eigengene, down to {WEAKEST}. "
        )
        targets = "Regulators were ranked by the p at which a module is enriched for their known targets. "
        return (
            following * bool(self.candidates)
            + targets * bool((self.table["evidence"] == "targets").any())
            + "These rankings show association only."
        )

    def tables(self) -> dict[str, pd.DataFrame]:
        top = self.table["id"].str.isdecimal().astype(bool)
        return {
            "regulators.tsv": self.table[top].astype({"id": int}).rename(columns={"id": "module"}),
            "submodule_regulators.tsv": self.table[~top].rename(columns={"id": "submodule"}),
        }


def rank_regulators(
    modules: Modules,
    values: pd.DataFrame,
    annotations: Annotations | None,
    enrichment: Enrichment | None,
    factors: pd.Index | None = None,
) -> Regulators | None:
    """Rank `factors`, or else GO's, by their expression `values`, and the regulators whose targets are enriched.

    There is no result if there are neither factors nor sets of targets.
    """
    targets = _target_sets(annotations)
    origin, given = "as given", None if factors is None else tuple(factors)
    if factors is None:
        factors, origin = _go_factors(annotations), f"the genes annotated to {' or '.join(FACTOR_TERMS)}"
        if factors.empty:
            factors, origin = pd.Index(targets["regulator_gene"].dropna().unique()), "those with known targets"
    if not (modules.eigengenes and len(modules.table)) or (factors.empty and targets.empty):
        return None
    profiles = pd.concat(
        [modules.eigengenes.profiles.rename(columns=str), modules.eigengenes.submodule_profiles], axis=1
    )
    genes = factors.union(targets["regulator_gene"].dropna().unique())
    products = standardise(values.loc[genes, profiles.index].to_numpy(float)) @ standardise(profiles.to_numpy().T).T
    products = products.clip(-1, 1).round(6)
    at, of = np.nonzero((np.abs(products) >= WEAKEST) & genes.isin(factors)[:, None])
    following = pd.DataFrame({"gene": genes[at], "id": profiles.columns[of], "correlation": products[at, of]})
    following = following.sort_values("correlation", key=lambda r: -r.abs(), kind="stable").groupby("id").head(MOST)
    following = following.assign(evidence="expression", regulator=following["gene"].map(modules.identity.labels))
    parts = [following]
    if enrichment and len(targets):
        enriched = _enriched(enrichment, targets)
        at, of = genes.get_indexer(enriched["gene"]), profiles.columns.get_indexer(enriched["id"])
        parts.insert(0, enriched.assign(correlation=np.pad(products, ((0, 1), (0, 0)), constant_values=np.nan)[at, of]))
    table = pd.concat([part.astype({"id": object, "gene": object}) for part in parts], ignore_index=True)
    table["rank"] = table.groupby(["id", "evidence"]).cumcount() + 1
    table = table[table["rank"] <= MOST]
    order = pd.Index([*map(str, modules.module_table.index), *modules.submodule_table.index])
    table = table.iloc[np.argsort(order.get_indexer(table["id"]), kind="stable")]
    places = modules.labels.index.get_indexer(table["gene"])
    table["member"] = [place in modules.rows[one] for one, place in zip(table["id"].tolist(), places, strict=True)]
    table = table.reindex(columns=list(_COLUMNS)).astype(_COLUMNS).reset_index(drop=True)
    return Regulators(table=table, candidates=len(factors), origin=origin, given=given, source=modules.source)


def _target_sets(annotations: Annotations | None) -> pd.DataFrame:
    terms = annotations.terms if annotations else pd.DataFrame()
    return terms.reindex(columns=["regulator", "regulator_gene"]).dropna(subset="regulator").astype(object)


def _go_factors(annotations: Annotations | None) -> pd.Index:
    if annotations is None:
        return pd.Index([], object)
    return annotations.genes[np.unique(annotations.by_term[annotations.terms.index.isin(FACTOR_TERMS)].indices)]


def _enriched(enrichment: Enrichment, targets: pd.DataFrame) -> pd.DataFrame:
    """Each module's significant sets of targets, the strongest first, and one for each regulator."""
    tables = [enrichment.significant.rename(columns={"module": "id"})]
    if enrichment.submodule_table is not None:
        tables.append(enrichment.submodule_table.rename(columns={"submodule": "id"}))
    rows = pd.concat([table.astype({"id": str}) for table in tables]).join(targets, on="term", how="inner")
    rows = rows[rows["fold"] > 1].sort_values("p", kind="stable").drop_duplicates(["id", "regulator"])
    rows = rows.rename(columns={"regulator_gene": "gene", "ontology": "collection"})
    return rows.assign(evidence="targets").astype({"id": object, "gene": object})
