"""Which gene is annotated with which term, from a GAF, gene2go, GMT or two-column file."""

import re
import zipfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cybridge.errors import InputError
from cybridge.genesets.catalog import PROTEIN, RNA, RNA_SEQUENCE
from cybridge.genesets.files import UnreadableFile, blocks, columns, positions, texts
from cybridge.genesets.organisms import species, taxa
from cybridge.genesets.terms import Ontology
from cybridge.go.tables import NotGo, read_go_sets, read_pairs

GAF = {"db": 0, "id": 1, "symbol": 2, "qualifier": 3, "term": 4, "evidence": 6, "synonyms": 10, "type": 11, "taxon": 12}
GENE2GO = {"taxon": 0, "id": 1, "term": 2, "evidence": 3, "qualifier": 4}
GAF_LINE = re.compile(r"^!gaf-version|^(?:[^\t\n]*\t){4}GO:\d+\t(?:[^\t\n]*\t){3}[PFC]\t", re.MULTILINE)
GENE2GO_LINE = re.compile(r"#tax_id\tGeneID\tGO_ID|(#.*\n)*\d+\t\d+\tGO:\d+\t[A-Z]{2,3}\t[^\t\n]*\t")
GP_LINE = re.compile(r"^!gp(?:a|ad|i)-version", re.MULTILINE)
MAIN_SPECIES = 0.9  # a file is of one species when that has this share of its rows; the rest are strains or parasites


@dataclass(frozen=True)
class Associations:
    """The annotated objects (`ids`, `symbols`, `synonyms`, `kinds`), and each annotation's object and term."""

    ids: pa.Array
    symbols: pa.Array
    synonyms: pa.Array
    kinds: np.ndarray
    objects: np.ndarray
    terms: np.ndarray
    format: str
    taxon: str
    dropped: dict[str, int]


def read_associations(path: Path, ontology: Ontology, exclude_evidence: tuple[str, ...], taxon: str) -> Associations:
    """Read any of the four formats, known by its content. `taxon` picks one species of several."""
    start = "a workbook" if zipfile.is_zipfile(path) else next(blocks(path), "")[:100_000]
    if not start.strip():
        raise UnreadableFile(path, "is empty. Save or fetch it again.")
    if GP_LINE.search(start):
        raise UnreadableFile(path, "is a GPAD or GPI file. Give `annotations` the GAF file of the same release.")
    if GAF_LINE.search(start):
        form, parts = "GAF", list(map(_gaf_rows, columns(path, "GAF", GAF, "!")))
    elif GENE2GO_LINE.match(start):
        form, parts = "gene2go", _gene2go_rows(path, taxon)
    elif ".gmt" in map(str.lower, path.suffixes):
        form, parts = "GMT", [read_go_sets(path, ontology)]
    else:
        form, parts = "table", [read_pairs(path)]
    if not sum(map(len, parts)):
        which = f" for taxon {taxon}" if taxon and form == "gene2go" else ""
        raise (NotGo if form in ("GMT", "table") else UnreadableFile)(
            path, f"has no GO annotations{which}. Give `annotations` a GAF, gene2go, GMT or two-column file."
        )
    table, taxon = _one_species(path, pa.concat_tables(parts), taxon)
    rows = {name: table[name].combine_chunks() for name in table.column_names}
    terms = ontology.rows(rows["term"])
    kept, dropped = np.ones(len(table), bool), {}
    for reason, unwanted in _unwanted(path, rows, terms, exclude_evidence).items():
        if count := int((kept & unwanted).sum()):
            dropped[reason] = count
        kept &= ~unwanted
    if not kept.any():
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in dropped.items())
        raise InputError(f"No annotation in {path.name} is left ({reasons}). Check `ontology` and `exclude_evidence`.")
    ids = pc.unique(rows["id"])
    first = positions(ids, rows["id"])
    return Associations(
        ids=ids,
        symbols=rows.get("symbol", rows["id"]).take(first),
        synonyms=rows["synonyms"].take(first) if "synonyms" in rows else texts([""] * len(ids)),
        kinds=np.array(rows["kind"].take(first)) if "kind" in rows else np.full(len(ids), PROTEIN),
        objects=positions(rows["id"], ids)[kept],
        terms=terms[kept],
        format=form,
        taxon=taxon,
        dropped=dropped,
    )


