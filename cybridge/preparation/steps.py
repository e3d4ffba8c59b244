"""From a matrix as given to one that the methods can use. docs/preparation.md has each rule."""

import math
import os
from dataclasses import replace
from typing import Any, TypeAlias, Unpack

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge import progress
from cybridge.errors import InputError
from cybridge.files import file_name
from cybridge.model import Design, Expression, Genes, Result, keeps_warnings
from cybridge.model.columns import is_categorical
from cybridge.model.expression import KINDS, UNLOGGED, Kind, take_log
from cybridge.options.base import Options, takes
from cybridge.options.expression import PrepareOptions, ReadOptions
from cybridge.options.keywords import PrepareKeywords
from cybridge.preparation import cells, scales
from cybridge.preparation.covariates import outlying, regress_out, row_blocks
from cybridge.preparation.matrix import WorkingMatrix, is_anndata, read_source, unique_names
from cybridge.preparation.pools import design_of_cells, pool
from cybridge.progress import warn
from cybridge.reading import read_samples, source_of
from cybridge.reading.ids import DATE, are_transcripts, numbered
from cybridge.reading.probes import read_probe_map
from cybridge.reading.tables.files import PathLike
from cybridge.wording import count, listed, shown

Sheet: TypeAlias = PathLike | pd.DataFrame
SWITCHES = ("collapse", "drop_missing", "filter_low", "normalize", "log", "drop_constant", "fill", "flag_outliers")
LEAST_SAMPLES = {"default": 6, "paper": 3}
FEW_SAMPLES = 15
_SMALLEST_GROUP = 5
LARGEST_VALUE = 1e100  # Sums of squares must stay finite.


@takes(PrepareOptions)
def prepare(
    data: Any,
    samples: Sheet | None = None,
    probe_map: PathLike | None = None,
    **options: Unpack[PrepareKeywords],
) -> Expression:
    """Filter, normalise and log a matrix as its kind of values needs, and record each step.

    Counts become log2 counts per million under TMM, as in edgeR. Single cells are first summed into pools of similar
    cells, which are then the samples.

    Parameters
    ----------
    data
        A DataFrame of genes x samples, or an AnnData. It is left unchanged.
    samples
        The sample sheet, as a file or a DataFrame. An AnnData's `obs` stands in for it if an option names a column,
        or if it holds single cells. So do the traits in the matrix's own file, such as GEO's characteristics.
    probe_map
        A file of probes or transcripts, and their genes.

    Returns
    -------
    Expression
        The `values`, the genes' `identity`, the `design`, and the `steps` taken.

    References
    ----------
    Robinson and Oshlack 2010, A scaling normalization method for differential expression analysis of RNA-seq data.
    doi:10.1186/gb-2010-11-3-r25

    Examples
    --------
    >>> expression = cb.prepare(cb.read_expression(example.MATRIX), top=300)
    >>> expression.summary()
    '300 genes x 252 samples, from log values.'
    """
    return prepare_matrix(data, samples, probe_map, PrepareOptions.parse(options))


