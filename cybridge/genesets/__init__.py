"""Any collection of gene sets: matching genes to it, testing gene lists, and grouping the terms found."""

from cybridge.genesets.annotations import Annotations
from cybridge.genesets.collection import GeneOntology, check_go
from cybridge.genesets.enrichment import Enrichment
from cybridge.genesets.groups import group_terms
from cybridge.genesets.lists import annotate_lists, enrich_lists
from cybridge.genesets.organisms import ORGANISMS
from cybridge.genesets.scoring import Members, members_of, score_lists, tested_terms

__all__ = [
    "ORGANISMS",
    "Annotations",
    "Enrichment",
    "GeneOntology",
    "Members",
    "annotate_lists",
    "check_go",
    "enrich_lists",
    "group_terms",
    "members_of",
    "score_lists",
    "tested_terms",
]