def _gaf_rows(rows: pa.Table) -> pa.Table:
    """Leave out complexes, and keep a database's own gene numbers, such as RGD's, apart from NCBI's."""
    rows = rows.filter(
        pc.and_not(pc.not_equal(rows["db"], "ComplexPortal"), pc.match_substring(rows["type"], "complex"))
    )
    is_rna = np.array(pc.match_substring_regex(rows["type"], "(^|[^m])RNA|ribozyme"))
    kinds = np.where(pc.equal(rows["db"], "RNAcentral"), RNA_SEQUENCE, np.where(is_rna, RNA, PROTEIN))
    rows = rows.append_column("kind", pa.array(kinds, pa.int8()))
    foreign = pc.and_not(pc.ascii_is_decimal(rows["id"]), pc.is_in(rows["db"], texts(["NCBIGene", "GeneID"])))
    ids = pc.if_else(foreign, pc.binary_join_element_wise(rows["db"], rows["id"], ":"), rows["id"])
    symbols = pc.if_else(pc.equal(rows["symbol"], ""), ids, rows["symbol"])
    return rows.drop_columns(["db", "type", "id", "symbol"]).append_column("id", ids).append_column("symbol", symbols)


def _gene2go_rows(path: Path, taxon: str) -> list[pa.Table]:
    parts, found = [], set()
    for number in taxa(taxon):
        for rows in columns(path, "gene2go", GENE2GO, "#", f"{number}\t" if number else ""):
            parts.append(rows)
            found.update(pc.unique(rows["taxon"]).to_pylist())
            if len(found) > 1:
                raise _several_species(path)
        if found:
            break
    return parts


def _unwanted(
    path: Path, rows: dict[str, pa.Array], terms: np.ndarray, exclude_evidence: tuple[str, ...]
) -> dict[str, np.ndarray]:
    """The annotations to leave out, by reason."""
    unwanted = {}
    if "qualifier" in rows:
        qualifiers = pc.unique(rows["qualifier"])
        negative = qualifiers.filter(pc.match_substring_regex(qualifiers, r"(?i)(^|[| ])NOT($|[| _])"))
        unwanted["qualified by NOT"] = np.array(pc.is_in(rows["qualifier"], negative))
    if exclude_evidence:
        if "evidence" not in rows:
            raise InputError(f"{path.name} has no evidence codes. Leave out `exclude_evidence`, or give a GAF file.")
        unwanted["of excluded evidence"] = np.array(pc.is_in(rows["evidence"], texts(exclude_evidence)))
    return unwanted | {"to obsolete or unknown terms": terms < 0}


def _one_species(path: Path, table: pa.Table, wanted: str) -> tuple[pa.Table, str]:
    """The rows of the file's one species, or of the `wanted` one among several, and its taxon if the file tells."""
    if "taxon" not in table.column_names:
        return table, ""
    cells: dict[str, list[str]] = defaultdict(list)
    rows: Counter[str] = Counter()
    for found in pc.value_counts(table["taxon"]).to_pylist():
        cells[species(found["values"])].append(found["values"])
        rows[species(found["values"])] += found["counts"]
    main, count = rows.most_common(1)[0]
    if count >= MAIN_SPECIES * len(table) and (wanted == main or wanted not in rows):
        return table, main
    if not wanted or wanted not in rows:
        raise _several_species(path)
    return table.filter(pc.is_in(table["taxon"], texts(cells[wanted]))), wanted


def _several_species(path: Path) -> InputError:
    return InputError(f"{path.name} holds several species. Give the name or taxon of one as `organism`.")