@keeps_warnings
def prepare_matrix(data: Any, samples: Sheet | None, probe_map: PathLike | None, chosen: PrepareOptions) -> Expression:
    """`prepare`, where the options may be those of a whole analysis, which give more columns a part in the design."""
    params = chosen.as_dict(PrepareOptions)
    params |= {name: chosen.preset == "default" for name in SWITCHES if params[name] is None}
    if probe_map is not None and chosen.collapse is None:
        params["collapse"] = True
    with progress.task("Preparing the matrix"):
        matrix, pools = _matrix_or_pools(data, samples, chosen)
        params["single_cells"] = pools is not None
        kind: Kind = "counts"
        if pools is None:
            _check_values(matrix)
            kind = params["data_kind"] = _kind(matrix, chosen.data_kind)
            if kind == "log" and params["normalize"] and params["log"] and _undo_log_of_counts(matrix):
                kind = "counts"
            if params["drop_missing"]:
                if kind == "protein":
                    _drop_zeros(matrix)
                _drop_empty_samples(matrix, kind)
        _require_size(matrix, LEAST_SAMPLES[chosen.preset])
        if samples is None and is_anndata(data) and Design.is_asked_for(chosen.as_dict()):
            samples = data.obs
        if matrix.sheet is not None and _is_the_matrix(samples, matrix):
            samples = None
        design = pools or read_design(samples, _own_design(matrix), chosen)
        params["subject"] = design.subject
        transcripts = are_transcripts(matrix.genes)
        if probe_map is not None:
            _map_probes(matrix, probe_map, "transcript" if transcripts else "probe")
        if params["collapse"]:
            _collapse(matrix, summing=kind == "counts" or (kind == "linear" and transcripts and probe_map is not None))
        _number_repeats(matrix)
        _filter(matrix, kind, params, design)
        _transform(matrix, kind, params)
        design = design.take(matrix.samples)
        if design.covariates:
            matrix.adjustment, step = regress_out(matrix.own(), design)
            matrix.steps.append(step)
            if params["drop_constant"]:
                _drop_constant(matrix, "that the adjusted columns explain entirely", 1e-7)
        _fill(matrix, params["fill"])
        outliers = _flag_outliers(matrix) if params["flag_outliers"] and pools is None else ()
        if chosen.top and chosen.top < len(matrix.genes):
            _keep_top(matrix, chosen.top)
    if chosen.preset == "default" and len(matrix.samples) < FEW_SAMPLES:
        warn(
            f"With only {len(matrix.samples)} samples, many genes correlate by chance. {FEW_SAMPLES} or more are best."
        )
    for step in matrix.steps:
        progress.note(step)
    expression = matrix.finish(kind, design, params, outliers)
    return replace(expression, warnings=data.warnings) if isinstance(data, Result) else expression


def _matrix_or_pools(data: Any, samples: Sheet | None, chosen: PrepareOptions) -> tuple[WorkingMatrix, Design | None]:
    """The matrix as it is or, if it holds single cells, their pools and the pools' design."""
    given = cells.checked(data)
    if (found := cells.as_cells(given, chosen)) is None:
        return given if isinstance(given, WorkingMatrix) else WorkingMatrix.of(given), None
    if isinstance(given, WorkingMatrix):
        names, source, steps = given.samples, given.source, given.steps
    else:
        names, source, steps = unique_names(given.samples), read_source(given), []
    if samples is None and (own := data.obs if is_anndata(data) else getattr(given, "sheet", None)) is not None:
        samples = own.set_axis(names)
    sheet = pd.DataFrame(index=names) if samples is None else read_samples(samples, list(names))
    counts, design, pooling = pool(found[0], given.identity, design_of_cells(sheet, chosen), chosen.seed)
    return WorkingMatrix(counts, given.identity, design.sheet.index, source, False, steps + found[1] + pooling), design


def _own_design(matrix: WorkingMatrix) -> Design:
    return Design.without_sheet(matrix.samples) if matrix.sheet is None else Design(matrix.sheet.loc[matrix.samples])


def _is_the_matrix(samples: Sheet | None, matrix: WorkingMatrix) -> bool:
    if not isinstance(samples, str | os.PathLike) or file_name(samples) != matrix.source.get("name"):
        return False
    return source_of(samples, ReadOptions())["sha256"] == matrix.source["sha256"]


def read_design(samples: Sheet | None, design: Design, options: Options) -> Design:
    """`design` with the sheet of `samples`, if there is one, and with the parts that `options` give to its columns."""
    if samples is not None:
        design = replace(design, sheet=read_samples(samples, list(design.sheet.index)))
    return design.with_roles(options.as_dict())


