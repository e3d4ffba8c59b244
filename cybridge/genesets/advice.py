"""What to tell a user whose gene ids do not match the annotations."""

import re
from collections.abc import Sequence

# A pattern, what such ids are, and their organism.
KINDS = (
    (r"ENSG\d+.*", "human Ensembl ids", "human"),
    (r"ENSMUSG\d+.*", "mouse Ensembl ids", "mouse"),
    (r"ENSRNOG\d+.*", "rat Ensembl ids", "rat"),
    (r"ENSDARG\d+.*", "zebrafish Ensembl ids", "zebrafish"),
    (r"FBgn\d+", "FlyBase ids", "fly"),
    (r"WBGene\d+", "WormBase ids", "worm"),
    (r"Y[A-P][LR]\d{3}[WC].*", "yeast ORF names", "yeast"),
    (r"(?i)AT[1-5CM]G\d{5}", "Arabidopsis locus codes", "arabidopsis"),
    (r"ENS[A-Z]*[TP]\d+.*|[NX][MRP]_\d+.*|(?i:AT[1-5CM]G)\d{5}\.\d+", "transcript or protein ids", None),
    (r".*_(at|st)|ILMN_\d+|A_\d+_P\d+|\d{7,8}", "microarray probe ids", None),
    (r"([OPQ]\d[A-Z0-9]{3}\d|[A-NR-Z]\d([A-Z][A-Z0-9]{2}\d){1,2})([-;].*)?", "UniProt accessions", ""),
    (r"\d+", "Entrez ids", ""),
    (r"[A-Z][A-Z0-9-]{1,9}", "gene symbols in capitals, as in human", ""),
    (r"[A-Z][a-z][a-z0-9-]{0,8}", "gene symbols, as in mouse or rat", ""),
)
OWN_FILE = "give `annotations` a two-column file of your ids and their terms"


def are_row_numbers(ids: Sequence[str]) -> bool:
    """Whether the ids run 1, 2, 3 and so on with hardly a gap, which Entrez ids never do."""
    if len(ids) < 20 or not all(name.isascii() and name.isdecimal() and len(name) < 10 for name in ids):
        return False
    numbers = set(map(int, ids))
    return len(numbers) >= 20 and len(numbers) > 0.95 * (max(numbers) - min(numbers) + 1)


def advise(ids: Sequence[str], organism: str, probes: bool, annotated: Sequence[str], has_gene_info: bool) -> str:
    """What the ids look like, and what would make them match annotations of `organism` that name `annotated`."""
    if probes or are_row_numbers(ids):
        return (
            "Yours are probe or row numbers. Give the platform's table as `probe_map`, or choose another `id_column`."
        )
    if not (found := _kind(ids)):
        some = ", ".join(name[:40] for name in ids[:3])
        return f"Yours ({some}) are of no known kind. Check the species, or {OWN_FILE}."
    kind, theirs, example = found
    other = (_kind(annotated) or ("",))[0]
    translatable = any(source in one for source in ("Ensembl", "Entrez") for one in (kind, other)) and kind != other
    if theirs is None:
        remedy = "Map them to genes with `probe_map`"
    elif theirs and organism and theirs != organism:
        remedy = f"Use `organism={theirs!r}` instead of these files"
    elif "UniProt" in kind:
        remedy = "Choose a column of symbols with `id_column`, or use the species' GAF file with UniProt's ids"
    elif translatable and not has_gene_info:
        remedy = "To translate them, add the species' NCBI gene_info file with `gene_info` (`organism` downloads it)"
    elif theirs and not organism:
        remedy = f"Use `organism={theirs!r}`"
    else:
        remedy = "Check that the files are of your species"
    return f"Yours look like {kind} ({example[:40]}). {remedy}, or {OWN_FILE}."


def _kind(ids: Sequence[str]) -> tuple[str, str | None, str] | None:
    """What most of the ids are, their organism, and one of them."""
    sample = ids[:: len(ids) // 200 + 1]
    for pattern, kind, organism in KINDS:
        if len(alike := [name for name in sample if re.fullmatch(pattern, name)]) > len(sample) / 2:
            return kind, organism, alike[0]
    return None
