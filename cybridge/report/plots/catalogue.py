"""Which plots there are, what each one shows, and what it needs of a study."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cybridge.analyses import Study


@dataclass(frozen=True)
class Plot:
    """`needs` says in words what `applies` tests. A report shows a `paper_only` plot only under that preset.

    It is drawn by the function of its name in `file`, or else in the file of its `section` of the report. That `takes`
    some of the options of `PlotOptions`.
    """

    section: str
    title: str
    caption: str
    needs: str
    applies: Callable[[Any], object]
    paper_only: bool = False
    file: str = ""
    takes: tuple[str, ...] = ()


def _has_eigengenes(study: Any) -> object:
    return study.eigengenes and study.eigengenes.profiles.shape[1]


def _has_profiles(study: Any) -> object:
    joint = study.comparison and study.comparison.module_changes is not None and len(study.comparison.module_changes)
    return joint or _has_eigengenes(study)


def _has_samples(study: Any) -> object:
    return study.expression and min(study.expression.values.shape) > 2


def _has_preservation(study: Any) -> object:
    table = study.preservation.table if study.preservation else study.comparison and study.comparison.preservation
    return table is not None and table["z_summary"].notna().any()


def _has_edges(study: Any) -> object:
    return study.network and len(study.network.edges)


def _has_modules(study: Any) -> object:
    return study.modules and study.modules.labels.nunique() > 1


def _has_slim(study: Any) -> object:
    if not (study.modules and study.annotations and "slim" in (terms := study.annotations.terms)):
        return False
    rows = study.annotations.counted_as[study.genes["module"].notna().to_numpy()]
    return study.annotations.membership[rows][:, (terms["slim"] & (terms["levels"] > 1)).to_numpy()].nnz


def _has_compared_edges(study: Any) -> object:
    return study.comparison and _has_edges(study)


def _has_changed(study: Any, how: str) -> object:
    table = study.comparison and study.comparison.module_changes
    return table is not None and (table[how] != "unchanged").any()


PLOTS: dict[str, Plot] = {
    "sample_pca": Plot(
        "samples",
        "Principal components",
        "Samples with similar expression lie close together. Samples that cluster by batch, or lie far from all "
        "others, can make modules of their own.",
        "an expression matrix, as in a study",
        _has_samples,
        takes=("by",),
    ),
    "sample_tree": Plot(
        "samples",
        "Tree of samples",
        "Similar samples join low in the tree, and an outlier joins near the top. The bars show whether the branches "
        "follow a trait or a batch.",
        "an expression matrix, as in a study",
        _has_samples,
        takes=("by",),
    ),
    "threshold_sweep": Plot(
        "network",
        "Threshold sweep",
        "Tighter thresholds keep fewer genes and edges, and fewer of those edges arise by chance. The Kendall and NMI "
        "thresholds move with Spearman's. Edges are counted before pruning.",
        "a network with a sweep of thresholds",
        lambda study: study.network and len(study.network.sweep) and study.network.sweep["edges"].max() > 0,
    ),
    "degree_distribution": Plot(
        "network",
        "Degree distribution",
        "In a scale-free network the points fall on a line: most genes have few links and a few have many.",
        "a network with edges",
        _has_edges,
    ),
    "damping": Plot(
        "network",
        "Damped against plain",
        "Each edge's Spearman correlation with and without damping. Edges were chosen by the damped one.",
        "a damped network with edges",
        lambda study: _has_edges(study) and study.network.damped,
    ),
    "module_tree": Plot(
        "modules",
        "Tree of modules",
        "Modules whose eigengenes rise and fall together join first. Each bar stands for a module's genes, and its "
        "darker parts for the submodules within it.",
        "modules",
        _has_eigengenes,
        file="hierarchy",
        takes=("module",),
    ),
    "stability": Plot(
        "modules",
        "Stability",
        "Each module and submodule by its size and by how well it keeps its genes when the samples are drawn again. "
        "Rely on those near the top; in those below about 0.5, trust the hubs more than the borders.",
        "modules of the default preset",
        lambda study: study.modules and study.modules.table["stability"].notna().any(),
        file="hierarchy",
        takes=("module",),
    ),
    "eigenvalue_gaps": Plot(
        "modules",
        "Eigenvalue gaps",
        "The spectrum of the genes' affinity. A large gap after the nth eigenvalue suggests n + 1 clusters.",
        "modules",
        lambda study: study.modules and len(study.modules.eigenvalues) > 2,
        paper_only=True,
    ),
    "conductance": Plot(
        "modules",
        "Conductance",
        "The share of each cluster's affinity that leaves it. Lower means better separated.",
        "two or more modules",
        _has_modules,
        paper_only=True,
    ),
    "silhouette": Plot(
        "modules",
        "Silhouette",
        "How much nearer genes are to their own module than to the next, in the embedding: the median and quartiles "
        "of a sample of genes. Below 0, a gene is nearer to another module.",
        "two or more modules",
        _has_modules,
        paper_only=True,
    ),
    "embedding": Plot(
        "modules",
        "Embedding",
        "The spectral embedding, flattened so as to spread the modules round a circle. Genes that stray towards the "
        "middle, or towards another module, belong less firmly. The order round the circle means little.",
        "two or more modules",
        lambda study: _has_modules(study) and study.modules.embedding.shape[1] > 1,
        paper_only=True,
    ),
    "affinity": Plot(
        "modules",
        "Affinity",
        "The affinity among a sample of genes of the 25 largest modules. Modules show as blocks on the diagonal.",
        "two or more modules and their expression matrix, as in a study",
        lambda study: _has_modules(study) and study.expression,
        paper_only=True,
    ),
    "clusters_modules": Plot(
        "modules",
        "Clusters against modules",
        "Where the genes of each first cluster ended up. A bare diagonal means that no gene moved.",
        "two or more modules",
        _has_modules,
        paper_only=True,
    ),
    "enrichment": Plot(
        "enrichment",
        "Leading terms",
        "The strongest distinct terms of each module or list, and wherever else they are significant.",
        "a significant term",
        lambda study: study.enrichment and len(study.enrichment.terms),
    ),
    "go_slim": Plot(
        "enrichment",
        "GO slim",
        "What each module is made of, in the broad terms of GO's generic slim. A dot's area is the share of the "
        "module's annotated genes in the term, and its colour compares that with all the genes analysed. It is a "
        "description, not a test. Of very many, the largest modules and the most uneven terms are drawn.",
        "modules, and an ontology with the subset goslim_generic",
        _has_slim,
    ),
    "module_traits": Plot(
        "traits",
        "Modules and traits",
        "The correlation of each module's eigengene with each trait. Grey is for tests without a direction, such as "
        "that of a category with several levels.",
        "modules and a sample sheet with a trait",
        lambda study: study.traits and len(study.traits.associations),
    ),
    "submodule_traits": Plot(
        "traits",
        "Submodules and traits",
        "The same for the submodules with the least p.",
        "submodules and a sample sheet with a trait",
        lambda study: study.traits and len(study.traits.submodule_associations),
    ),
    "eigengenes": Plot(
        "traits",
        "Eigengenes",
        "Each module's typical expression in each sample, standardised. Samples are sorted by condition, or by the "
        "trait that most modules are related to.",
        "modules",
        _has_eigengenes,
        takes=("by",),
    ),
    "module_levels": Plot(
        "comparison",
        "Modules up and down",
        "The change in the mean expression of a module's genes, for the modules and submodules with the least p.",
        "a comparison of conditions in which a module goes up or down",
        lambda study: _has_changed(study, "level"),
    ),
    "module_coexpression": Plot(
        "comparison",
        "Co-expression gained and lost",
        "How closely a module's genes follow each other within each condition, where that differs most clearly.",
        "a comparison of conditions in which a module gains or loses co-expression",
        lambda study: _has_changed(study, "coexpression"),
    ),
    "module_coupling": Plot(
        "comparison",
        "Coupling",
        "The correlation between two modules, or two submodules of one parent, where that differs most clearly.",
        "a comparison of conditions in which two modules couple or uncouple",
        lambda study: study.comparison and len(study.comparison.changed_pairs),
    ),
    "samples": Plot(
        "comparison",
        "Samples",
        "Multidimensional scaling: samples with similar expression lie close together.",
        "a comparison of conditions",
        lambda study: study.comparison,
    ),
    "regulation": Plot(
        "comparison",
        "Regulation",
        "Each gene's change in expression between the conditions, against its significance.",
        "a comparison of conditions",
        lambda study: study.comparison,
    ),
    "edge_changes": Plot(
        "comparison",
        "Edges",
        "Each edge's correlation in the two conditions. An edge belongs to one only if its change is significant.",
        "a comparison of conditions with edges",
        _has_compared_edges,
    ),
    "hub_changes": Plot(
        "comparison",
        "EnGNet hubs",
        "Each gene's number of links in the two conditions' networks. Coloured EnGNet hubs changed significantly.",
        "a comparison of conditions with edges",
        _has_compared_edges,
    ),
    "preservation": Plot(
        "preservation",
        "Module preservation",
        "How well each module holds together in the samples where it was not found. The Z summary grows with a "
        "module's size, so compare modules of like size.",
        "modules that were projected to another cohort, or a comparison of conditions",
        _has_preservation,
    ),
    "condition_groups": Plot(
        "comparison",
        "GO groups side by side",
        "The leading term of each group of GO terms, and its significance in each condition.",
        "a comparison of conditions with a significant GO term",
        lambda study: study.comparison and study.enrichment and len(study.enrichment.groups),
    ),
    "beta_sweep": Plot(
        "evaluation",
        "Sweep of beta",
        "Beta is the weight above which a hub's pruned edges are put back.",
        "an evaluation with a sweep of beta",
        lambda study: study.evaluation and study.evaluation.beta is not None and len(study.evaluation.beta),
    ),
}


def _of_a_module(title: str, needs: str, applies: Callable[[Any], object], *more: str) -> Plot:
    return Plot("", title, "", needs, applies, file="module_page", takes=("module", *more))


def _view(title: str, needs: str, applies: Callable[[Any], object], *more: str) -> Plot:
    return Plot("", title, "", needs, applies, file="views", takes=(*more, "style"))


_IN_A_STUDY = "modules and their expression matrix, as in a study"
MODULE_PLOTS: dict[str, Plot] = {
    "module": _of_a_module(
        "All panels on one page", _IN_A_STUDY, lambda study: _has_profiles(study) and study.expression, "by"
    ),
    "eigengene": _of_a_module("Eigengene", "modules", _has_profiles, "by"),
    "heatmap": _of_a_module("Top genes", _IN_A_STUDY, lambda study: _has_profiles(study) and study.expression, "by"),
    "hub_network": _of_a_module("Hub network", _IN_A_STUDY, lambda study: _has_profiles(study) and study.expression),
    "membership": _of_a_module(
        "Membership and significance",
        "modules and a sample sheet with a trait",
        lambda study: study.traits and len(study.traits.associations),
        "by",
    ),
    "module_terms": _of_a_module(
        "Terms",
        "modules that were tested for terms, which those of a comparison are not",
        lambda study: _has_eigengenes(study) and study.enrichment and not study.comparison,
    ),
    "regulators": _of_a_module("Candidate regulators", "ranked regulators", lambda study: study.regulators),
}
VIEWS: dict[str, Plot] = {
    "network": _view(
        "Network of genes",
        "a network or modules",
        lambda study: study.network or _has_eigengenes(study),
        "module",
        "gene",
    ),
    "modules": _view("Network of modules", "modules", lambda study: len(study.module_table)),
    "terms": _view("Network of terms", "a significant term", PLOTS["enrichment"].applies),
    "terms-with-genes": _view("Network of terms and their genes", "a significant term", PLOTS["enrichment"].applies),
}
FIGURES = MODULE_PLOTS | VIEWS | PLOTS


def available_plots(study: Study) -> list[str]:
    """The names of the plots that this study has the data for."""
    return [name for name, entry in PLOTS.items() if entry.applies(study)]


def reported_plots(study: Study) -> list[str]:
    paper = study.params.get("preset") == "paper"
    return [name for name in available_plots(study) if paper or not PLOTS[name].paper_only]
