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

    relations: tuple[str, ...] = option(RELATIONS, "Relations along which a term's genes pass to its parents.")
    exclude_evidence: tuple[str, ...] = option((), "Evidence codes to leave out, such as IEA.")
    refresh_go: bool = option(False, "Download the current GO and pathway files even if earlier ones are cached.")
    reactome: bool = option(True, "Where GO's annotations are downloaded, also test Reactome if it has the species.")

    def check(self) -> None:
        _check_among("relations", self.relations, RELATIONS)
        if "is_a" not in self.relations:
            raise ValueError("The option `relations` must include is_a, without which GO falls apart. Add it.")


@options
class GoOptions(GoFileOptions):
    topic = "Gene Ontology"

    organism: str | None = option(
        None,
        "Download GO for a species: human, mouse, ecoli, a Latin name or a taxon. Files you give come first.",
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
    term_cutoff: float = option(0.05, "A term is significant when its corrected p is at most this.", gt=0, le=1)
    ontologies: tuple[str, ...] = option(ONTOLOGIES, "The parts of GO to test: BP, CC, MF, or none.")
    set_background: Literal["collection", "all"] = option(
        "collection", "Test gene sets other than GO against the genes of their own collection, or against all genes."
    )
    min_level: int = option(1, "Test terms at least this many steps below the root (ClueGO: 3).", ge=1, le=60)
    max_level: int | None = option(None, "Test terms at most this many steps below the root (ClueGO: 8).", ge=1, le=60)
    min_term_genes: int = option(3, "Genes that a list must have in an over-represented term.", ge=1)
    min_term_percent: float = option(
        0.0, "Percentage of an over-represented term's genes that a list must have (ClueGO: 4).", ge=0, le=100
    )
    broad_term_percent: float = option(
        5.0,
        "A term with more than this percentage of the background is grouped only if its list has no narrower one.",
        gt=0,
        le=100,
    )
    fusion: bool = option(True, "Of a parent and child term with nearly the same genes, group only the stronger.")
    max_terms: int = option(200, "Terms in the term network at most. Each list gets its strongest few.", ge=1, le=2000)
    kappa: float = option(0.4, "Link two terms when Cohen's kappa of their genes is at least this.", gt=0, le=1)
    merge_percent: float = option(50.0, "Merge groups that share this percentage of the larger one.", gt=0, le=100)
    leading_term: Literal["p", "genes", "term-percent", "list-percent"] = option(
        "p", "The term that names a group or module: smallest p, most genes, or largest part of the term or the list."
    )
    specific_percent: float = option(60.0, "A term is specific to a list that has this share of it.", gt=50, le=100)

    def check(self) -> None:
        _check_among("ontologies", self.ontologies, (*ONTOLOGIES, "none"))
        if self.max_level is not None and self.max_level < self.min_level:
            raise ValueError(f"max_level ({self.max_level}) is below min_level ({self.min_level}). Swap them.")
