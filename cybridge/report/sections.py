"""The sections under the interactive view."""

from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral

from cybridge.analyses import Evaluation, Study
from cybridge.report.plots import PLOTS
from cybridge.report.tables import Table

# What a biologist reads before the rest.
FIRST = ("comparison", "preservation", "consensus", "modules", "enrichment", "regulators", "traits", "samples")
FIGURES = {
    "precision": "Precision",
    "chance": "Precision by chance",
    "fold": "Times better than chance",
    "recall": "Recall",
    "chance_recall": "Recall by chance",
    "shared_genes": "Genes in both",
    "judged_edges": "Network edges among them",
    "reference_edges": "Reference edges among them",
    "found_edges": "Edges in both",
    "genes": "Genes with an edge",
    "edges": "Edges",
    "components": "Connected components",
    "clustering_coefficient": "Clustering coefficient",
    "path_length": "Characteristic path length",
    "diameter": "Diameter",
    "paths_sampled": "Those two from a sample of genes",
    "density": "Density",
    "gamma": "Gamma of the degree distribution",
    "gamma_r2": "R² of that fit",
    "modules": "Modules",
    "terms": "Terms with p under 0.01",
    "q": "Q: mean -log10 p of a module's terms",
    "top_strength": "Mean -log10 p of the top 100 terms",
    "prominent_module": "Prominent module",
}


@dataclass(frozen=True)
class Section:
    """`cards` are titled lists of figures. The first `tables_first` of the tables come before the plots."""

    name: str
    title: str
    paragraphs: list[str]
    cards: dict[str, dict[str, str]]
    plots: list[str]
    tables: list[str]
    tables_first: int


def sections(study: Study, tables: dict[str, Table], plots: Collection[str]) -> list[Section]:
    """One for each result that has a heading, and one each for the samples and the genes."""
    outline = {name: (part.heading, part.description()) for name, part in study.parts.items() if part.heading}
    if study.eigengenes and not study.traits:
        outline["traits"] = ("Eigengenes", [])
    if any(PLOTS[plot].section == "samples" for plot in plots):
        outline["samples"] = ("Samples", [])
    if study.command != "enrich":
        outline["genes"] = ("Genes", [])
    place = dict.fromkeys(outline, 0) | {name: at for at, name in enumerate(FIRST, -len(FIRST))} | {"genes": 1}
    return [
        Section(
            name,
            *outline[name],
            cards=_evaluation_cards(study.evaluation) if name == "evaluation" and study.evaluation else {},
            plots=[plot for plot in plots if PLOTS[plot].section == name],
            tables=[key for key, table in tables.items() if table.section == name],
            tables_first={"modules": 2, "comparison": int("changed_modules" in tables)}.get(name, 0),
        )
        for name in sorted(outline, key=place.__getitem__)
    ]


def _evaluation_cards(evaluation: Evaluation) -> dict[str, dict[str, str]]:
    parts = {
        "Against the reference": evaluation.reference,
        "Topology": evaluation.topology,
        "Module quality, in-sample": evaluation.modules,
    }
    return {
        title: {label: _figure(figures[key]) for key, label in FIGURES.items() if key in figures}
        for title, figures in parts.items()
        if figures
    }


def _figure(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{value:,}"
    return "undefined" if value is None else f"{value:.3g}" if isinstance(value, float) else str(value)
