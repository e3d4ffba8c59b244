"""From an organism's name or the user's files to a `GeneOntology`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from cybridge.errors import DownloadError, InputError
from cybridge.files import checksum, file_name
from cybridge.genesets import ORGANISMS, GeneOntology
from cybridge.genesets.cached import cached
from cybridge.genesets.collection import Catalog
from cybridge.genesets.download import by_hand, fetch
from cybridge.genesets.files import UnreadableFile
from cybridge.genesets.organisms import organism_named
from cybridge.genesets.terms import Ontology
from cybridge.go.catalog import read_catalog
from cybridge.go.ontology import dag_hash, ontology_of, read_ontology, warn_if_partial
from cybridge.model import keeps_warnings
from cybridge.options.base import takes
from cybridge.options.go import GoFileOptions, GoOptions
from cybridge.options.keywords import GoFileKeywords
from cybridge.progress import note, task, warn

if TYPE_CHECKING:
    from goatools.obo_parser import GODag

GO_URL = "https://current.geneontology.org"
NCBI_URL = "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO"

File = str | os.PathLike[str] | None


@takes(GoFileOptions)
@keeps_warnings
def load_go(
    organism: str | None = None,
    *,
    ontology: "File | GODag" = None,
    annotations: File = None,
    gene_info: File = None,
    **options: Unpack[GoFileKeywords],
) -> GeneOntology:
    """Read the Gene Ontology and one species' annotations. The parsed files are cached by their content.

    Parameters
    ----------
    organism
        Such as "human". It downloads whichever of the three files are not given.
    ontology
        An OBO file, or goatools' `GODag`.
    annotations
        A GAF, gene2go, GMT or two-column file. Each file may be gzipped.
    gene_info
        NCBI's gene_info file, which lets Entrez and Ensembl ids match.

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
    name = organism_named(chosen.organism) if chosen.organism else None
    relations = tuple(sorted(set(chosen.relations)))
    dag = ontology if isinstance(ontology, dict) else None
    given = {"ontology": ontology if dag is None else "GODag", "annotations": annotations, "gene_info": gene_info}
    files = {role: Path(path).expanduser() for role, path in given.items() if path is not None}
    if not name and (lacking := [f"`{role}`" for role in ("ontology", "annotations") if role not in files]):
        raise InputError(f"GO needs {' and '.join(lacking)} too, or `organism` to download what is not given.")
    hashes = {} if dag is None else {"ontology": dag_hash(dag, relations)}
    hashes |= {role: _hash(role, path) for role, path in files.items() if role not in hashes}
    urls = {role: url for role, url in addresses(name).items() if role not in files} if name else {}
    fetched = _fetch_all(urls, chosen.refresh_go)
    hashes |= {role: _hash(role, path) for role, path in fetched.items()}
    files |= fetched
    if dag is not None:
        warn_if_partial(dag)

    evidence = tuple(sorted({code.upper() for code in chosen.exclude_evidence}))
    taxon = ORGANISMS[name].taxon if name else ""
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
                lambda: read_catalog(files["annotations"], files.get("gene_info"), terms, evidence, taxon),
            )
    except UnreadableFile as error:
        if error.path not in fetched.values():
            raise
        error.path.unlink(missing_ok=True)
        wrong = {role: urls[role] for role, path in fetched.items() if path == error.path}
        raise DownloadError(f"The server sent something other than the GO file. {by_hand(wrong)}") from None

    sources = {role: {"name": urls.get(role, file_name(path)), "sha256": hashes[role]} for role, path in files.items()}
    params = chosen.as_dict() | {"organism": name, "exclude_evidence": evidence}
    lost = catalog.dropped.get("to obsolete or unknown terms", 0)
    if lost > catalog.direct.nnz / 10:
        warn(f"{lost:,} annotations name terms that this ontology lacks. Use files of about the same date.")
    go = GeneOntology(ontology=terms, catalog=catalog, params=params, source=sources)
    note(go.summary())
    return go


def _hash(role: str, path: Path) -> str:
    try:
        return checksum(path)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check `{role}`.") from None


def _fetch_all(urls: dict[str, str], refresh: bool) -> dict[str, Path]:
    """The downloaded files. It is only a warning if gene_info, which not all ids need, is the only one that failed."""
    fetched = {}
    for role, url in urls.items():
        try:
            fetched[role] = fetch(url, refresh)
        except DownloadError as error:
            advice = by_hand({name: address for name, address in urls.items() if name not in fetched})
            if role != "gene_info":
                raise DownloadError(f"{error} {advice}") from None
            warn(f"{error} Without it, Entrez and Ensembl ids may not match. {advice}")
    return fetched


def addresses(name: str) -> dict[str, str]:
    """The address of each file, by the argument of `load_go` that takes it."""
    organism = ORGANISMS[name]
    go = (os.environ.get("CYBRIDGE_GO_URL") or GO_URL).rstrip("/")
    ncbi = (os.environ.get("CYBRIDGE_NCBI_URL") or NCBI_URL).rstrip("/")
    return {
        "ontology": f"{go}/ontology/go-basic.obo",
        "annotations": f"{go}/annotations/gaf/{organism.gaf}.gaf.gz",
        "gene_info": f"{ncbi}/{organism.group}/{organism.species}.gene_info.gz",
    }
