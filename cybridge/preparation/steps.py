"""From a matrix as given to one that the methods can use. docs/preparation.md has each rule."""

import math
from typing import Any

import numpy as np
import pandas as pd

from cybridge import progress
from cybridge.errors import InputError
from cybridge.model import Expression
from cybridge.model.expression import KINDS
from cybridge.options.base import takes
from cybridge.options.expression import PrepareOptions
from cybridge.preparation import scales
from cybridge.preparation.covariates import outlying, regress_out, row_blocks
from cybridge.preparation.matrix import Draft, is_anndata
from cybridge.reading import read_samples
from cybridge.reading.ids import DATE, numbered
from cybridge.reading.probes import read_probe_map
from cybridge.reading.tables.files import PathLike
from cybridge.wording import count, listed, shown

SWITCHES = ("collapse", "drop_missing", "filter_low", "normalize", "log", "drop_constant", "fill", "flag_outliers")
LEAST_SAMPLES = {"default": 6, "paper": 3}
FEW_SAMPLES = 15
LARGEST_VALUE = 1e100  # Sums of squares must stay finite.


@takes(PrepareOptions)
def prepare(
    data: Any,
    samples: PathLike | pd.DataFrame | None = None,
    probe_map: PathLike | None = None,
    **options: Any,
) -> Expression:
    """Filter, normalise and log a matrix as its kind of values needs, and record each step.

    `data` is a DataFrame (genes x samples), an AnnData or a Reading; it is left unchanged. `samples` is the sample
    sheet that `adjust` refers to (an AnnData's `obs` if left out), and `probe_map` a file of probes and their genes.
    Counts become log2 counts per million under TMM (Robinson and Oshlack 2010, Genome Biology 11:R25).
    """
    chosen = PrepareOptions.parse(options)
    params = chosen.as_dict()
    params |= {name: chosen.preset == "default" for name in SWITCHES if params[name] is None}
    if probe_map is not None and chosen.collapse is None:
        params["collapse"] = True
    draft = Draft.of(data)
    if chosen.adjust and samples is None:
        if not is_anndata(data):
            raise InputError("`adjust` names columns of a sample sheet. Give the sheet with `samples`.")
        samples = data.obs
    with progress.task("Preparing the matrix"):
        _check_values(draft)
        kind = params["data_kind"] = _kind(draft, chosen.data_kind)
        if params["drop_missing"]:
            _drop_empty_samples(draft, kind)
        _require_samples(draft, LEAST_SAMPLES[chosen.preset])
        if probe_map is not None:
            _map_probes(draft, probe_map)
        if params["collapse"]:
            _collapse(draft, kind)
        _number_repeats(draft)
        _filter(draft, kind, params)
        _transform(draft, kind, params)
        _fill(draft, params["fill"])
        if chosen.adjust and samples is not None:
            step, doubts = regress_out(draft.own(), read_samples(samples, list(draft.samples)), chosen.adjust)
            draft.steps.append(step)
            for doubt in doubts:
                draft.warn(doubt)
            if params["drop_constant"]:
                _drop_constant(draft, "that the adjusted columns explain entirely")
        outliers = _flag_outliers(draft) if params["flag_outliers"] else ()
        if chosen.top and chosen.top < len(draft.genes):
            _keep_top(draft, chosen.top)
    if chosen.preset == "default" and len(draft.samples) < FEW_SAMPLES:
        draft.warn(
            f"With only {len(draft.samples)} samples, many genes correlate by chance. {FEW_SAMPLES} or more are best."
        )
    for step in draft.steps:
        progress.note(step)
    return draft.finish(kind, params, outliers)


def as_expression(data: Any, preset: str = "default") -> Expression:
    """An Expression as it is, or a DataFrame or AnnData checked and taken as given: no filter and no log."""
    if isinstance(data, Expression):
        return data
    draft = Draft.of(data)
    _require_samples(draft, min(LEAST_SAMPLES.values()))
    _number_repeats(draft)
    if _check_values(draft):
        _fill(draft, preset == "default")
        draft.warn(f"{draft.steps[-1]} Call prepare first to drop the genes that are mostly missing.")
    kind = scales.recognise(draft.values)
    if kind == "counts" and preset == "default":
        draft.warn("The values look like raw counts, in which sequencing depth links all genes. Call prepare first.")
    return draft.finish(kind, {"preset": preset})


