"""The network that EnGNet returns."""

from typing import Any, ClassVar

import pandas as pd

from cybridge.model import Genes, Layout
from cybridge.model.result import Result, result
from cybridge.wording import plural, share

_NAMES = {"spearman": "Spearman", "kendall": "Kendall", "nmi": "NMI"}
_STATISTICS = {"spearman": "|Spearman's rho|", "kendall": "|Kendall's tau-b|", "nmi": "normalised mutual information"}
_DAMPING = (
    "Damping weakens the few factors that dominate the samples, such as batch or cell mix, so that direct links stand "
    "out. Wherever a damped correlation is shown here, the plain Spearman correlation is beside it."
)
_SCALING = (
    "A pair is judged against its genes' own neighbourhoods: genes with many close partners need a stronger "
    "correlation for an edge, so that a few large cliques do not take all the edges."
)


@result
class Network(Result):
    """A co-expression network.

    `edges` runs from the strongest to the weakest, and `genes` has every gene analysed. If `damped`, the three
    measures and the weight were taken after damping the dominant factors, and `plain_spearman` before. `votes` counts
    the final edges that each measure voted for. `chance_share` and `sweep` describe the vote, before pruning,
    and `chance_respects` names what in the design they allow for.
    """

    heading: ClassVar[str] = "Network"
    layout: ClassVar[Layout] = {
        **Result.layout,
        "identity": Genes,
        **dict.fromkeys(("edges", "genes", "ensemble", "sweep"), pd.DataFrame),
        "thresholds": dict,
        "chance_share": float,
        "votes": dict,
        "damped": bool,
        "chance_respects": tuple,
    }

    identity: Genes
    edges: pd.DataFrame
    genes: pd.DataFrame
    ensemble: pd.DataFrame | None
    thresholds: dict[str, float]
    chance_share: float
    votes: dict[str, int]
    damped: bool
    sweep: pd.DataFrame
    chance_respects: tuple[str, ...] = ()

    @property
    def local_scaling(self) -> float:
        """The power with which thresholds rise for genes that have many close neighbours, or 0 if they do not."""
        return self.params.get("local_scaling", 0.0)

    def summary(self) -> str:
        if self.edges.empty:
            return f"No edges among {len(self.genes):,} genes."
        linked = (self.genes["degree"] > 0).sum()
        edges = "1 edge links" if len(self.edges) == 1 else f"{len(self.edges):,} edges link"
        chance = "under 0.1%" if self.chance_share < 0.001 else f"about {self.chance_share:.1%}"
        damped = " The correlations are damped." if self.damped else ""
        return f"{edges} {linked:,} of {len(self.genes):,} genes; {chance} of the edges are expected by chance.{damped}"

    def description(self) -> list[str]:
        if self.edges.empty:
            return [self.summary()]
        votes = ", ".join(f"{self.votes[key]:,} by {name}" for key, name in _NAMES.items())
        return [
            f"{self.summary()} Edges voted for: {votes}.",
            *[_DAMPING] * self.damped,
            *[_SCALING] * bool(self.local_scaling),
        ]

    def methods(self) -> str:
        method, limits, chance = self.params["method"], self.thresholds, share(self.chance_share)
        tests = {name: f"{statistic} > {limits[name]:.3g}" for name, statistic in _STATISTICS.items()}
        degree = self.params["hub_degree"]
        hubs = "above the mean degree of the forest" if degree is None else f"of degree over {degree} in the forest"
        allowing = f", with allowance for {' and '.join(self.chance_respects)}," if self.chance_respects else ""
        sentences = {
            "For the network, dominant factors were damped by raising the singular values of the standardised matrix "
            f"to the power {self.params['damping']:g}.": self.damped,
            f"Two genes were linked when {tests.get(method)}.": method in tests,
            "Following EnGNet [@engnet], two genes were linked when at least two of these held: "
            f"{', '.join(tests.values())}.": method not in tests,
            "For genes with many close neighbours these thresholds were raised, by local scaling with the power "
            f"{self.local_scaling:g}.": self.local_scaling,
            f"The maximum spanning forest was kept, and pruned edges at EnGNet hubs (genes {hubs}) were put back when "
            f"their weight exceeded {limits['beta']:.3g}.": method == "engnet",
            f"Shuffling each gene's samples{allowing} put the share of chance edges at {chance}.": not self.edges.empty,
        }
        return " ".join(sentence for sentence, applies in sentences.items() if applies)

    def key_figures(self) -> dict[str, str]:
        edges = len(self.edges)
        chance = {"of edges expected by chance": share(self.chance_share)} if edges else {}
        return {plural(edges, "edge"): f"{edges:,}", **chance}

    def facts(self) -> dict[str, Any]:
        return {"network": {"thresholds": self.thresholds, "chance_share": self.chance_share, "votes": self.votes}}

    def tables(self) -> dict[str, pd.DataFrame]:
        return {"edges.tsv": self.edges} | ({} if self.ensemble is None else {"ensemble.tsv.gz": self.ensemble})

    def gene_columns(self) -> pd.DataFrame:
        return self.genes

    def to_igraph(self) -> Any:
        """An undirected `igraph.Graph` of the genes that have an edge, with every column as an attribute."""
        import igraph

        genes = self._linked().rename_axis("name").reset_index()
        return igraph.Graph.DataFrame(self.edges, directed=False, vertices=genes, use_vids=False)

    def to_networkx(self) -> Any:
        """A `networkx.Graph` of the genes that have an edge, with every column as an attribute."""
        import networkx

        graph = networkx.from_pandas_edgelist(self.edges, edge_attr=True)
        graph.add_nodes_from(self._linked().to_dict("index").items())
        return graph

    def _linked(self) -> pd.DataFrame:
        return self.genes[self.genes["degree"] > 0]
