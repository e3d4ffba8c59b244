"""The report's headline figures, and the sections under the interactive view."""

from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from cybridge.analyses import Study
from cybridge.report.plots import PLOTS
from cybridge.report.tables import Table

DAMPING = (
    "Damping weakens the few factors that dominate the samples, such as batch or cell mix, so that direct links stand "
    "out. Wherever a damped correlation is shown here, the plain Spearman correlation is beside it."
)
MEASURES = {"spearman": "Spearman", "kendall": "Kendall", "nmi": "NMI"}
SINGULAR = {
    "edges": "edge",
    "edges changed": "edge changed",
    "modules": "module",
    "significant GO terms": "significant GO term",
    "groups of terms": "group of terms",
}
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


def key_figures(study: Study) -> dict[str, str]:
    figures = {"genes": f"{len(study.genes):,}"} if study.command != "enrich" else {}
    if study.expression:
        figures["samples"] = f"{study.expression.values.shape[1]:,}"
    if network := study.network:
        figures["edges"] = f"{len(network.edges):,}"
        if len(network.edges):
            figures["of edges expected by chance"] = share(network.chance_share)
        if study.comparison:
            figures["edges changed"] = f"{(network.edges['condition'] != 'shared').sum():,}"
    if study.modules:
        figures["modules"] = f"{len(study.module_table):,}"
    if study.enrichment:
        figures["significant GO terms"] = f"{study.enrichment.significant['term'].nunique():,}"
        figures["groups of terms"] = f"{len(study.enrichment.groups):,}"
    return {SINGULAR.get(label, label) if value == "1" else label: value for label, value in figures.items()}


def share(value: float) -> str:
    return "under 0.1%" if value < 0.001 else f"{value:.1%}"


def sections(study: Study, tables: dict[str, Table], plots: Collection[str]) -> list[Section]:
    """Those that the study has anything for."""
    outline = {
        "comparison": ("Comparison", _comparison(study) if study.comparison else []),
        "modules": ("Modules", _modules(study) if study.modules else []),
        "terms": ("GO terms", _terms(study) if study.enrichment else []),
        "traits": ("Traits" if study.traits else "Eigengenes", _traits(study) if study.traits else []),
        "network": ("Network", _network(study) if study.network else []),
        "evaluation": ("Evaluation", []),
    }
    if study.command != "enrich":
        outline["genes"] = ("Genes", [])
    found = [
        Section(
            name,
            title,
            paragraphs,
            cards=_evaluation_cards(study) if name == "evaluation" and study.evaluation else {},
            plots=[plot for plot in plots if PLOTS[plot].section == name],
            tables=[key for key, table in tables.items() if table.section == name],
            tables_first=int(name == "modules"),
        )
        for name, (title, paragraphs) in outline.items()
    ]
    return [section for section in found if section.paragraphs or section.cards or section.plots or section.tables]


def _comparison(study: Any) -> list[str]:
    return [
        f"This study compares {study.comparison.summary()}",
        "An edge without a clear difference is marked as shared. That does not prove that it is the same in both.",
    ]


def _modules(study: Any) -> list[str]:
    where = f" They were found in {study.comparison.conditions[0]}." if study.comparison else ""
    return [study.modules.summary() + where]


def _terms(study: Any) -> list[str]:
    lists = "The genes with an edge in each condition's network were tested. " if study.comparison else ""
    return [lists + study.enrichment.summary(), study.enrichment.calibration]


def _traits(study: Any) -> list[str]:
    return [study.traits.summary(), study.traits.method]


def _network(study: Any) -> list[str]:
    network = study.network
    if network.edges.empty:
        return [network.summary()]
    votes = ", ".join(f"{network.votes[key]:,} by {name}" for key, name in MEASURES.items())
    return [f"{network.summary()} Edges voted for: {votes}.", *([DAMPING] if network.damped else [])]


def _evaluation_cards(study: Any) -> dict[str, dict[str, str]]:
    parts = {
        "Against the reference": study.evaluation.reference,
        "Topology": study.evaluation.topology,
        "Module quality, in-sample": study.evaluation.modules,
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
