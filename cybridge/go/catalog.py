"""One row per gene, with its names and direct annotations, from an annotation file and NCBI's gene_info."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from cybridge.errors import InputError
from cybridge.genesets.catalog import PROTEIN, RNA, RNA_SEQUENCE, Catalog
from cybridge.genesets.files import UnreadableFile, blocks, columns, positions, split_cells, texts
from cybridge.genesets.names import FORMER_SYMBOL, ID, SYMBOL, SYNONYM, GeneNames, best, plain
from cybridge.genesets.organisms import species, taxa
from cybridge.genesets.terms import Ontology
from cybridge.go.associations import GAF, Associations, read_associations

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
    "official": 10,
}
LOCUS = r"^(Y[A-P][LR]\d{3}[WC](-[A-Z])?|AT[1-5CM]G\d{5})$"  # yeast ORF names and Arabidopsis AGI codes
# gene_info writes Ensembl:ENSG00000141510 and HGNC:HGNC:11998 where users write ENSG00000141510 and HGNC:11998.
DATABASE = r"^[^:]*:([A-Za-z])"

Names = tuple[pa.Array, np.ndarray, int]


def read_catalog(
    annotations: Path,
    gene_info: Path | None,
    ontology: Ontology,
    exclude_evidence: tuple[str, ...],
    taxon: str,
    accessions: Path | None = None,
) -> Catalog:
    """Genes that only gene_info knows are kept, so that their symbols are not taken for others' synonyms.

    `accessions` is a second GAF file, of UniProt's entries, from which only their ids are taken.
    """
    wanted = taxon or (_first_taxon(gene_info) if gene_info else "")
    found = read_associations(annotations, ontology, exclude_evidence, wanted)
    if taxon and found.taxon not in ("", taxon):
        raise InputError(
            f"{annotations.name} annotates taxon {found.taxon}, but `organism` names taxon {taxon}. Leave one out."
        )
    taxon = found.taxon or taxon
    symbols, locations, kinds, recorded = _read_gene_info(gene_info, taxon)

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

    kinds = np.append(kinds, np.full(len(unlinked), RNA_SEQUENCE, np.int8))
    told = (genes >= len(kinds) - len(unlinked)) | (found.format == "GAF")
    np.minimum.at(kinds, genes[told], found.kinds[told])

    cells = genes[found.objects].astype(np.int32), found.terms.astype(np.int32)
    direct = sparse.csr_array((np.ones(len(found.terms), bool), cells), (len(symbols), len(ontology.ids)))
    # An Ensembl id that NCBI gives to several genes goes to the annotated one.
    annotated = np.diff(direct.indptr) > 0
    recorded = [_annotated_first(*names, annotated) if names[2] == ID else names for names in recorded]
    own = [(found.ids, genes, ID if found.format == "GAF" else FORMER_SYMBOL), (identity, genes, FORMER_SYMBOL)]
    other = np.array(pc.not_equal(identity, found.symbols))
    own += [(found.symbols.filter(other), genes[other], FORMER_SYMBOL), (synonyms, genes[owners], SYNONYM)]
    if accessions:
        own.append(_accessions(accessions, GeneNames.of(*recorded, *own)))
    return Catalog(
        symbols=symbols,
        kinds=kinds,
        locations=pa.concat_arrays([locations, pa.nulls(len(unlinked), pa.string())]),
        names=GeneNames.of(*recorded, *own),
        direct=direct,
        has_entrez=bool(gene_info) or found.format == "gene2go",
        has_gene_info=bool(gene_info),
        taxon=taxon or wanted,
        dropped=found.dropped,
    )


def names_catalog(gene_info: Path | None, taxon: str) -> Catalog:
    """The genes of gene_info, if there is one, without any annotations."""
    taxon = taxon or (_first_taxon(gene_info) if gene_info else "")
    symbols, locations, kinds, recorded = _read_gene_info(gene_info, taxon)
    return Catalog(
        symbols=symbols,
        kinds=kinds,
        locations=locations,
        names=GeneNames.of(*recorded or [(symbols, np.zeros(0, int), ID)]),
        direct=sparse.csr_array((len(symbols), 0), dtype=bool),
        has_entrez=bool(gene_info),
        has_gene_info=bool(gene_info),
        taxon=taxon,
        dropped={},
    )


def _accessions(path: Path, names: GeneNames) -> Names:
    """UniProt's ids, each with the gene that has its symbol."""
    entries = pa.concat_tables(columns(path, "GAF", {name: GAF[name] for name in ("id", "symbol")}, "!"))
    entries = entries.group_by(["id", "symbol"], use_threads=False).aggregate([])
    genes, ranks = names.match(entries["symbol"].combine_chunks())
    known = (genes >= 0) & (ranks < SYNONYM)
    return entries["id"].combine_chunks().filter(known), genes[known], FORMER_SYMBOL


def _first_taxon(gene_info: Path) -> str:
    rows = (line.partition("\t")[0] for line in next(blocks(gene_info), "").split("\n", 20))
    return species(next(filter(str.isdecimal, rows), ""))


def _read_gene_info(path: Path | None, taxon: str) -> tuple[pa.Array, pa.Array, np.ndarray, list[Names]]:
    """The symbols of the species' genes, their bands or else chromosomes, their kinds, and all their names."""
    if path is None:
        return texts([]), texts([]), np.zeros(0, np.int8), []
    if not _first_taxon(path):
        raise UnreadableFile(
            path, "is not an NCBI gene_info file. Give `gene_info` one like Homo_sapiens.gene_info.gz."
        )
    no_gene = texts(["biological-region", "unknown"])
    parts = []
    for number in taxa(taxon):
        for rows in columns(path, "gene_info", GENE_INFO, "#", f"{number}\t" if number else "", GENE_INFO["official"]):
            parts.append(rows.filter(pc.invert(pc.is_in(rows["type"], no_gene))))
        if sum(map(len, parts)):
            break
    if not sum(map(len, parts)):
        raise InputError(
            f"{path.name} has no genes of the annotated species (taxon {taxon}). Give `gene_info` that species' file."
        )
    table = pa.concat_tables(parts)
    ids, ncbi, official = (table[name].combine_chunks() for name in ("id", "symbol", "official"))
    symbols = pc.if_else(pc.is_in(official, texts(["", "-"])), ncbi, official)  # NCBI's ATP6 is HGNC's MT-ATP6.
    renamed = np.array(pc.not_equal(symbols, ncbi))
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
        np.where(pc.ends_with(table["type"], "RNA"), RNA, PROTEIN).astype(np.int8),
        [
            (ids, rows, ID),
            (pc.replace_substring_regex(references[0].filter(useful), DATABASE, r"\1"), references[1][useful], ID),
            (pc.replace_substring_regex(loci[0], "^(Dmel|CELE)_", ""), loci[1], FORMER_SYMBOL),
            (symbols, rows, SYMBOL),
            (ncbi.filter(renamed), rows[renamed], FORMER_SYMBOL),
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
