"""The network that EnGNet returns."""

from typing import Any

import pandas as pd

from cybridge.model.result import Result, result


@result
class Network(Result):
    """A co-expression network.

    `edges` runs from the strongest to the weakest, and `genes` has every gene analysed. If `damped`, the three
    measures and the weight were taken after damping the dominant factors, and `plain_spearman` before. `votes` counts
    the final edges that each measure voted for. `chance_share` and `sweep` describe the vote, before pruning.
    """

    edges: pd.DataFrame
    genes: pd.DataFrame
    ensemble: pd.DataFrame | None
    thresholds: dict[str, float]
    chance_share: float
    votes: dict[str, int]
    damped: bool
    sweep: pd.DataFrame

    def summary(self) -> str:
        if self.edges.empty:
            return f"No edges among {len(self.genes):,} genes."
        linked, hubs = (self.genes["degree"] > 0).sum(), self.genes["hub"].sum()
        edges = "1 edge links" if len(self.edges) == 1 else f"{len(self.edges):,} edges link"
        chance = "under 0.1%" if self.chance_share < 0.001 else f"about {self.chance_share:.1%}"
        damped = " Correlations are damped; plain_spearman is not." if self.damped else ""
        return (
            f"{edges} {linked:,} of {len(self.genes):,} genes, with {hubs:,} {'hub' if hubs == 1 else 'hubs'}; "
            f"{chance} of the edges are expected by chance.{damped}"
        )

    def _preview(self) -> pd.DataFrame:
        return self.edges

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
