"""What the page of a module or submodule shows, as plain data. The report and the figures both draw from it.

Genes are given by their positions in `study.genes`, and samples by theirs in `Profiles.charts.samples`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.analyses.comparison import JOINT
from cybridge.errors import InputError
from cybridge.modules.eigengenes import leading_components
from cybridge.modules.result import HUBS
from cybridge.modules.trait_tests import INTERACTION, UNSIGNED
from cybridge.pairs import standardise
from cybridge.report.profile_charts import Chart, Charts, Columns, Means, Variable, told_apart
from cybridge.report.profile_networks import HubNetwork, TopGenes, hub_networks
from cybridge.views.facts import module_genes

SECOND = "B"  # before the number of a module that was found in the second condition of a comparison
SIGNIFICANT = 0.05
STEP, STEPS = 0.5, 5  # Coarse values are whole numbers of STEP standard deviations, up to STEPS either way.
MOST_BARS = 5


@dataclass(frozen=True)
class Limits:
    """The most that a page shows: rows and columns of the heat map, genes and edges of the network, and points."""

    rows: int
    columns: int
    nodes: int
    edges: int
    points: int


REPORT = Limits(rows=15, columns=60, nodes=15, edges=40, points=300)
FIGURE = Limits(rows=30, columns=300, nodes=20, edges=60, points=3000)


class Association(NamedTuple):
    """A row of the table of modules and traits, with the `column` of the sample sheet that it is about."""

    trait: str
    test: str
    effect: float
    p_adjusted: float
    column: str | None

    def is_shown_by(self, chart: Chart) -> bool:
        over_time = any(one.is_time for one in chart.variables)
        return self.column in chart.by and (over_time or self.test != INTERACTION)


@dataclass(frozen=True, eq=False)
class HeatMap:
    """`values` are `genes` x `columns`, in standard deviations. `bars` hold the traits' values by column."""

    genes: np.ndarray
    values: np.ndarray
    columns: Columns
    bars: tuple[Variable, ...]

    @property
    def coarse(self) -> np.ndarray:
        """All that a report may hold of the values."""
        return np.rint(self.values / STEP).clip(-STEPS, STEPS).astype(np.int8)


@dataclass(frozen=True, eq=False)
class Significance:
    """The `membership` of a module's genes, and their `effect` in the test of `trait`.

    Of very many, `genes` has the hubs and an even choice of the others. The `correlation` of the two is that of all.
    An effect is a correlation if `signed`, and otherwise runs from 0 to 1.
    """

    trait: str
    signed: bool
    genes: np.ndarray
    membership: np.ndarray
    effect: np.ndarray
    correlation: float


@dataclass(frozen=True, eq=False)
class Profile:
    """The page of one module or submodule. Parts that the study has no data for are None.

    Attributes
    ----------
    genes, membership
        All its genes, those that follow the eigengene most closely first.
    eigengene
        For every sample, in standard deviations.
    chart, means
        What the eigengene is drawn against, and its means there. `Profiles.points` has the samples to draw as points.
    association
        The clearest of those that the chart shows.
    """

    id: str
    genes: np.ndarray
    membership: np.ndarray
    eigengene: np.ndarray
    chart: Chart
    means: Means | None
    association: Association | None
    heat_map: HeatMap | None
    network: HubNetwork | None
    significance: Significance | None


