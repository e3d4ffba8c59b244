"""A matrix on its way to becoming an `Expression`, with the record of what was done to it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from cybridge import progress
from cybridge.errors import InputError, LimitError
from cybridge.model import Expression, Reading
from cybridge.reading.ids import are_probe_numbers, id_text, numbered, samples_are_rows
from cybridge.reading.limits import check_memory, check_shape
from cybridge.reading.tables import headings
from cybridge.reading.tables.roles import annotates, group_summaries
from cybridge.wording import count, listed, shown


@dataclass
class Draft:
    """`values` is the caller's own array until `own` or `keep` has copied it."""

    values: np.ndarray
    genes: pd.Index
    samples: pd.Index
    symbols: np.ndarray | None
    borrowed: bool = True
    steps: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, data: Any) -> "Draft":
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
        genes = pd.Index([id_text(gene) for gene in frame.index.tolist()], name=frame.index.name)
        genes.name = "probe" if are_probe_numbers(genes) else "gene"
        samples = pd.Index([id_text(one) for one in frame.columns], name="sample")
        draft = cls(_numbers(frame), genes, samples, _symbols(data))
        if isinstance(data, Reading):
            draft.warnings.extend(data.warnings)
        elif isinstance(data, pd.DataFrame):
            draft._check_layout()
        if draft.samples.has_duplicates:
            repeated = draft.samples[draft.samples.duplicated()].unique()
            draft.warn(f"Several samples share a name ({listed(repeated)}). All were kept, and numbered.")
            draft.samples = pd.Index(numbered(draft.samples), name="sample")
        return draft

    def _check_layout(self) -> None:
        """A DataFrame that pandas read still has what `read_expression` would have turned or set aside."""
        genes, names = self.genes.tolist(), self.samples.tolist()
        if samples_are_rows(genes[:1000], names):
            raise InputError(
                f"The DataFrame has samples in its rows ({listed(genes, 2)}) and genes in its columns "
                f"({listed(names, 2)}). Turn it with .T."
            )
        summaries = group_summaries(names)
        if others := [name for at, name in enumerate(names) if name in summaries or annotates(names, at, self.values)]:
            raise InputError(
                f"By their names, some columns describe the genes: {listed(others, 8)}. Drop them, or rename any that "
                "are samples. If the columns are genes, turn the DataFrame with .T."
            )
        totals = np.array([headings.SUMMARY_ROW.fullmatch(gene) is not None for gene in genes])
        self.drop(totals, f"named as summary rows are ({listed(self.genes[totals])})", "Put gene ids in the index.")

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
        self.genes = self.genes[rows]
        self.symbols = None if self.symbols is None else self.symbols[rows]

    def drop(self, rows: np.ndarray, why: str, remedy: str) -> None:
        """Drop the genes of a mask and record it. `why` follows "genes", and `remedy` is for when too few are left."""
        if not rows.any():
            return
        if np.count_nonzero(~rows) < 2:
            raise InputError(f"No pair of genes is left after dropping those {why}. {remedy}")
        self.keep(~rows)
        self.steps.append(f"Dropped {count(np.count_nonzero(rows), 'gene')} {why}.")

    def warn(self, text: str) -> None:
        self.warnings.append(progress.warn(text))

    def finish(self, kind: str, params: dict[str, Any], outliers: tuple[str, ...] = ()) -> Expression:
        return Expression(
            values=pd.DataFrame(self.values, index=self.genes, columns=self.samples, copy=False),
            symbols=None if self.symbols is None else pd.Series(self.symbols, index=self.genes, name="symbol"),
            kind=kind,
            steps=tuple(self.steps),
            outliers=outliers,
            params=params,
            warnings=tuple(self.warnings),
        )


def is_anndata(data: Any) -> bool:
    return all(hasattr(data, name) for name in ("X", "obs_names", "var_names"))


def _symbols(data: Any) -> np.ndarray | None:
    symbols = data.symbols if isinstance(data, Reading | Expression) else None
    if is_anndata(data) and (found := headings.SYMBOL.find(list(map(str, getattr(data, "var", ()))))) is not None:
        symbols = data.var.iloc[:, found].astype("string")
    return None if symbols is None else symbols.to_numpy(object, na_value=None)


def _frame(data: Any) -> pd.DataFrame:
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