def as_expression(data: Any, preset: str = "default") -> Expression:
    """An Expression as it is, or one of a DataFrame or AnnData.

    Under 'paper' the values are only checked. Under 'default', counts and protein intensities are prepared in full,
    since depth links the barely seen genes however they are scaled. Other values keep all their genes, on a log2 scale.
    """
    if isinstance(data, Expression):
        return data
    matrix = cells.checked(data)
    if preset == "default" and cells.scale_of_cells(matrix, PrepareOptions()):
        return prepare(data)
    matrix = matrix if isinstance(matrix, WorkingMatrix) else WorkingMatrix.of(matrix)
    _require_size(matrix, min(LEAST_SAMPLES.values()))
    gaps, kind = _check_values(matrix), _recognise(matrix)
    params = {"preset": preset, "normalize": preset == "default", "log": preset == "default"}
    if preset == "default" and (
        kind in ("counts", "protein") or (kind == "log" and scales.base_of_logged_counts(matrix.values))
    ):
        return prepare(data)
    _number_repeats(matrix)
    _transform(matrix, kind, params)
    for step in matrix.steps:
        progress.note(step)
    if gaps:
        _fill(matrix, preset == "default")
        warn(f"{matrix.steps[-1]} Call prepare first to drop the genes that are mostly missing.")
    return matrix.finish(kind, Design.without_sheet(matrix.samples), params)


def _check_values(matrix: WorkingMatrix) -> bool:
    """Make a gap of each infinite value, such as the log of 0, and say whether there are gaps."""
    if max(matrix.values.max(), -matrix.values.min()) < LARGEST_VALUE:
        return False
    if infinite := np.count_nonzero(np.isinf(matrix.values)):
        matrix.own()[np.isinf(matrix.values)] = np.nan
        warn(f"Took {count(infinite, 'infinite value')} as missing. Add 1 before a log, so that zeros stay finite.")
    largest = max(np.fmax.reduce(matrix.values, axis=None), -np.fmin.reduce(matrix.values, axis=None))
    if np.isnan(largest):
        raise InputError("Every value of the matrix is missing.")
    if largest >= LARGEST_VALUE:
        raise InputError(
            f"The matrix holds a value of size {largest:.3g}, which is no measurement. Correct or remove it."
        )
    return True


def _recognise(matrix: WorkingMatrix) -> Kind:
    """A file's headings tell counts and intensities from other values that are no logs."""
    kind = scales.recognise(matrix.values)
    return matrix.kind if matrix.kind and kind in UNLOGGED else kind


def _kind(matrix: WorkingMatrix, given: Kind | None) -> Kind:
    kind = given or _recognise(matrix)
    if kind == "counts" and np.nanmin(matrix.values) < 0:
        if given:
            raise InputError(
                "Counts cannot be negative, but some values are. Correct them, or choose another `data_kind`."
            )
        kind = "linear"
    matrix.steps.append(f"{'Took' if given else 'Recognised'} the values as {KINDS[kind]}.")
    return kind


def _undo_log_of_counts(matrix: WorkingMatrix) -> bool:
    if base := scales.base_of_logged_counts(matrix.values):
        for block in row_blocks(matrix.own()):
            block[:] = np.rint(base**block - 1)
        matrix.steps.append("Turned the logs back into the counts that they were taken of, which were not normalised.")
    return base is not None


def _drop_zeros(matrix: WorkingMatrix) -> None:
    if zeros := np.count_nonzero(matrix.values == 0):
        matrix.own()[matrix.values == 0] = np.nan
        matrix.steps.append(f"Took {count(zeros, 'zero')} as not measured.")


def _drop_empty_samples(matrix: WorkingMatrix, kind: str) -> None:
    empty = ~(matrix.values > (0 if kind in UNLOGGED else -np.inf)).any(axis=0)
    if empty.any():
        matrix.steps.append(
            f"Dropped {count(empty.sum(), 'sample')} with nothing measured: {listed(matrix.samples[empty])}."
        )
        warn(matrix.steps[-1])
        matrix.values, matrix.samples, matrix.borrowed = matrix.values[:, ~empty], matrix.samples[~empty], False


