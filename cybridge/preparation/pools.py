"""From single cells to pools of equal depth that share no cell, so that they can be analysed as samples."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.errors import InputError
from cybridge.model import Design, Genes
from cybridge.model.cells import SparseMatrix
from cybridge.model.columns import find_subject, is_categorical
from cybridge.options.base import Options
from cybridge.preparation import neighbourhoods
from cybridge.progress import note, warn
from cybridge.reading.limits import check_memory
from cybridge.wording import count, listed

CELLS_PER_POOL = 5
FEWEST_POOLS = 30
MOST_POOLS = 1000
EMPTY_DROPLET = 200  # counts
SHARED_LABEL = 0.75
_LARGEST_FACTOR = 1.5  # by which a shallow pool is scaled up
_LIBRARY = re.compile(r"(sample|library|orig[._ ]?ident)s?[._ ]?(id|name)?(#2)?", re.I)
_EXPERIMENT = re.compile(r"batch|condition|treat|stim|disease|genotype|time|^(group|day)$", re.I)


def design_of_cells(sheet: pd.DataFrame, options: Options) -> Design:
    """The parts of the columns. Cells of one library are not independent, even where no column names their donor."""
    given = options.as_dict()
    design = Design(sheet).with_roles(given | {"independent": True})
    if given.get("independent"):
        return design
    if subject := given.get("subject"):
        return replace(design, subject=subject)
    labels = sheet[[name for name in sheet if is_categorical(sheet[name])]]
    least = sheet[design.condition].nunique() if design.condition else 1
    libraries = (name for name in labels if _LIBRARY.fullmatch(name) and least < labels[name].nunique() < len(sheet))
    taken = {*design.covariates, *filter(None, [design.condition])}
    subject = find_subject(labels, taken, list(labels)) or next((one for one in libraries if one not in taken), None)
    if subject:
        note(f"Took the cells that share a value in {subject!r} as coming from one individual.")
    elif design.condition:
        warn(
            "No column names the cells' donors, so the tests compare these cells and say nothing of other individuals. "
            "If there are several donors, name their column with `subject`."
        )
    return replace(design, subject=subject)


def pool(matrix: SparseMatrix, genes: Genes, design: Design, seed: int) -> tuple[np.ndarray, Design, list[str]]:
    """Genes x pools, their design, and the steps taken."""
    random = np.random.default_rng(seed)
    by_id = genes.ids.argsort()
    depth = sum((part @ np.ones(len(genes)) for part in matrix.parts), np.zeros(matrix.shape[0]))
    cells = design.sheet.index.argsort()
    ordered = np.sort(depth)
    least = max(1, min(EMPTY_DROPLET, ordered[np.searchsorted(np.cumsum(ordered), ordered.sum() / 2)] // 10))
    cells = random.permutation(cells[depth[cells] >= least])
    if len(cells) < FEWEST_POOLS:
        raise InputError(f"Only {count(len(cells), 'cell')} have counts, and it takes {FEWEST_POOLS} to pool them.")
    steps = []
    if len(cells) < len(depth):
        steps.append(f"Dropped {count(len(depth) - len(cells), 'cell')} with fewer than {least:.0f} counts.")

    apart = _kept_apart(design)
    strata = (
        design.sheet.iloc[cells].groupby(apart, dropna=False, sort=False).ngroup() if apart else np.zeros(len(cells))
    )
    groups = [cells[rows] for rows in pd.Series(cells).groupby(np.asarray(strata)).indices.values()]
    pools = _cut(groups, neighbourhoods.coordinates(matrix, depth, cells, by_id), depth)
    if (pooled := sum(map(len, pools))) < len(cells):
        steps.append(f"Dropped {count(len(cells) - pooled, 'cell')} in groups too small to fill a pool.")
        warn(f"{steps[-1]} The groups are those of {listed(apart)}.")

    check_memory(2 * len(genes) * len(pools), "Pooling the cells")
    members, number = np.concatenate(pools), np.repeat(np.arange(len(pools)), [len(one) for one in pools])
    adding = sparse.csr_array((np.ones(pooled), (number, members)), (len(pools), len(depth)))
    counts = np.zeros((len(pools), len(genes)))
    for part in matrix.parts:
        sums = (adding @ part).tocoo()
        counts[sums.row, sums.col] += sums.data
    _equalise(counts, by_id, random)
    never = f", never mixing levels of {listed(apart, 10)}" if apart else ""
    steps.append(
        f"Summed {pooled:,} cells into {len(pools):,} pools of similar cells{never}, and downsampled the pools to "
        f"about {np.median(counts.sum(axis=1)):,.0f} counts each."
    )
    names = pd.Index([f"pool_{at + 1:0{len(str(len(pools)))}}" for at in range(len(pools))], name="sample")
    sheet = {name: _summarise(column.iloc[members], number) for name, column in design.sheet.items()}
    return np.ascontiguousarray(counts.T), replace(design, sheet=pd.DataFrame(sheet, names)), steps


def _kept_apart(design: Design) -> list[str]:
    """The columns of the experiment. Cell types and clusters are not among them: they came from these very counts."""
    sheet = design.sheet
    roles = {design.subject, design.condition, design.time}
    named = {
        name for name in sheet if _LIBRARY.fullmatch(name) or _EXPERIMENT.search(name) or name in design.covariates
    }
    levelled = {name for name in named if is_categorical(sheet[name]) and sheet[name].nunique() <= len(sheet) / 10}
    return [name for name in sheet if name in roles | levelled and sheet[name].nunique(dropna=False) > 1]


def _cut(groups: list[np.ndarray], places: np.ndarray, depth: np.ndarray) -> list[np.ndarray]:
    totals = np.array([depth[group].sum() for group in groups])
    wanted = np.clip(sum(map(len, groups)) // CELLS_PER_POOL, FEWEST_POOLS, max(MOST_POOLS, 4 * len(groups)))
    filled = np.rint(totals / totals.sum() * wanted).astype(int)
    return [
        one
        for group, pools in zip(groups, filled, strict=True)
        if pools
        for one in neighbourhoods.cut(group, places, depth, pools)
    ]


def _equalise(counts: np.ndarray, genes: np.ndarray, random: np.random.Generator) -> None:
    """Bring pools x genes to one depth in place, keeping the counts whole.

    Dividing would not do: it would put the equal counts of every gene in the same order, that of the pools' depths.
    """
    depth = _depths(counts)
    for row, factor in zip(counts, np.minimum(np.quantile(depth, 0.05) / depth, _LARGEST_FACTOR), strict=True):
        whole = np.floor(row[genes] * max(factor, 1) + random.random(len(genes))).astype(np.int64)
        row[genes] = random.binomial(whole, min(factor, 1))


def _depths(counts: np.ndarray) -> np.ndarray:
    """Each pool's counts, with a gene weighted down by as much as it varies more than by chance.

    So a cell type's abundant markers do not make all its other genes look lower.
    """
    totals, depth = counts.sum(axis=0), counts.sum(axis=1)
    for _ in range(3):
        pearson = np.einsum("pg,pg,p->g", counts, counts, depth.sum() / depth) / np.maximum(totals, 1) - totals
        depth = counts @ (1 / np.maximum(pearson / max(len(counts) - 1, 1), 1))
    return np.asarray(depth.round(6))


def _summarise(column: pd.Series, pools: np.ndarray) -> np.ndarray:
    """A measure's mean over each pool's cells, or the label that most of them share."""
    grouped = column.groupby(pools)
    if not is_categorical(column):
        return grouped.mean().where(grouped.min() < grouped.max(), grouped.min()).to_numpy()
    counts = pd.DataFrame({"pool": pools, "label": column.to_numpy()}).value_counts().reset_index()
    shared = counts[counts["count"] >= SHARED_LABEL * np.bincount(pools)[counts["pool"]]]
    return shared.set_index("pool")["label"].reindex(range(pools[-1] + 1)).to_numpy()
