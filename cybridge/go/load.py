"""From an organism's name or the user's files to a `GeneOntology`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from cybridge.errors import DownloadError, InputError
from cybridge.files import checksum, file_name
from cybridge.genesets import GeneOntology, GeneSetFiles, with_gene_sets
from cybridge.genesets.cached import cached
from cybridge.genesets.catalog import Catalog
from cybridge.genesets.download import by_hand, fetch, fetch_or_keep, kept, server
from cybridge.genesets.files import UnreadableFile, blocks
from cybridge.genesets.organisms import Organism, organism_named
from cybridge.genesets.pathways import reactome
from cybridge.genesets.sources import listed_sources
from cybridge.genesets.terms import Ontology
from cybridge.go.catalog import names_catalog, read_catalog
from cybridge.go.ontology import dag_hash, ontology_of, read_ontology, warn_if_partial
from cybridge.go.tables import TERM, NotGo
from cybridge.model import keeps_warnings
from cybridge.options.base import takes
from cybridge.options.go import GoFileOptions, GoOptions
from cybridge.options.keywords import GoFileKeywords
from cybridge.progress import note, task, warn
from cybridge.reading.gene_sets import read_gene_sets

if TYPE_CHECKING:
    from goatools.obo_parser import GODag

File = str | os.PathLike[str] | None


@takes(GoFileOptions)
@keeps_warnings
def load_go(
    organism: str | None = None,
    *,
    ontology: "File | GODag" = None,
    annotations: File = None,
    gene_info: File = None,
    gene_sets: GeneSetFiles = None,
    **options: Unpack[GoFileKeywords],
) -> GeneOntology:
    """Read the Gene Ontology and one species' annotations. The parsed files are cached by their content.

    Parameters
    ----------
    organism
        A name or a taxon, such as "human". It downloads whichever of the three files are not given, and Reactome.
    ontology
        An OBO file, or goatools' `GODag`.
    annotations
        A GAF, gene2go, GMT or two-column file. Each file may be gzipped.
    gene_info
        NCBI's gene_info file, which lets Entrez and Ensembl ids match.
    gene_sets
        Collections to test beside GO or without it: GMT files, tables, "reactome" or "wikipathways".

    Returns
    -------
    GeneOntology
        To pass to `analyze`, `sgc`, `enrich` and `compare`.

    References
    ----------
    Ashburner et al. 2000, Gene Ontology: tool for the unification of biology. doi:10.1038/75556

    Examples
    --------
    >>> go = cb.load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS)
    >>> go.terms.name["GO:0051607"]
    'defense response to virus'
    """
    chosen = GoOptions.parse({"organism": organism, **options})
    species = organism_named(chosen.organism) if chosen.organism else None
    dag = ontology if isinstance(ontology, dict) else None
    given = {"ontology": ontology if dag is None else "GODag", "annotations": annotations, "gene_info": gene_info}
    files = {role: Path(path).expanduser() for role, path in given.items() if path is not None}
    sources = listed_sources(gene_sets)
    try:
        go = _load(species, files, dag, chosen, bool(sources))
    except NotGo as error:
        if not _has_gene_sets(error.path, species):
            raise
        warn(f"{error.path.name} holds gene sets that are not GO's, so it was taken as `gene_sets`.")
        sources.insert(0, files.pop("annotations"))
        if not (species and species.gaf):
            files.pop("ontology", None)
        go = _load(species, files, dag, chosen, True)
    go = with_gene_sets(go, sources, chosen.refresh_go)
    has_it = any("reactome" in sets.name.lower() for sets in go.gene_sets)
    if species and species.reactome and chosen.reactome and "annotations" not in files and not has_it:
        try:
            go = replace(go, gene_sets=(*go.gene_sets, reactome(species, chosen.refresh_go)))
        except DownloadError as error:
            warn(f"Reactome's pathways are not tested. {error} To skip this download, pass `reactome=False`.")
    note(go.summary())
    return go


def _has_gene_sets(path: Path, species: Organism | None) -> bool:
    try:
        read_gene_sets(path, species.reactome if species else "")
    except InputError:
        return False
    return True


def _load(
    species: Organism | None, files: dict[str, Path], dag: "GODag | None", chosen: GoOptions, has_sets: bool
) -> GeneOntology:
    taxon = species.taxon if species else ""
    relations = tuple(sorted(set(chosen.relations)))
    evidence = tuple(sorted({code.upper() for code in chosen.exclude_evidence}))
    params = chosen.as_dict() | {"organism": species and species.name, "exclude_evidence": evidence}
    urls = {role: url for role, url in addresses(species).items() if role not in files} if species else {}
    if "annotations" in files:
        urls.pop("accessions", None)
    if lacking := [f"`{role}`" for role in ("ontology", "annotations") if role not in files | urls]:
        if has_sets and not files.keys() & {"ontology", "annotations"}:
            return _without_go(files.get("gene_info"), taxon, params)
        needs = f"GO needs {' and '.join(lacking)} too, or `organism` to download what is not given."
        if species:
            needs = f"GO publishes no annotations for taxon {taxon}. Give `annotations` NCBI's gene2go, or your own."
        elif (path := files.get("annotations")) and path.is_file() and not _mentions_go(path):
            raise NotGo(path, f"has no GO ids. {needs}")
        raise InputError(needs)
    hashes = {} if dag is None else {"ontology": dag_hash(dag, relations)}
    hashes |= {role: _hash(role, path) for role, path in files.items() if role not in hashes}
    fetched = _fetch_all(urls, chosen.refresh_go)
    hashes |= {role: _hash(role, path) for role, path in fetched.items()}
    files = files | fetched
    if dag is not None:
        warn_if_partial(dag)

    try:
        with task("Reading GO"):
            terms = cached(
                Ontology,
                [hashes["ontology"], relations],
                lambda: read_ontology(files["ontology"], relations) if dag is None else ontology_of(dag, relations),
            )
            catalog = cached(
                Catalog,
                [sorted(hashes.items()), files["annotations"].suffixes, evidence, taxon],
                lambda: read_catalog(
                    files["annotations"], files.get("gene_info"), terms, evidence, taxon, files.get("accessions")
                ),
            )
    except UnreadableFile as error:
        if error.path not in fetched.values():
            raise
        error.path.unlink(missing_ok=True)
        wrong = {role: urls[role] for role, path in fetched.items() if path == error.path}
        raise DownloadError(f"The server sent something other than the GO file. {by_hand(wrong)}") from None

    sources = {role: {"name": urls.get(role, file_name(path)), "sha256": hashes[role]} for role, path in files.items()}
    lost = catalog.dropped.get("to obsolete or unknown terms", 0)
    if lost > catalog.direct.nnz / 10:
        warn(f"{lost:,} annotations name terms that this ontology lacks. Use files of about the same date.")
    return GeneOntology(ontology=terms, catalog=catalog, params=params, source=sources)


def _mentions_go(path: Path) -> bool:
    try:
        start = next(blocks(path), "")
    except UnreadableFile:
        return False
    return bool(TERM.search(start)) or "GOBP_" in start


def _without_go(gene_info: Path | None, taxon: str, params: dict[str, Any]) -> GeneOntology:
    """Only the names of genes, for other gene sets to be added to."""
    if gene_info is None:
        return GeneOntology(ontology=Ontology.empty(), catalog=names_catalog(None, taxon), params=params)
    source = {"gene_info": {"name": file_name(gene_info), "sha256": _hash("gene_info", gene_info)}}
    catalog = cached(Catalog, [source, taxon], lambda: names_catalog(gene_info, taxon))
    return GeneOntology(ontology=Ontology.empty(), catalog=catalog, params=params, source=source)


def _hash(role: str, path: Path) -> str:
    try:
        return checksum(path)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check `{role}`.") from None


def _fetch_all(urls: dict[str, str], refresh: bool) -> dict[str, Path]:
    """The downloaded files. The run goes on without those that only translate ids.

    Annotations name the terms of their day, so each file of them is kept with an ontology that was fetched with it.
    """
    fetched, annotations = {}, urls.get("annotations", "")
    renewed = bool(annotations) and (refresh or not kept(annotations))
    for role, url in urls.items():
        try:
            if role == "ontology":
                paired = renewed or kept(url, annotations)
                fetched[role] = fetch(url, refresh or renewed, annotations if paired else "")
            else:
                fetched[role] = (fetch if role == "annotations" else fetch_or_keep)(url, refresh)
        except DownloadError as error:
            if role == "accessions":
                note(f"{error} Without it, UniProt accessions may not match.")
                continue
            advice = by_hand({name: address for name, address in urls.items() if name not in (*fetched, "accessions")})
            if role != "gene_info":
                raise DownloadError(f"{error} {advice}") from None
            warn(f"{error} Without it, Entrez and Ensembl ids may not match. {advice}")
    return fetched


def addresses(organism: Organism) -> dict[str, str]:
    """The address of each file that is published for `organism`, by its role."""
    go, urls = server("GO"), {}
    if organism.gaf:
        urls["annotations"] = f"{go}/annotations/gaf/{organism.gaf}.gaf.gz"
    if organism.gene_info:
        urls["gene_info"] = f"{server('NCBI')}/{organism.gene_info}.gene_info.gz"
    if organism.gaf.endswith("-mod"):
        urls["accessions"] = f"{go}/annotations/gaf/{organism.gaf.removesuffix('-mod')}-uniprot.gaf.gz"
    return {"ontology": f"{go}/ontology/go-basic.obo", **urls}