def require_samples(samples: int, least: int) -> None:
    if samples < least:
        odds = math.factorial(samples) // 2
        why = f"one pair of unrelated genes in {odds} correlates perfectly" if odds > 1 else "correlation means nothing"
        raise InputError(
            f"Too few samples: among {samples}, {why}, so co-expression cannot be told from chance. It takes at least "
            f"{least}, and {FEW_SAMPLES} or more are advisable. If the samples are in the rows, pass `transpose=True`."
        )


def _require_size(matrix: WorkingMatrix, least: int) -> None:
    require_samples(len(matrix.samples), least)
    if len(matrix.genes) < 2:
        raise InputError("The matrix has only one gene, and co-expression takes at least two.")


def _map_probes(matrix: WorkingMatrix, path: PathLike, noun: str) -> None:
    genes = read_probe_map(path, matrix.genes)
    known = matrix.genes.isin(genes.index)
    step = f"Mapped {count(known.sum(), noun)} to genes, and dropped {(~known).sum():,} with no gene or with several."
    matrix.leave_out(~known, step)
    matrix.identity = Genes.of(genes.gene[matrix.genes].tolist(), genes.symbol[matrix.genes])


def _collapse(matrix: WorkingMatrix, summing: bool) -> None:
    """Sum the rows of an id, or keep the one of highest mean. Dates stay apart: one can be two genes."""
    if matrix.genes.is_unique:
        return
    shared = [
        row for row in np.flatnonzero(matrix.genes.duplicated(keep=False)) if not DATE.fullmatch(matrix.genes[row])
    ]
    if not shared:
        return
    rows = pd.DataFrame(matrix.values[shared], index=shared)
    ids = matrix.genes[shared].to_numpy()
    if summing:
        kept = rows.index[~pd.Index(ids).duplicated()]
        matrix.own()[kept] = rows.groupby(ids, sort=False).sum(min_count=1).to_numpy()
    else:
        kept = pd.Index(rows.mean(axis=1).fillna(-np.inf).groupby(ids, sort=False).idxmax())
    matrix.keep(np.setdiff1d(np.arange(len(matrix.genes)), rows.index.difference(kept)))
    how = "summing them" if summing else "keeping the row of highest mean"
    matrix.steps.append(f"Collapsed {len(shared):,} rows into {count(len(kept), 'gene')} by {how}.")


def _number_repeats(matrix: WorkingMatrix) -> None:
    if matrix.genes.has_duplicates:
        repeated = matrix.genes[matrix.genes.duplicated()].unique()
        warn(f"Rows that share an id ({listed(repeated)}) were kept apart and numbered, as in {shown(repeated[0])}#2.")
        genes = matrix.identity
        symbols = genes.symbols if genes.kind == "probe" or genes.symbols.notna().any() else genes.ids
        matrix.identity = Genes.of(numbered(genes.ids), symbols, genes.kind == "probe")


def _filter(matrix: WorkingMatrix, kind: str, params: dict[str, Any], design: Design) -> None:
    if params["drop_missing"]:
        gaps = np.count_nonzero(np.isnan(matrix.values), axis=1)
        matrix.drop(
            gaps > len(matrix.samples) / 2, "missing in more than half of the samples", "Remove the emptiest samples."
        )
    if params["drop_constant"]:
        _drop_constant(matrix, "with the same value in every sample")
    if params["filter_low"] and kind != "ratio":
        if params["single_cells"]:
            enough, rule = scales.counted_in_pools(matrix.values)
        else:
            enough, rule = scales.expressed(matrix.values, kind, _groups(design))
        matrix.drop(~enough, f"that {rule}", "Pass `filter_low=False` to keep them.")


