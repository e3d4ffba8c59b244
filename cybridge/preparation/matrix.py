"""A matrix on its way to becoming an `Expression`, with the record of what was done to it."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.errors import InputError, LimitError
from cybridge.model import Design, Expression, Genes, Reading, fingerprint, id_texts
from cybridge.model.cells import SparseMatrix, SparseReading
from cybridge.model.dependence import Adjustment
from cybridge.model.expression import Kind
from cybridge.progress import warn
from cybridge.reading.ids import id_warnings, numbered, samples_are_rows
from cybridge.reading.limits import check_memory, check_shape
from cybridge.reading.sparse import dense_frame
from cybridge.reading.strangers import not_samples
from cybridge.reading.tables import headings
from cybridge.reading.tables.measures import are_proteins, one_measure
from cybridge.reading.tables.roles import ambiguous_columns, annotates, group_summaries
from cybridge.wording import count, listed, shown


@dataclass
class WorkingMatrix:
    """`values` is the caller's own array until `own` or `keep` has copied it.

    `sheet` and `kind` are what the matrix's own file says of its samples and values.
    """

    values: np.ndarray
    identity: Genes
    samples: pd.Index
    source: dict[str, Any]
    borrowed: bool = True
    steps: list[str] = field(default_factory=list)
    dropped: list[pd.DataFrame] = field(default_factory=list)
    gaps: sparse.csr_array | None = None
    adjustment: Adjustment | None = None
    sheet: pd.DataFrame | None = None
    kind: Kind | None = None

    @classmethod
    def of(cls, data: Any) -> "WorkingMatrix":
        """Check a Reading, a DataFrame (genes x samples) or an AnnData (samples x genes)."""
        frame = _frame(data)
        if frame.empty:
            raise InputError(f"The matrix is empty: {count(len(frame), 'gene')} x {count(frame.shape[1], 'sample')}.")
        check_shape(len(frame), frame.shape[1], "The matrix")
        if frame.index.nlevels > 1 or frame.columns.nlevels > 1:
            raise InputError("The matrix needs one level of gene ids as its index and one of samples as its columns.")
        if frame.index.hasnans:
            raise InputError(
                "Some rows of the matrix have no id. Drop them, or read the file with read_expression, which keeps "
                "genes named NA or nan."
            )
        samples, values = pd.Index(id_texts(frame.columns), name="sample"), _numbers(frame)
        matrix = cls(values, identity_of(data, frame), samples, _source(data, frame, values))
        if isinstance(data, pd.DataFrame):
            matrix._check_layout()
        matrix.samples = unique_names(samples)
        sheet, matrix.kind = (data.sheet, data.kind) if isinstance(data, Reading) else Reading.of_frame(frame)
        matrix.sheet = None if sheet is None else sheet.set_axis(matrix.samples)
        return matrix

    @property
    def genes(self) -> pd.Index:
        return self.identity.ids

    def _check_layout(self) -> None:
        """A DataFrame that pandas read still has what `read_expression` would have turned or set aside."""
        genes, names = self.genes.tolist(), self.samples.tolist()
        if samples_are_rows(genes[:1000], names):
            raise InputError(
                f"The DataFrame has samples in its rows ({listed(genes, 2)}) and genes in its columns "
                f"({listed(names, 2)}). Turn it with .T."
            )
        ambiguous = ambiguous_columns(names)
        verdict, summaries = not_samples(self.values, names, ambiguous=ambiguous), group_summaries(names)
        measure = set(one_measure(dict(enumerate(names)), are_proteins(names), rows=lambda: self.values[:1000]).columns)
        if others := [
            name
            for at, name in enumerate(names)
            if at in verdict.aside
            or (at not in ambiguous and (at not in measure or name in summaries or annotates(names, at, self.values)))
        ]:
            raise InputError(
                f"By their names or values, some columns repeat a sample or describe the genes: {listed(others, 8)}. "
                "Drop them, or name any that are samples like the others. If the columns are genes, turn the DataFrame "
                "with .T."
            )
        if verdict.suspects:
            suspects = listed(names[at] for at in verdict.suspects)
            warn(f"These columns hold {verdict.hold}: {suspects}. Drop any that is not a sample.")
        totals = np.array([headings.SUMMARY_ROW.fullmatch(gene) is not None for gene in genes])
        self.drop(totals, f"named as summary rows are ({listed(self.genes[totals])})", "Put gene ids in the index.")
        for text in id_warnings(genes, names, oriented=True):
            warn(text)

    def own(self) -> np.ndarray:
        """The values, safe to change in place."""
        if self.borrowed:
            self._copy(np.arange(len(self.values)))
        return self.values

    def _copy(self, rows: np.ndarray) -> None:
        check_memory(len(rows) * self.values.shape[1], "Preparing the matrix")
        try:
            self.values, self.borrowed = self.values[rows], False
        except MemoryError:
            raise LimitError("There is no memory left for a prepared copy. Keep fewer genes or samples.") from None

    def keep(self, rows: np.ndarray) -> None:
        """Keep some rows, given as a mask or in rising order."""
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        if self.borrowed or len(rows) < len(self.values) / 2:
            self._copy(rows)
        else:
            for start in range(0, len(rows), 256):
                moved = rows[start : start + 256]
                self.values[start : start + len(moved)] = self.values[moved]
            self.values = self.values[: len(rows)]
        self.identity = self.identity.take(rows)
        if self.gaps is not None:
            self.gaps = self.gaps[rows]
        if self.adjustment is not None:
            self.adjustment = replace(self.adjustment, effects=self.adjustment.effects[rows])

    def drop(self, rows: np.ndarray, why: str, remedy: str) -> None:
        """Drop the genes of a mask and record it. `why` follows "genes", and `remedy` is for when too few are left."""
        if not rows.any():
            return
        if np.count_nonzero(~rows) < 2:
            raise InputError(f"Fewer than two genes are left after dropping those {why}. {remedy}")
        self.leave_out(rows, f"Dropped {count(np.count_nonzero(rows), 'gene')} {why}.")

    def leave_out(self, rows: np.ndarray, step: str) -> None:
        """Take the genes of a mask away, and keep their names with the `step` that says why."""
        self.steps.append(step)
        self.dropped.append(self.identity.symbols[rows].to_frame("symbol").assign(step=step))
        self.keep(~rows)

    def finish(self, kind: Kind, design: Design, params: dict[str, Any], outliers: tuple[str, ...] = ()) -> Expression:
        return Expression(
            values=pd.DataFrame(self.values, self.genes.rename(self.identity.kind), self.samples, copy=False),
            identity=self.identity,
            design=design,
            kind=kind,
            steps=tuple(self.steps),
            dropped=pd.concat(self.dropped) if self.dropped else None,
            outliers=outliers,
            gaps=self.gaps,
            adjustment=self.adjustment,
            params=params,
            source=self.source,
        )


def is_anndata(data: Any) -> bool:
    return all(hasattr(data, name) for name in ("X", "obs_names", "var_names"))


def identity_of(data: Any, frame: pd.DataFrame) -> Genes:
    if isinstance(data, Reading | SparseReading | Expression):
        return data.identity
    genes = Genes.of_frame(frame)
    if is_anndata(data) and (found := headings.SYMBOL.find(list(map(str, getattr(data, "var", ()))))) is not None:
        return Genes.of(genes.ids, data.var.iloc[:, found].astype("string"), genes.kind == "probe")
    return genes


def _source(data: Any, frame: pd.DataFrame, values: np.ndarray) -> dict[str, Any]:
    if isinstance(data, Reading | SparseReading):
        return read_source(data)
    if isinstance(data, Expression):
        return data.source
    return {"sha256": fingerprint(pd.DataFrame(values, frame.index, frame.columns, copy=False))}


def read_source(data: Reading | SparseReading) -> dict[str, Any]:
    return data.source | {"reading": data.summary()} if "name" in data.source else data.source


def sparse_source(matrix: SparseMatrix, genes: Genes, cells: pd.Index) -> dict[str, Any]:
    digest = hashlib.sha256()
    for part in matrix.parts:
        for array in (part.indptr, part.indices, part.data):
            digest.update(array.data)
    return {"sha256": fingerprint(genes.ids.tolist(), cells.tolist(), digest.hexdigest())}


def unique_names(samples: pd.Index) -> pd.Index:
    if samples.has_duplicates:
        repeated = samples[samples.duplicated()].unique()
        warn(f"Several samples share a name ({listed(repeated)}). All were kept, and numbered.")
    return pd.Index(numbered(samples) if samples.has_duplicates else samples, name="sample")


def _frame(data: Any) -> pd.DataFrame:
    if isinstance(data, SparseReading):
        return dense_frame(data.matrix, data.identity.ids, data.samples, data.source.get("name", "The AnnData"))
    if isinstance(data, Reading | Expression):
        return data.values
    if isinstance(data, pd.DataFrame):
        return data
    if is_anndata(data) and data.X is not None:
        check_shape(len(data.var_names), len(data.obs_names), "The AnnData")
        check_memory(len(data.var_names) * len(data.obs_names), "The AnnData")
        matrix = data.X[:]
        dense = matrix.T.astype(float).toarray() if hasattr(matrix, "toarray") else np.asarray(matrix).T
        return pd.DataFrame(dense, index=data.var_names, columns=data.obs_names, copy=False)
    raise InputError(
        f"Expected a DataFrame of genes x samples or an AnnData with X, not {type(data).__name__}. "
        "Read a file with read_expression first."
    )


def _numbers(frame: pd.DataFrame) -> np.ndarray:
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind in "fiub":
            continue
        column = frame.iloc[:, position]
        words = column[pd.to_numeric(column, errors="coerce").isna() & column.notna()] if dtype.kind == "O" else column
        if len(words):
            raise InputError(
                f"The column {shown(column.name)!r} holds {shown(words.iloc[0])!r}, which is not a real number. Gene "
                "ids belong in the index, and other annotation outside the matrix."
            )
    if all(isinstance(dtype, np.dtype) and dtype.kind != "O" for dtype in frame.dtypes):
        return frame.to_numpy(float)
    return frame.mask(frame.isna()).astype("Float64").to_numpy(float, na_value=np.nan)