def _check_values(draft: Draft) -> bool:
    """Make a gap of each infinite value, such as the log of 0, and say whether there are gaps."""
    if max(draft.values.max(), -draft.values.min()) < LARGEST_VALUE:
        return False
    if infinite := np.count_nonzero(np.isinf(draft.values)):
        draft.own()[np.isinf(draft.values)] = np.nan
        draft.warn(
            f"Took {count(infinite, 'infinite value')} as missing. Add 1 before a log, so that zeros stay finite."
        )
    largest = max(np.fmax.reduce(draft.values, axis=None), -np.fmin.reduce(draft.values, axis=None))
    if np.isnan(largest):
        raise InputError("Every value of the matrix is missing.")
    if largest >= LARGEST_VALUE:
        raise InputError(
            f"The matrix holds a value of size {largest:.3g}, which is no measurement. Correct or remove it."
        )
    return True


def _kind(draft: Draft, given: str | None) -> str:
    kind = given or scales.recognise(draft.values)
    if kind == "counts" and np.nanmin(draft.values) < 0:
        if given:
            raise InputError(
                "Counts cannot be negative, but some values are. Correct them, or choose another `data_kind`."
            )
        kind = "linear"
    draft.steps.append(f"{'Took' if given else 'Recognised'} the values as {KINDS[kind]}.")
    return kind


def _drop_empty_samples(draft: Draft, kind: str) -> None:
    empty = ~(draft.values > (0 if kind in ("counts", "linear") else -np.inf)).any(axis=0)
    if empty.any():
        draft.steps.append(
            f"Dropped {count(empty.sum(), 'sample')} with nothing measured: {listed(draft.samples[empty])}."
        )
        draft.warn(draft.steps[-1])
        draft.values, draft.samples, draft.borrowed = draft.values[:, ~empty], draft.samples[~empty], False


def _require_samples(draft: Draft, least: int) -> None:
    samples = len(draft.samples)
    if samples < least:
        odds = math.factorial(samples) // 2
        why = f"one pair of unrelated genes in {odds} correlates perfectly" if odds > 1 else "correlation means nothing"
        raise InputError(
            f"Too few samples: among {samples}, {why}, so co-expression cannot be told from chance. It takes at least "
            f"{least}, and {FEW_SAMPLES} or more are advisable. If the samples are in the rows, pass `transpose=True`."
        )
    if len(draft.genes) < 2:
        raise InputError("The matrix has only one gene, and co-expression takes at least two.")


def _map_probes(draft: Draft, path: PathLike) -> None:
    genes = read_probe_map(path, draft.genes)
    known = draft.genes.isin(genes.index)
    draft.steps.append(
        f"Mapped {count(known.sum(), 'probe')} to genes, and dropped {(~known).sum():,} with no gene or with several."
    )
    draft.keep(known)
    draft.genes, draft.symbols = pd.Index(genes[draft.genes].tolist(), name="gene"), None


def _collapse(draft: Draft, kind: str) -> None:
    """Sum the counts of an id, or keep its row of highest mean. Dates stay apart: one can be two genes."""
    if draft.genes.is_unique:
        return
    shared = [row for row in np.flatnonzero(draft.genes.duplicated(keep=False)) if not DATE.fullmatch(draft.genes[row])]
    if not shared:
        return
    rows = pd.DataFrame(draft.values[shared], index=shared)
    ids = draft.genes[shared].to_numpy()
    if kind == "counts":
        kept = rows.index[~pd.Index(ids).duplicated()]
        draft.own()[kept] = rows.groupby(ids, sort=False).sum(min_count=1).to_numpy()
    else:
        kept = pd.Index(rows.mean(axis=1).fillna(-np.inf).groupby(ids, sort=False).idxmax())
    draft.keep(np.setdiff1d(np.arange(len(draft.genes)), rows.index.difference(kept)))
    how = "summing them" if kind == "counts" else "keeping the row of highest mean"
    draft.steps.append(f"Collapsed {len(shared):,} rows into {count(len(kept), 'gene')} by {how}.")