class Profiles:
    """The pages of a study's modules. What they share is worked out once, so keep one for all of them."""

    def __init__(self, study: Study, limits: Limits = REPORT) -> None:
        self.study, self.limits, self.charts = study, limits, Charts(study)
        self._layouts: dict[Chart, tuple[Columns, tuple[Variable, ...]]] = {}

    @cached_property
    def ids(self) -> list[str]:
        """The modules and submodules that have a page, and then a comparison's joint ones."""
        modules = self.study.modules
        return [*(modules.ranked_rows if modules and modules.eigengenes else ()), *self._joint]

    @cached_property
    def points(self) -> np.ndarray:
        """The samples to draw one by one: all or, of very many, some that are evenly spread over the usual chart."""
        order = self.charts.usual().order
        return np.sort(order[_evenly(len(order), self.limits.points)])

    def of(self, module: int | str, by: Sequence[str] = ()) -> Profile:
        """The page of a module, against the columns `by`.

        Without them it is drawn against the compared conditions, or else the trait that it is most clearly related to.
        If it is related to none, it takes the study's main trait, since its own best would be a pick from noise.
        """
        return self._profiles([str(module)], by)[0]

    def every(self) -> dict[str, Profile]:
        """All pages by id, several times faster than one by one."""
        return dict(zip(self.ids, self._profiles(self.ids, ()), strict=True))

    def _profiles(self, ids: Sequence[str], by: Sequence[str]) -> list[Profile]:
        made = [self._profile(one, *self._members(one), by) for one in ids]
        if not self.study.expression:
            return [profile for profile, _ in made]
        networks = hub_networks([top for _, top in made if top], self._has_edge, self.limits.edges)
        return [replace(profile, network=network) for (profile, _), network in zip(made, networks, strict=True)]

    def _members(self, module: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Its genes in the order of their membership, that membership, and its eigengene at unit length."""
        modules = self.study.modules
        if module in self._joint:
            return self._ranked(self._places(list(self._joint[module])))
        if not (modules and modules.eigengenes and module in modules.ranked_rows):
            module_genes(self.study, module)
            raise InputError("These modules have no eigengenes. Find them again with 'cybridge modules'.")
        return *modules.ranked_rows[module], self._eigengenes[module]

    def _ranked(self, genes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = self._standardised(genes)
        component = standardise(leading_components(rows, 1))[0]
        component *= -1 if component @ rows.sum(axis=0) < 0 else 1
        membership = (rows @ component).clip(-1, 1)
        order = np.argsort(-np.abs(membership).round(9), kind="stable")
        return genes[order], membership[order], component

    def _profile(
        self, name: str, genes: np.ndarray, membership: np.ndarray, unit: np.ndarray, by: Sequence[str]
    ) -> tuple[Profile, TopGenes | None]:
        """A page that still lacks its network, and what that is made from."""
        tested = self._associations.get(name, [])
        clearest = next((one.column for one in tested if one.column and one.p_adjusted < SIGNIFICANT), None)
        chart = self.charts.chart(by) if by else self.charts.usual(clearest)
        shown = next((one for one in tested if one.is_shown_by(chart)), None)
        against = shown or (tested[0] if tested and not by else None)
        eigengene, limits = unit * np.sqrt(len(unit) - 1), self.limits
        heat_map = top = None
        if self.study.expression:
            rows = self._standardised(genes[: max(limits.rows, limits.nodes)])
            heat_map, nodes = self._heat_map(genes[: limits.rows], rows[: limits.rows], chart), rows[: limits.nodes]
            top = TopGenes(genes[: limits.nodes], (nodes @ nodes.T).clip(-1, 1), nodes @ unit)
        return Profile(
            id=name,
            genes=genes,
            membership=membership,
            eigengene=eigengene,
            chart=chart,
            means=chart.means(eigengene),
            association=shown,
            heat_map=heat_map,
            network=None,
            significance=self._significance(genes, membership, against) if against else None,
        ), top

    def layout(self, chart: Chart) -> tuple[Columns, tuple[Variable, ...]]:
        """The columns and trait bars of every heat map in `chart`. Other traits get bars if no samples are averaged."""
        if chart not in self._layouts:
            columns = chart.columns(self.limits.columns)
            others = [self.charts.variables[name] for name in self.charts.traits if columns.sizes.max() == 1]
            bars = told_apart(list(dict.fromkeys([*chart.variables, *others]))[:MOST_BARS], chart.colour)
            self._layouts[chart] = columns, tuple(one.in_columns(columns) for one in bars)
        return self._layouts[chart]

    def _heat_map(self, genes: np.ndarray, rows: np.ndarray, chart: Chart) -> HeatMap:
        columns, bars = self.layout(chart)
        return HeatMap(genes, columns.means(rows) * np.sqrt(rows.shape[1] - 1), columns, bars)

    def _has_edge(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        keys = self._pair_keys(one, other)
        return self._edge_keys[np.searchsorted(self._edge_keys, keys)] == keys

    def _significance(self, genes: np.ndarray, membership: np.ndarray, against: Association) -> Significance | None:
        effect = self._effects[against.trait][genes]
        known = np.flatnonzero(np.isfinite(effect))
        if len(known) < 2:
            return None
        both = standardise(np.array([membership[known], effect[known]]))
        shown = np.union1d(known[:HUBS], known[_evenly(len(known), self.limits.points)])
        signed, correlation = against.test not in UNSIGNED, float(both[0] @ both[1])
        return Significance(against.trait, signed, genes[shown], membership[shown], effect[shown], correlation)

    def _places(self, genes: Sequence[str] | pd.Index) -> np.ndarray:
        return self.study.identity.ids.get_indexer(genes)

    def _standardised(self, genes: np.ndarray) -> np.ndarray:
        return standardise(self._values[genes].astype(float))

    def _pair_keys(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        return np.minimum(one, other) * len(self.study.identity.ids) + np.maximum(one, other)

    @cached_property
    def _values(self) -> np.ndarray:
        assert self.study.expression
        return self.study.expression.values.to_numpy()

    @cached_property
    def _edge_keys(self) -> np.ndarray:
        """A number for each edge, sorted, and one beyond all of them."""
        edges = self.study.network.edges if self.study.network else {"source": [], "target": []}
        keys = self._pair_keys(self._places(edges["source"]), self._places(edges["target"]))
        return np.append(np.sort(keys), np.iinfo(np.int64).max)

    @cached_property
    def _eigengenes(self) -> dict[str, np.ndarray]:
        found = self.study.eigengenes
        assert found
        tables = (found.profiles, found.submodule_profiles)
        return {str(one): row for table in tables for one, row in zip(table, table.to_numpy().T, strict=True)}

    @cached_property
    def _joint(self) -> dict[str, Sequence[str]]:
        return compared_modules(self.study)

    @cached_property
    def _effects(self) -> dict[str, np.ndarray]:
        assert self.study.traits
        by_trait = self.study.traits.significance.set_index("gene").groupby("trait")["effect"]
        return {str(trait): own.reindex(self.study.identity.ids).to_numpy(float) for trait, own in by_trait}

    @cached_property
    def _associations(self) -> dict[str, list[Association]]:
        """By id, the least p first."""
        found: dict[str, list[Association]] = {}
        if traits := self.study.traits:
            for key, table in (("module", traits.associations), ("submodule", traits.submodule_associations)):
                table = table.dropna(subset="p").sort_values("p", kind="stable")
                column = {trait: self.charts.column_of(trait) for trait in table["trait"].unique()}
                for one, *row in table[[key, *Association._fields[:-1]]].to_numpy(object):
                    found.setdefault(str(one), []).append(Association._make([*row, column[row[0]]]))
        return found


def compared_modules(study: Study) -> dict[str, Sequence[str]]:
    """By id, the genes of a comparison's joint modules and submodules, and of its second condition's modules."""
    if not study.comparison:
        return {}
    joint, second = study.comparison.module_changes, study.comparison.genes["module_b"]
    return ({} if joint is None else dict(zip(joint["module"], joint["genes"], strict=True))) | {
        f"{SECOND}{int(one)}": genes.index.tolist() for one, genes in second.groupby(second)
    }


def module_names(study: Study) -> dict[str, str]:
    names = study.modules.table["name"].dropna().to_dict() if study.modules else {}
    if comparison := study.comparison:
        second = comparison.preservation[comparison.preservation["found_in"] == comparison.conditions[1]]
        names |= second.set_index(SECOND + second["module"].astype(str))["name"].dropna().to_dict()
        if comparison.module_changes is not None:
            names |= comparison.module_changes.set_index("module")["name"].dropna().to_dict()
    return names


def module_label(study: Study, module: str) -> str:
    noun = "submodule" if "." in module else "module"
    if module.startswith(JOINT):
        return f"Joint {noun} {module}"
    found_in = f" of {study.comparison.conditions[module.startswith(SECOND)]}" if study.comparison else ""
    return f"{noun.capitalize()} {module}{found_in}"


def _evenly(count: int, most: int) -> np.ndarray:
    return np.arange(count) if count <= most else np.arange(most) * count // most
