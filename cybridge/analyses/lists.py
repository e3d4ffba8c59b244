"""GO terms and other gene sets for modules, or for the user's own gene lists."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from cybridge.analyses.gene_sets import together
from cybridge.analyses.pipeline import Go, finished
from cybridge.analyses.stages import Stages
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.files import file_name, short_name
from cybridge.genesets import Annotations, Enrichment, GeneOntology, GeneSetFiles, annotate_lists, enrich_lists
from cybridge.model import id_text, keeps_warnings
from cybridge.modules import Modules, enrich_modules
from cybridge.options.base import takes
from cybridge.options.go import TermOptions
from cybridge.options.keywords import TermKeywords
from cybridge.options.study import ListStudyOptions
from cybridge.reading import read_gene_list


@takes(TermOptions)
@keeps_warnings
def enrich(
    genes: Any,
    go: Go | Study = None,
    *,
    background: Iterable[str] | None = None,
    gene_sets: GeneSetFiles = None,
    **options: Unpack[TermKeywords],
) -> Enrichment:
    """Test modules or gene lists for GO terms and gene sets by the hypergeometric test, and group them as ClueGO does.

    Parameters
    ----------
    genes
        Modules, a list of genes, or a list or dict of such lists.
    go
        What `load_go` returns, or a study, whose genes are then the background.
    background
        The genes that could have been on the lists. All annotated genes if left out. Modules are always tested against
        the genes analysed.
    gene_sets
        Collections to test beside GO or without it: GMT files, tables, dicts of lists, "reactome" or "wikipathways".

    Returns
    -------
    Enrichment
        The `significant` terms of each list, and their `groups`.

    References
    ----------
    Bindea et al. 2009, ClueGO. doi:10.1093/bioinformatics/btp101

    Examples
    --------
    >>> go = cb.load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS)
    >>> found = cb.enrich(["MX1", "OAS1", "OAS2", "IFIT1", "IFIT3", "ISG15", "RSAD2"], go)
    >>> "defense response to virus" in set(found.significant.name)
    True
    """
    source = _source(go, gene_sets)
    if not isinstance(genes, Modules):
        return enrich_lists(_named(genes), source, None if background is None else _ids(background), **options)
    if background is not None:
        raise InputError("Modules are tested against the genes analysed. Leave out the background.")
    return enrich_modules(genes, source.annotate(genes.identity), **options)


@keeps_warnings
def list_study(
    lists: Sequence[str | Path],
    go: Go = None,
    *,
    background: str | Path | None = None,
    gene_sets: GeneSetFiles = None,
    **options: Any,
) -> Study:
    """`enrich` for files of genes, as a study."""
    settings, stages = ListStudyOptions.parse(options), Stages()
    with stages.timed("read", "Reading the lists"):
        named: dict[str, list[str]] = {}
        for path in lists:
            name = short_name(file_name(path))
            named[f"{name} ({len(named) + 1})" if name in named else name] = read_gene_list(path)
        universe = None if background is None else read_gene_list(background)
    with stages.timed("enrichment", "Testing terms"):
        annotations = annotate_lists(named, _source(go, gene_sets), universe)
        enrichment = enrich_lists(named, annotations, **settings.as_dict(TermOptions))
    study = Study(
        title=settings.title or ", ".join(named),
        command="enrich",
        id="",
        source={"name": ", ".join(file_name(path) for path in lists), **enrichment.source},
        annotations=annotations,
        enrichment=enrichment,
        params=settings.as_dict(),
    )
    return finished(study, stages, named, universe)


def _source(go: Go | Study, gene_sets: GeneSetFiles) -> GeneOntology | Annotations:
    if not isinstance(go, Study):
        source = together(go, gene_sets)
    elif go.annotations:
        source = together(go.annotations, gene_sets)
    else:
        source = (sets := together(None, gene_sets)) and sets.annotate(go.identity)
    if source is None:
        raise InputError(
            "Enrichment needs GO or other `gene_sets`. Name the organism (`organism`), or give `ontology` and "
            "`annotations`."
        )
    return source


def _named(genes: Any) -> dict[Any, list[str]]:
    if isinstance(genes, Mapping):
        numbered = all(isinstance(name, Integral) for name in genes)
        return {name if numbered else str(name): _ids(ids) for name, ids in genes.items()}
    items = list(genes) if _is_collection(genes) else []
    if items and all(map(_is_collection, items)):
        return {f"list {number}": _ids(ids) for number, ids in enumerate(items, 1)}
    return {"genes": _ids(items or genes)}


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | pd.DataFrame)


def _ids(genes: Any) -> list[str]:
    if not _is_collection(genes):
        given = repr(genes) if isinstance(genes, str) else f"a {type(genes).__name__}"
        raise InputError(f"Genes come as a list of ids, such as ['TP53', 'MDM2'] or a table's index, not as {given}.")
    ordered = sorted(genes, key=str) if isinstance(genes, set | frozenset) else genes
    return [id_text(gene) for gene in ordered if pd.isna(gene) is not True]