def _groups(design: Design) -> list[np.ndarray]:
    """The samples of each condition, and of each level of a trait that has several subjects and is not too small."""
    groups = []
    for name, column in design.sheet.items():
        is_trait = name in (design.traits or design.sheet) and name not in design.covariates
        if name == design.condition or (is_trait and is_categorical(column)):
            levels = column.groupby(column.to_numpy(object), sort=False).indices.values()
            least = 1 if name == design.condition else _SMALLEST_GROUP
            groups += [level for level in levels if len(level) >= least and np.ptp(design.subjects[level])]
    return groups


def _drop_constant(matrix: WorkingMatrix, why: str, precision: float = 1e-12) -> None:
    low, high = np.fmin.reduce(matrix.values, axis=1), np.fmax.reduce(matrix.values, axis=1)
    matrix.drop(~(high - low > precision * np.abs(high)), why, "Only genes that vary can be co-expressed.")


def _transform(matrix: WorkingMatrix, kind: str, params: dict[str, Any]) -> None:
    if kind == "counts" and params["normalize"]:
        _drop_empty_samples(matrix, kind)
        _require_size(matrix, LEAST_SAMPLES[params["preset"]])
        matrix.steps.append(scales.normalize(matrix.own(), params["log"], params["single_cells"]))
        return
    if kind in UNLOGGED and params["normalize"] and (sizes := scales.unequal_scales(matrix.values)) is not None:
        matrix.own()[:] /= sizes
        matrix.steps.append(
            f"Divided each sample by its median ratio to the others, since they differ up to "
            f"{sizes.max() / sizes.min():.2g}-fold in scale."
        )
    if kind in UNLOGGED and params["log"]:
        matrix.steps.append(take_log(matrix.own()))
    elif kind == "log" and params["log"] and scales.are_natural_logs(matrix.values):
        matrix.own()[:] /= math.log(2)
        matrix.steps.append("Turned natural logs into logs to the base 2.")


def _fill(matrix: WorkingMatrix, allowed: bool) -> None:
    gaps = np.count_nonzero(np.isnan(matrix.values))
    if not gaps:
        return
    if not allowed:
        row, column = np.unravel_index(np.argmax(np.isnan(matrix.values)), matrix.values.shape)
        raise InputError(
            f"The matrix has {count(gaps, 'missing value')}, the first for {shown(matrix.genes[row])} in "
            f"{shown(matrix.samples[column])}, and the methods need every value. Pass `fill=True` to "
            "put each gene's mean there."
        )
    matrix.gaps = sparse.csr_array(np.isnan(matrix.values))
    for block in row_blocks(matrix.own()):
        known = ~np.isnan(block)
        # Measured from one of its own values, a constant gene's mean is exact, and the gene stays constant.
        base = np.nan_to_num(np.fmin.reduce(block, axis=1))[:, None]
        means = (
            base + np.sum(block - base, axis=1, where=known, keepdims=True) / np.maximum(known.sum(axis=1), 1)[:, None]
        )
        np.copyto(block, means, where=~known)
    matrix.steps.append(
        f"Filled {count(gaps, 'gap')} ({gaps / matrix.values.size:.1%} of the values) with the gene's mean."
    )


def _flag_outliers(matrix: WorkingMatrix) -> tuple[str, ...]:
    outliers = tuple(matrix.samples[outlying(matrix.values)])
    if outliers:
        matrix.steps.append(f"Flagged {count(len(outliers), 'outlying sample')}, and removed none.")
        warn(f"Far from the other samples, but kept: {listed(outliers)}. To leave any out, use `skip_columns`.")
    return outliers


def _keep_top(matrix: WorkingMatrix, top: int) -> None:
    variances = np.concatenate([block.var(axis=1) for block in row_blocks(matrix.values)])
    ranks = np.lexsort((matrix.genes.to_numpy(object), -variances)).argsort()
    matrix.leave_out(ranks >= top, f"Kept the {top:,} most variable of {len(variances):,} genes.")
