"""A made-up GO that is small enough to check by hand, and ways to make others."""

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.genesets import Annotations
from cybridge.model import Genes

ROOT, CYCLE, MITOSIS, SPINDLE, CONTROL = "GO:0008150", "GO:0000001", "GO:0000002", "GO:0000003", "GO:0000004"
PLACE, NUCLEUS = "GO:0005575", "GO:0000005"

OBO = f"""format-version: 1.2
data-version: releases/2030-01-01

[Term]
id: {ROOT}
name: biological_process
namespace: biological_process

[Term]
id: {CYCLE}
name: cell cycle
namespace: biological_process
is_a: {ROOT} ! biological_process

[Term]
id: {MITOSIS}
name: mitosis
namespace: biological_process
alt_id: GO:0000092
is_a: {CYCLE} {{source="x"}} ! cell cycle
relationship: has_part {SPINDLE} ! spindle assembly
relationship: part_of {NUCLEUS} ! in another namespace

[Term]
id: {SPINDLE}
name: spindle assembly
namespace: biological_process
is_a: {ROOT}
relationship: part_of {MITOSIS} ! mitosis

[Term]
id: {CONTROL}
name: regulation of cell cycle
namespace: biological_process
is_a: {ROOT}
relationship: regulates {CYCLE}

[Term]
id: {PLACE}
name: cellular_component
namespace: cellular_component

[Term]
id: {NUCLEUS}
name: nucleus
namespace: cellular_component
is_a: {PLACE}

[Term]
id: GO:0000090
name: obsolete division
namespace: biological_process
is_obsolete: true
replaced_by: {MITOSIS}

[Term]
id: GO:0000091
name: obsolete growth
namespace: biological_process
is_obsolete: true
consider: {CYCLE}

[Typedef]
id: part_of
name: part of
namespace: biological_process
is_a: overlaps
"""


def gaf_line(
    id, symbol, term, *, qualifier="", evidence="IDA", synonyms="", db="UniProtKB", kind="protein", taxon=9606
):
    cells = [db, id, symbol, qualifier, term, "PMID:1", evidence, "", "P", "name", synonyms, kind, f"taxon:{taxon}"]
    return "\t".join([*cells, "20300101", "Source", "", ""]) + "\n"


GAF = "!gaf-version: 2.2\n" + "".join(
    [
        gaf_line("P1", "AAA", SPINDLE, qualifier="involved_in", synonyms="ALPHA|SHARED|BBB"),
        gaf_line("P1", "AAA", NUCLEUS, qualifier="NOT|located_in", synonyms="ALPHA|SHARED|BBB"),
        gaf_line("P2", "BBB", CONTROL, synonyms="SHARED|12"),
        gaf_line("P2-2", "BBB", NUCLEUS, evidence="IEA"),
        gaf_line("P3", "OLD3", "GO:0000092", synonyms="THIRD"),
        gaf_line("P4", "nan", "GO:0000090"),
        gaf_line("P5", "EEE", "GO:0000091"),
        gaf_line("P5", "EEE", CYCLE, qualifier="NOT"),
        gaf_line("CPX-1", "complex", CYCLE, kind="protein_complex"),
    ]
)


def info_line(number, symbol, synonyms="-", references="-", locus="-", taxon=9606):
    return f"{taxon}\t{number}\t{symbol}\t{locus}\t{synonyms}\t{references}\t1\t-\tname\tprotein-coding\t-\n"


GENE_INFO = "#tax_id\tGeneID\tSymbol\n" + "".join(
    [
        info_line(11, "AAA", references="MIM:12|HGNC:HGNC:5|Ensembl:ENSG00000000011"),
        info_line(12, "BBB", references="Ensembl:ENSG00000000012"),
        info_line(13, "NEW3", "OLD3|THIRD", "Ensembl:ENSG00000000013"),
        info_line(14, "OTHER", "OLD3"),
        info_line(15, "ALPHA", references="Ensembl:ENSG00000000012"),
    ]
)


def terms_of(annotations):
    """Each gene's terms."""
    rows = annotations.membership.toarray()[annotations.counted_as]
    return {gene: set(annotations.terms.index[row]) for gene, row in zip(annotations.genes, rows, strict=True)}


def annotations_of(sets, genes, parents=()):
    """Annotations with a term of the name and genes of each of `sets`, under a term "all" of every gene."""
    genes = pd.Index(genes)
    sets = {"all": genes, **sets}
    names = pd.Index(list(sets), name="term")
    membership = np.array([genes.isin(members) for members in sets.values()]).T
    edges = np.zeros((len(sets), len(sets)), bool)
    levels = pd.Series(2, names)
    for child, parent in parents:
        edges[names.get_loc(child), names.get_loc(parent)] = True
        levels[child] = levels[parent] * 2
    terms = {"name": names, "ontology": "BP", "levels": levels, "size": membership.sum(axis=0)}
    return Annotations(
        identity=Genes.of(genes, genes),
        terms=pd.DataFrame(terms, names),
        membership=sparse.csr_array(membership),
        parents=sparse.csr_array(edges),
        counted_as=np.arange(len(genes)),
        release="made up",
    )


def span(start, stop):
    return [f"g{number}" for number in range(start, stop)]
