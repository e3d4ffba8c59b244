"""Modules that another program found."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.files import file_name
from cybridge.genesets.matching import require_shared, rows_in
from cybridge.model import Expression, Genes, id_texts, keeps_warnings
from cybridge.modules.assembly import placed_in
from cybridge.modules.eigengenes import first_components
from cybridge.modules.result import Modules
from cybridge.pairs import standardise
from cybridge.progress import note, warn
from cybridge.reading.labels import MOST_MODULES, members_by_label, read_modules
from cybridge.wording import count, listed

TheirModules: TypeAlias = str | os.PathLike[str] | pd.Series | Mapping[Any, Iterable[object]] | Modules
FEWEST_GENES = 2
_SUBMODULE = re.compile(r"[1-9]\d*(\.[a-z]+)+")


@keeps_warnings
def imported_modules(expression: Expression, identity: Genes, given: TheirModules, go: object = None) -> Modules:
    """The modules of a file, of a label for each gene, or of lists of genes, among the genes of `identity`.

    Whole numbers stay the modules' ids. Other labels are numbered by size, and kept in the names.
    """
    is_file = isinstance(given, str | os.PathLike)
    origin = file_name(given) if isinstance(given, str | os.PathLike) else "`modules`"
    if not (lists := _lists(given)):
        raise InputError(f"{origin} has no module: every gene's label is 0, grey or empty.")
    found = _rows(lists, identity, go, origin)
    nested = {label: rows for label, rows in found.items() if _SUBMODULE.fullmatch(label) and _parent(label) in found}
    top, overlap = _disjoint({label: rows for label, rows in found.items() if label not in nested}, expression)
    if small := [label for label, rows in top.items() if len(rows) < FEWEST_GENES]:
        warn(f"Left out these modules, which have under {FEWEST_GENES} of the genes analysed: {listed(small)}.")
    top = {label: rows for label, rows in top.items() if label not in small}
    if not top:
        raise InputError(f"No module of {origin} has {FEWEST_GENES} genes. Give a row for each gene, with its module.")
    labels = None
    if all(re.fullmatch(r"[1-9]\d{0,8}", label) for label in top):
        sets = top | _nested_in(top, nested)
    else:
        by_size = sorted(top, key=lambda label: (-len(top[label]), label))
        sets = {str(number): top[label] for number, label in enumerate(by_size, 1)}
        labels = pd.Series(by_size, list(sets), object)
    method = (
        f"The modules were not found by cybridge, but {f'read from {origin}' if is_file else 'given to it'}.{overlap}"
    )
    modules = placed_in(expression, sets, method=method, given_labels=labels)
    note(modules.summary())
    return replace(modules, identity=identity, fitted={"imported": True})


def _lists(given: TheirModules) -> dict[str, list[str]]:
    if isinstance(given, str | os.PathLike):
        return read_modules(given)
    if isinstance(given, pd.Series):
        return members_by_label(given)
    given = given.members() if isinstance(given, Modules) else given
    if not isinstance(given, Mapping) or len(given) > MOST_MODULES:
        raise InputError("Give `modules` a file, a Series of each gene's module, or a dict of each module's genes.")
    return {label: id_texts(genes) for label, genes in zip(id_texts(given), given.values(), strict=True)}


def _rows(lists: dict[str, list[str]], identity: Genes, go: object, origin: str) -> dict[str, np.ndarray]:
    """Each list's rows of the matrix. A symbol stands for all its probes."""
    theirs = Genes.of(dict.fromkeys(gene for genes in lists.values() for gene in genes))
    # Were some probes listed by their ids, the other probes of those genes would come along through their symbols.
    by_id = identity.ids.isin(theirs.ids).sum() > len(theirs) / 2
    places = rows_in(identity, theirs, go, once=by_id)
    require_shared(places, identity, theirs, "the matrix", origin)
    if lacking := len(theirs) - len(np.unique(places[places >= 0])):
        tell = warn if lacking > len(theirs) / 5 else note
        tell(f"{lacking:,} of the {len(theirs):,} genes of {origin} are not among the genes analysed.")
    members = pd.Series(lists, dtype=object).explode().dropna()
    pairs = pd.DataFrame({"label": members.index, "place": theirs.ids.get_indexer(members)}).drop_duplicates()
    rows = pairs.merge(pd.DataFrame({"place": places, "row": np.arange(len(places))})).groupby("label")["row"]
    found = {label: np.sort(own) for label, own in rows}
    return {label: found.get(label, np.zeros(0, int)) for label in lists}


def _disjoint(sets: dict[str, np.ndarray], expression: Expression) -> tuple[dict[str, np.ndarray], str]:
    """The sets with each gene in the one that it follows best, and a sentence on that if it changed them."""
    shared = np.count_nonzero(np.bincount(np.concatenate(list(sets.values()))) > 1)
    if not shared:
        return sets, ""
    rows, filled = standardise(expression.values.to_numpy()), [own for own in sets.values() if len(own)]
    best, home = np.full(len(rows), -1.0), np.full(len(rows), -1)
    for place, (own, profile) in enumerate(zip(filled, first_components(rows, filled)[0], strict=True)):
        fit = np.abs(rows[own] @ profile).round(9)
        home[own[fit > best[own]]] = place
        best[own] = np.maximum(best[own], fit)
    sentence = f" Each gene in several modules ({count(shared, 'gene')}) was kept in the one that it follows best."
    warn(f"{sentence.strip()} To test overlapping sets as they are, give them as `gene_sets`.")
    kept = iter([own[home[own] == place] for place, own in enumerate(filled)])
    return {label: next(kept) if len(own) else own for label, own in sets.items()}, sentence


def _parent(submodule: str) -> str:
    return submodule.rpartition(".")[0]


def _nested_in(top: dict[str, np.ndarray], nested: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The submodules, in their order, each cut down to those genes of its parent that no sibling has."""
    free, kept = dict(top), {}
    for one in sorted(nested, key=lambda one: one.count(".")):
        if len(own := np.intersect1d(nested[one], free.get(_parent(one), [])).astype(int)) >= FEWEST_GENES:
            free[_parent(one)] = np.setdiff1d(free[_parent(one)], own)
            free[one] = kept[one] = own
    return {one: kept[one] for one in nested if one in kept}
