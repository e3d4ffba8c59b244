"""Options for reading GO, and for testing and grouping its terms."""

from typing import Literal

from cybridge.options.base import Options, option, options

RELATIONS = ("is_a", "part_of", "regulates", "positively_regulates", "negatively_regulates")
ONTOLOGIES = ("BP", "CC", "MF")


def _check_among(name: str, given: tuple[str, ...], allowed: tuple[str, ...]) -> None:
    if not given or not set(given) <= set(allowed):
        raise ValueError(f"The option `{name}` cannot be {given!r}. Give one or more of: {', '.join(allowed)}.")


@options
class GoFileOptions(Options):
    topic = "Gene Ontology"

    relations: tuple[str, ...] = option(
        RELATIONS, "GO relations by which a term's genes also count for its parent terms."
    )
    exclude_evidence: tuple[str, ...] = option((), "Evidence codes to leave out, such as IEA.")
    refresh_go: bool = option(
        False, "Download GO and the pathways again, instead of using the copies from an earlier run."
    )
    reactome: bool = option(
        True, "When GO is downloaded for an organism, also download and test its Reactome pathways."
    )

    def check(self) -> None:
        _check_among("relations", self.relations, RELATIONS)
        if "is_a" not in self.relations:
            raise ValueError("The option `relations` must include is_a, without which GO falls apart. Add it.")


@options
class GoOptions(GoFileOptions):
    topic = "Gene Ontology"

    organism: str | None = option(
        None,
        "The species whose GO annotations to download: human, mouse, ecoli, a Latin name or an NCBI taxon number. A "
        "GO file that you give is used instead of its download.",
    )


@options
class TermOptions(Options):
    topic = "GO terms and their groups"

    term_test: Literal["over", "under", "two-sided"] = option(
        "over", "Look for over-represented terms, under-represented ones, or both (ClueGO's default)."
    )
    correction: Literal["bh", "holm"] = option(
        "bh", "Correct for the number of tests by Benjamini-Hochberg or by Holm (Bonferroni step-down)."
    )
    term_cutoff: float = option(0.05, "A term is significant when its adjusted p is at most this.", gt=0, le=1)
    ontologies: tuple[str, ...] = option(ONTOLOGIES, "The parts of GO to test: BP, CC, MF, or none.")
    set_background: Literal["collection", "all"] = option(
        "collection",
        "The background for gene sets other than GO: the genes that are in their collection, or all genes.",
    )
    min_level: int = option(1, "Test only terms at least this many steps below GO's root (ClueGO uses 3).", ge=1, le=60)
    max_level: int | None = option(
        None, "Test only terms at most this many steps below GO's root (ClueGO uses 8). Default: no limit.", ge=1, le=60
    )
    min_term_genes: int = option(
        3, "Report a term only if at least this many of its genes are in the module or list.", ge=1
    )
    min_term_percent: float = option(
        0.0,
        "Report a term only if at least this percentage of its genes is in the module or list (ClueGO uses 4).",
        ge=0,
        le=100,
    )
    broad_term_percent: float = option(
        5.0,
        "Keep vague terms out of the term network: those with more than this percentage of all genes. A module or "
        "list with no narrower term keeps them.",
        gt=0,
        le=100,
    )
    fusion: bool = option(
        True, "Where a parent term and its child have nearly the same genes, draw only the more significant one."
    )
    max_terms: int = option(
        200, "The most terms to draw in the term network. Each module or list gets its strongest few.", ge=1, le=2000
    )
    kappa: float = option(
        0.4, "Link two terms when the overlap of their genes, as Cohen's kappa, is at least this.", gt=0, le=1
    )
    merge_percent: float = option(
        50.0, "Merge two groups of terms when they share this percentage of the larger one.", gt=0, le=100
    )
    leading_term: Literal["p", "genes", "term-percent", "list-percent"] = option(
        "p",
        "Which term names a group or module: that with the smallest p, the most genes, the largest share of its own "
        "genes found, or the largest share of the list.",
    )
    specific_percent: float = option(
        60.0,
        "Call a term specific to one list when that list has this percentage of its genes, allowing for the lists' "
        "sizes.",
        gt=50,
        le=100,
    )

    def check(self) -> None:
        _check_among("ontologies", self.ontologies, (*ONTOLOGIES, "none"))
        if self.max_level is not None and self.max_level < self.min_level:
            raise ValueError(f"max_level ({self.max_level}) is below min_level ({self.min_level}). Swap them.")
