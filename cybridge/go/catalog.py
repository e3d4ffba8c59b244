"""One row per gene, with its names and direct annotations, from an annotation file and NCBI's gene_info."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from cybridge.errors import InputError
from cybridge.genesets.collection import Catalog
from cybridge.genesets.files import UnreadableFile, blocks, columns, positions, split_cells, texts
from cybridge.genesets.names import FORMER_SYMBOL, ID, SYMBOL, SYNONYM, GeneNames, best, plain
from cybridge.genesets.terms import Ontology
from cybridge.go.associations import Associations, read_associations, species

GENE_INFO = {
    "taxon": 0,
    "id": 1,
    "symbol": 2,
    "locus": 3,
    "synonyms": 4,
    "references": 5,
    "chromosome": 6,
    "band": 7,
    "type": 9,
}
LOCUS = r"^(Y[A-P][LR]\d{3}[WC](-[A-Z])?|AT[1-5CM]G\d{5})$"  # yeast ORF names and Arabidopsis AGI codes
# gene_info writes Ensembl:ENSG00000141510 and HGNC:HGNC:11998 where users write ENSG00000141510 and HGNC:11998.
DATABASE = r"^[^:]*:([A-Za-z])"

Names = tuple[pa.Array, np.ndarray, int]


def read_catalog(
    annotations: Path, gene_info: Path | None, ontology: Ontology, exclude_evidence: tuple[str, ...], taxon: str
) -> Catalog:
    """Genes that only gene_info knows are kept, so that their symbols are not taken for others' synonyms."""
    wanted = taxon or (_first_taxon(gene_info) if gene_info else "")
    found = read_associations(annotations, ontology, exclude_evidence, wanted)
    if taxon and found.taxon not in ("", taxon):
        raise InputError(
            f"{annotations.name} annotates taxon {found.taxon}, but `organism` names taxon {taxon}. Leave one out."
        )
    taxon = found.taxon or taxon
    symbols, locations, recorded = _read_gene_info(gene_info, taxon) if gene_info else (texts([]), texts([]), [])

    # Objects with one symbol are one gene, unless their loci differ.
    synonyms, owners = split_cells(found.synonyms)
    named = ~np.array(pc.ascii_is_decimal(synonyms))
    synonyms, owners = synonyms.filter(named), owners[named]
    identity = plain(pc.coalesce(_loci(found, synonyms, owners), found.symbols))
    first = positions(identity, identity)
    genes = _link(found, identity, synonyms, owners, GeneNames.of(*recorded)) if recorded else np.full(len(first), -1)
    shared = best(first[genes >= 0], genes[genes >= 0], np.zeros((genes >= 0).sum(), int), len(first)).genes
    genes = np.where(genes >= 0, genes, shared[first])
    unlinked, numbers = np.unique(first[genes < 0], return_inverse=True)
    genes[genes < 0] = len(symbols) + numbers
    symbols = pa.concat_arrays([symbols, found.symbols.take(unlinked)])

    cells = genes[found.objects].astype(np.int32), found.terms.astype(np.int32)
    direct = sparse.csr_array((np.ones(len(found.terms), bool), cells), (len(symbols), len(ontology.ids)))
    # An Ensembl id that NCBI gives to several genes goes to the annotated one.
    annotated = np.diff(direct.indptr) > 0
    recorded = [_annotated_first(*names, annotated) if names[2] == ID else names for names in recorded]
    own = [(found.ids, genes, ID if found.format == "GAF" else FORMER_SYMBOL), (identity, genes, FORMER_SYMBOL)]
    other = np.array(pc.not_equal(identity, found.symbols))
    own += [(found.symbols.filter(other), genes[other], FORMER_SYMBOL), (synonyms, genes[owners], SYNONYM)]
    repeated = positions(symbols, symbols) != np.arange(len(symbols))
    numbered = pc.binary_join_element_wise(symbols, pa.array(np.arange(len(symbols))).cast(pa.string()), "#")
    return Catalog(
        symbols=symbols,
        keys=pc.if_else(repeated, numbered, symbols),
        locations=pa.concat_arrays([locations, pa.nulls(len(unlinked), pa.string())]),
        names=GeneNames.of(*recorded, *own),
        direct=direct,
        has_entrez=bool(gene_info) or found.format == "gene2go",
        taxon=taxon or wanted,
        dropped=found.dropped,
    )


