"""Any collection of gene sets: matching genes to it, testing gene lists, and grouping the terms found."""

from cybridge.genesets.annotations import Annotations
from cybridge.genesets.collection import GeneOntology, check_go
from cybridge.genesets.enrichment import Enrichment
from cybridge.genesets.groups import group_terms
from cybridge.genesets.lists import annotate_lists, enrich_lists
from cybridge.genesets.organisms import MODEL_ORGANISMS, ORGANISMS
from cybridge.genesets.scoring import Members, members_of, score_lists, tested_terms
from cybridge.genesets.sources import GeneSetFiles, with_gene_sets

__all__ = [
    "MODEL_ORGANISMS",
    "ORGANISMS",
    "Annotations",
    "Enrichment",
    "GeneOntology",
    "GeneSetFiles",
    "Members",
    "annotate_lists",
    "check_go",
    "enrich_lists",
    "group_terms",
    "members_of",
    "score_lists",
    "tested_terms",
    "with_gene_sets",
]
