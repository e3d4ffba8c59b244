"""From what a user gives as `gene_sets` to collections beside GO."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from cybridge.errors import InputError
from cybridge.files import checksum, file_name, short_name
from cybridge.genesets.annotations import Annotations
from cybridge.genesets.collection import GeneOntology
from cybridge.genesets.organisms import ORGANISMS, Organism
from cybridge.genesets.pathways import DOWNLOADS
from cybridge.genesets.sets import GeneSets, add_sets
from cybridge.model import fingerprint, id_texts
from cybridge.reading.gene_sets import read_gene_sets, sets_of

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Iterable[object]] | GeneSets
GeneSetFiles: TypeAlias = Source | Iterable[Source] | None
G = TypeVar("G", bound=GeneOntology | Annotations)


def listed_sources(gene_sets: GeneSetFiles) -> list[Any]:
    if gene_sets is None:
        return []
    return list(gene_sets) if isinstance(gene_sets, list | tuple) else [gene_sets]


def with_gene_sets(go: G, gene_sets: GeneSetFiles, refresh: bool = False) -> G:
    """`go` with more collections: files, names to download, or dicts of gene lists. Each is added once."""
    name = go.organism if isinstance(go, GeneOntology) else go.params.get("organism")
    held = [sets.sha256 for sets in go.gene_sets] if isinstance(go, GeneOntology) else []
    held += [file["sha256"] for file in go.source.values()]
    loaded = (load_sets(source, ORGANISMS.get(name or ""), refresh) for source in listed_sources(gene_sets))
    added = tuple({sets.sha256: sets for sets in loaded if sets.sha256 not in held}.values())
    if not added:
        return go
    extended: Any = replace(go, gene_sets=go.gene_sets + added) if isinstance(go, GeneOntology) else add_sets(go, added)
    return extended


def load_sets(source: Source, organism: Organism | None, refresh: bool = False) -> GeneSets:
    if isinstance(source, GeneSets):
        return source
    if isinstance(source, Mapping):
        rows = [[str(name), "", *sorted(id_texts(genes))] for name, genes in source.items()]
        return GeneSets.of(sets_of(rows, "`gene_sets`"), "custom", "given in Python", fingerprint(rows))
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Give `gene_sets` files, names or a dict of gene lists, not a {type(source).__name__}.")
    path = Path(source).expanduser()
    if not path.is_file():
        if str(path).lower() == "kegg":
            raise InputError("KEGG's terms do not let cybridge download it. Give `gene_sets` a GMT file of it.")
        if (download := DOWNLOADS.get(str(path).lower())) is None:
            raise InputError(f"{path} is not a file, nor one of {', '.join(DOWNLOADS)}. Check `gene_sets`.")
        if organism is None:
            raise InputError(f"To download {path}, name a species that it has with `organism`.")
        return download(organism, refresh)
    read = read_gene_sets(path, organism.reactome if organism else "")
    name = short_name(file_name(path)).removesuffix(".gmt")
    return GeneSets.of(read, name, file_name(path), checksum(path))
