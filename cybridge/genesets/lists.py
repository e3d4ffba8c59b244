"""Enrichment of the user's own gene lists."""

import dataclasses
import itertools
from collections.abc import Iterable
from typing import Unpack

import numpy as np
import pyarrow as pa

from cybridge.errors import InputError
from cybridge.genesets.annotations import Annotations
from cybridge.genesets.catalog import PROTEIN
from cybridge.genesets.collection import POOR_MATCH, GeneOntology
from cybridge.genesets.enrichment import Enrichment
from cybridge.genesets.files import positions
from cybridge.genesets.groups import group_terms
from cybridge.genesets.names import ID, UNKNOWN, Match, as_ids, examples
from cybridge.genesets.scoring import Lists, score_lists, within_collections
from cybridge.model import fingerprint, keeps_warnings
from cybridge.options.go import TermOptions
from cybridge.options.keywords import TermKeywords
from cybridge.progress import note, warn
from cybridge.stats import CORRECTIONS

OUTSIDE = 0.1  # a list with more than this share of its genes outside the background earns a warning
USUAL = 0.05  # the share of the listed genes that must be of a kind, such as RNAs, for all of that kind to count


@keeps_warnings
def enrich_lists(
    lists: Lists,
    go: GeneOntology | Annotations,
    background: Iterable[str] | None = None,
    **options: Unpack[TermKeywords],
) -> Enrichment:
    """Test each of the named gene `lists` for terms by the hypergeometric test, and group the significant terms.

    The `background` is the genes that could have been in a list. Without one it is all the genes of `go`.
    """
    chosen = TermOptions.parse(options)
    lists = {name: as_ids(genes).unique().to_pylist() for name, genes in lists.items()}
    annotations = annotate_lists(lists, go, background)
    _report_losses(lists, annotations)
    calibration = (
        f"The adjusted p is the hypergeometric p, corrected by {CORRECTIONS[chosen.correction]} "
        f"over all lists and terms together{within_collections(annotations)}."
    )
    enrichment = group_terms(score_lists(lists, annotations, chosen), lists, annotations, chosen, calibration)
    return dataclasses.replace(enrichment, source={"sha256": fingerprint(lists, None)})


@keeps_warnings
def annotate_lists(
    lists: Lists, go: GeneOntology | Annotations, background: Iterable[str] | None = None
) -> Annotations:
    """The annotations of the background, in which the lists' genes can be found by the ids that the lists use."""
    if not any(map(len, lists.values())):
        raise InputError("There are no genes to test. Give at least one list of gene ids.")
    if isinstance(go, Annotations):
        return go if background is None else _narrowed(go, as_ids(background).to_pylist())
    listed = as_ids(itertools.chain.from_iterable(lists.values())).unique()
    go = go.fitted_to(listed)
    found = go.match(listed)
    go = go.checked(listed, found)
    if background is None:
        ids, others, kept = _every_gene(go, found)
        warn(
            "The background is every annotated gene. If fewer could have been in the lists, such as those expressed "
            "in the tissue, this overstates enrichment: give them as `background`."
        )
    else:
        ids = as_ids(background).unique()
        others = go.match(ids)
        go.check(ids, others)
        kept = np.isin(found.genes, others.genes[others.genes >= 0]) | (positions(listed, ids) >= 0)
    extra = positions(ids, listed.filter(kept)) < 0
    matched = Match(*(np.append(mine[kept], theirs[extra]) for mine, theirs in zip(found, others, strict=True)))
    return go.select(pa.concat_arrays([listed.filter(kept), ids.filter(extra)]), matched)


def _every_gene(go: GeneOntology, found: Match) -> tuple[pa.Array, Match, np.ndarray]:
    """The annotated genes that the lists could have had, their match, and which listed genes are of their kinds.

    GO annotates as many RNA sequences as proteins. Against them, any list of proteins would be enriched for anything.
    """
    catalog, annotated, strangers = go.catalog, go.annotated.copy(), []
    for sets in go.gene_sets:
        genes = catalog.names.match(sets.genes).genes
        annotated[genes[genes >= 0]] = True
        if np.mean(genes >= 0) <= POOR_MATCH:  # Otherwise the unknown ones are viruses' genes, or withdrawn.
            strangers.append(sets.genes.filter(genes < 0))
    known = found.genes >= 0
    kinds = catalog.kinds[found.genes[known]]
    counts = np.bincount(kinds[annotated[found.genes[known]]], minlength=3)
    usual = counts >= max(USUAL * counts.sum(), 1)
    usual[PROTEIN] |= not usual.any()
    kept = np.ones(len(known), bool)
    kept[known] = usual[kinds] | ~annotated[found.genes[known]]
    genes = np.setdiff1d(np.flatnonzero(annotated & usual[catalog.kinds]), found.genes)
    ids = pa.concat_arrays([catalog.keys.take(genes), *strangers]).unique()
    genes = np.append(genes, np.full(len(ids) - len(genes), UNKNOWN))
    return ids, Match(genes, np.full(len(ids), ID)), kept


def _narrowed(annotations: Annotations, background: list[str]) -> Annotations:
    narrowed = annotations.annotate(background)
    if outside := int((annotations.rows(background) < 0).sum()):
        warn(f"{outside:,} background genes are not in the study and are left out. To keep them, use GO from load_go.")
    return narrowed


def _report_losses(lists: Lists, annotations: Annotations) -> None:
    """Say which genes of each list take no part in the test, and refuse lists of which none does."""
    warnings, usable = [], 0
    known = annotations.symbols.notna().to_numpy() | annotations.annotated | (not annotations.release)
    kind = "are in a gene set" if annotations.collections else "have GO annotations"
    listed = np.zeros(len(known), bool)
    for name, genes in lists.items():
        ids, rows = np.array(genes, object), annotations.rows(genes)
        count = int(annotations.annotated[rows[rows >= 0]].sum())
        usable += count
        listed[annotations.counted_as[rows[rows >= 0]]] = True
        if count and annotations.annotated.sum() <= count:
            warnings.append(f"{name} is the whole background, so nothing can be enriched in it. Widen `background`.")
        lost = {"Not in the background": ids[rows < 0], "Not recognised": ids[(rows >= 0) & ~known[rows]]}
        text = f"{name}: {count:,} of {len(ids):,} genes {kind}." + "".join(
            f" {reason}: {len(some):,} ({examples(some.tolist())})." for reason, some in lost.items() if len(some)
        )
        if (rows < 0).sum() > OUTSIDE * len(ids) or (annotations.release and count <= POOR_MATCH * len(ids)):
            warnings.append(text)
        else:
            note(text)
    for name in annotations.collections:
        if not (annotations.background((name,)) & listed).any():
            warnings.append(f"No listed gene is in a set of {name}. If its ids are of another kind, add `gene_info`.")
    if not usable:
        raise InputError(
            f"No listed gene is an annotated gene of the background ({examples(annotations.genes)}). "
            "Use ids or symbols of the same species, and a background that includes the lists."
        )
    for text in warnings:
        warn(text)