def _first_taxon(gene_info: Path) -> str:
    rows = (line.partition("\t")[0] for line in next(blocks(gene_info), "").split("\n", 20))
    return species(next(filter(str.isdecimal, rows), ""))


def _read_gene_info(path: Path, taxon: str) -> tuple[pa.Array, pa.Array, list[Names]]:
    """The symbols of the species' genes, their bands or else chromosomes, and all their names."""
    if not _first_taxon(path):
        raise UnreadableFile(
            path, "is not an NCBI gene_info file. Give `gene_info` one like Homo_sapiens.gene_info.gz."
        )
    no_gene = texts(["biological-region", "unknown"])
    parts = []
    for rows in columns(path, "gene_info", GENE_INFO, "#", f"{taxon}\t" if taxon else ""):
        parts.append(rows.filter(pc.invert(pc.is_in(rows["type"], no_gene))))
    if not sum(map(len, parts)):
        raise InputError(
            f"{path.name} has no genes of the annotated species (taxon {taxon}). Give `gene_info` that species' file."
        )
    table = pa.concat_tables(parts)
    ids, symbols = table["id"].combine_chunks(), table["symbol"].combine_chunks()
    loci, references, synonyms = (
        split_cells(table[name].combine_chunks()) for name in ("locus", "references", "synonyms")
    )
    useful = ~np.array(pc.match_substring_regex(references[0], "^(MIM|AllianceGenome):"))
    rows = np.arange(len(ids))
    chromosome, band = table["chromosome"].combine_chunks(), table["band"].combine_chunks()
    placed = pc.and_not(pc.utf8_is_alnum(chromosome), pc.equal(chromosome, "Un"))
    location = pc.if_else(pc.match_substring_regex(band, r"^(\d+|X)[pq]\d"), band, chromosome)
    return (
        symbols,
        pc.if_else(placed, location, None),
        [
            (ids, rows, ID),
            (pc.replace_substring_regex(references[0].filter(useful), DATABASE, r"\1"), references[1][useful], ID),
            (pc.replace_substring_regex(loci[0], "^(Dmel|CELE)_", ""), loci[1], FORMER_SYMBOL),
            (symbols, rows, SYMBOL),
            (*synonyms, SYNONYM),
        ],
    )


def _loci(found: Associations, synonyms: pa.Array, owners: np.ndarray) -> pa.Array:
    """The first of each object's id, symbol and synonyms that is a locus name, or null."""
    every = np.arange(len(found.ids))
    names, named = pa.concat_arrays([found.ids, found.symbols, synonyms]), np.concatenate([every, every, owners])
    is_locus = np.array(pc.match_substring_regex(names, LOCUS))
    return names.filter(is_locus).take(pc.index_in(every, pa.array(named[is_locus])))


def _link(
    found: Associations, identity: pa.Array, synonyms: pa.Array, owners: np.ndarray, recorded: GeneNames
) -> np.ndarray:
    """Each annotated object's gene in gene_info, or a negative number.

    Ids and symbols settle most. An object whose symbol is now a synonym goes to the gene, of those still free, with
    which it shares the most names.
    """
    every = np.arange(len(identity))
    pairs = recorded.candidates(pa.concat_arrays([found.ids, identity, synonyms]))
    pairs["object"] = np.concatenate([every, every, owners])[pairs["query"]]
    own = pairs[pairs["query"] < 2 * len(every)]
    sure = own[own["rank"] < SYNONYM]
    genes = best(sure["object"].to_numpy(), sure["gene"].to_numpy(), sure["rank"].to_numpy(), len(every)).genes
    is_open = genes[own["object"]] < 0
    free = own.loc[is_open & ~own["gene"].isin(genes), ["object", "gene"]].drop_duplicates()
    votes: pd.DataFrame = pairs.merge(free).groupby(["object", "gene"], as_index=False).size()
    renamed = best(votes["object"].to_numpy(), votes["gene"].to_numpy(), -votes["size"].to_numpy(), len(every)).genes
    return np.where(genes >= 0, genes, renamed)


def _annotated_first(names: pa.Array, genes: np.ndarray, rank: int, annotated: np.ndarray) -> Names:
    kept = annotated[genes] | (positions(names, names.filter(annotated[genes])) < 0)
    return names.filter(kept), genes[kept], rank
