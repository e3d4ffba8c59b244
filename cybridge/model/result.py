"""What all results share: they are frozen, and describe themselves."""

import functools
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any, ClassVar, ParamSpec, TypeVar, dataclass_transform

import numpy as np
import pandas as pd

from cybridge.model.storage import Layout, Stored
from cybridge.progress import recorded_warnings

P = ParamSpec("P")
R = TypeVar("R", bound="Result")


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False, field_specifiers=(field,))
def result(cls: type[R]) -> type[R]:
    """Declare a subclass of `Result`."""
    return dataclass(frozen=True, kw_only=True, repr=False, eq=False)(cls)


def option_values(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Options as they were before JSON made lists of their tuples."""
    return {name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()}


@result
class Result(Stored):
    """A result. The store, the report and the service know it only by what is declared here.

    Attributes
    ----------
    params
        The options as used. Passing them again repeats the run.
    warnings
        Every reason to doubt the result.
    source
        The data that it came from: their `sha256` and, for a file, its `name`.
    """

    heading: ClassVar[str] = ""  # of its section in the report
    layout: ClassVar[Layout] = {"params": option_values, "warnings": tuple, "source": dict}

    params: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    source: dict[str, Any] = field(default_factory=dict)

    def summary(self) -> str:
        """The result in a sentence or two."""
        raise NotImplementedError

    def description(self) -> list[str]:
        """The paragraphs that open its section of the report."""
        return [self.summary()]

    def methods(self) -> str:
        """A paragraph for a paper's methods section. It cites a paper of the report's bibliography as [@key]."""
        return ""

    def key_figures(self) -> dict[str, str]:
        """The figures that head the report, by their captions."""
        return {}

    def facts(self) -> dict[str, Any]:
        """Its entries in the manifest."""
        return {}

    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables that people read, by file name."""
        return {}

    def gene_columns(self) -> pd.DataFrame:
        """Its columns in the study's table of genes."""
        return pd.DataFrame()

    def _preview(self) -> pd.DataFrame | None:
        """The table that a notebook shows under the summary."""
        return next(iter(self.tables().values()), None)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()}>"

    def _repr_html_(self) -> str:
        table = self._preview()
        return "".join(
            [
                f"<p><b>{type(self).__name__}</b>: {escape(self.summary())}</p>",
                *(f"<p>&#9888; {escape(text)}</p>" for text in self.warnings),
                "" if table is None else table.to_html(max_rows=12, max_cols=12, float_format="{:.3g}".format),
            ]
        )


def keeps_warnings(function: Callable[P, R]) -> Callable[P, R]:
    """Add every warning that is given while `function` runs, at any depth, to the result that it returns."""

    @functools.wraps(function)
    def keeping(*arguments: P.args, **keywords: P.kwargs) -> R:
        with recorded_warnings() as given:
            made = function(*arguments, **keywords)
        return replace(made, warnings=tuple(dict.fromkeys([*given, *made.warnings]))) if given else made

    return keeping


def fingerprint(*parts: object) -> str:
    """A hash of tables, by their content, and of anything else, by its text."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, pd.DataFrame):
            text = part.select_dtypes(exclude="number")
            digest.update(repr((part.index.tolist(), part.columns.tolist())).encode())
            digest.update(np.ascontiguousarray(part.select_dtypes("number").to_numpy(float, na_value=np.nan)).data)
            digest.update(text.to_csv().encode() if text.size else b"")
        else:
            digest.update(repr(part).encode())
    return digest.hexdigest()