def _number_repeats(draft: Draft) -> None:
    if draft.genes.has_duplicates:
        repeated = draft.genes[draft.genes.duplicated()].unique()
        draft.warn(
            f"Rows that share an id ({listed(repeated)}) were kept apart and numbered, as in {shown(repeated[0])}#2."
        )
        if draft.symbols is None and draft.genes.name == "gene":
            draft.symbols = draft.genes.to_numpy(object)
        draft.genes = pd.Index(numbered(draft.genes), name=draft.genes.name)


def _filter(draft: Draft, kind: str, params: dict[str, Any]) -> None:
    if params["drop_missing"]:
        gaps = np.count_nonzero(np.isnan(draft.values), axis=1)
        draft.drop(
            gaps > len(draft.samples) / 2, "missing in more than half of the samples", "Remove the emptiest samples."
        )
    if params["drop_constant"]:
        _drop_constant(draft, "with the same value in every sample")
    if params["filter_low"] and kind != "ratio":
        enough, rule = scales.expressed(draft.values, kind)
        draft.drop(~enough, f"that {rule}", "Pass `filter_low=False` to keep them.")


def _drop_constant(draft: Draft, why: str) -> None:
    low, high = np.fmin.reduce(draft.values, axis=1), np.fmax.reduce(draft.values, axis=1)
    draft.drop(~(high - low > 1e-12 * np.abs(high)), why, "Only genes that vary can be co-expressed.")


def _transform(draft: Draft, kind: str, params: dict[str, Any]) -> None:
    if kind == "counts" and params["normalize"]:
        _drop_empty_samples(draft, kind)
        _require_samples(draft, LEAST_SAMPLES[params["preset"]])
        draft.steps.append(scales.normalize(draft.own(), params["log"]))
    elif kind in ("counts", "linear") and params["log"]:
        draft.steps.append(scales.take_log(draft.own()))


def _fill(draft: Draft, allowed: bool) -> None:
    gaps = np.count_nonzero(np.isnan(draft.values))
    if not gaps:
        return
    if not allowed:
        row, column = np.unravel_index(np.argmax(np.isnan(draft.values)), draft.values.shape)
        raise InputError(
            f"The matrix has {count(gaps, 'missing value')}, the first for {shown(draft.genes[row])} in "
            f"{shown(draft.samples[column])}, and the methods need every value. Pass `fill=True` to "
            "put each gene's mean there."
        )
    for block in row_blocks(draft.own()):
        known = ~np.isnan(block)
        # Measured from one of its own values, a constant gene's mean is exact, and the gene stays constant.
        base = np.nan_to_num(np.fmin.reduce(block, axis=1))[:, None]
        means = (
            base + np.sum(block - base, axis=1, where=known, keepdims=True) / np.maximum(known.sum(axis=1), 1)[:, None]
        )
        np.copyto(block, means, where=~known)
    draft.steps.append(
        f"Filled {count(gaps, 'gap')} ({gaps / draft.values.size:.1%} of the values) with the gene's mean."
    )


def _flag_outliers(draft: Draft) -> tuple[str, ...]:
    outliers = tuple(draft.samples[outlying(draft.values)])
    if outliers:
        draft.steps.append(f"Flagged {count(len(outliers), 'outlying sample')}, and removed none.")
        draft.warn(
            f"Far from the other samples: {listed(outliers)}. If that is a fault, leave out with `skip_columns`."
        )
    return outliers


def _keep_top(draft: Draft, top: int) -> None:
    variances = np.concatenate([block.var(axis=1) for block in row_blocks(draft.values)])
    draft.steps.append(f"Kept the {top:,} most variable of {len(variances):,} genes.")
    draft.keep(np.sort(np.lexsort((draft.genes.to_numpy(object), -variances))[:top]))
