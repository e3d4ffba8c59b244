"""What all results share: they are frozen, carry their parameters, and display well."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def result(cls: type[T]) -> type[T]:
    """Declare a subclass of `Result`."""
    return dataclass(frozen=True, kw_only=True, repr=False, eq=False)(cls)


@result
class Result:
    """`params` holds every parameter as used, and `warnings` every reason to doubt the result."""

    params: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    def summary(self) -> str:
        """The result in a sentence or two."""
        raise NotImplementedError

    def _preview(self) -> pd.DataFrame | None:
        """The table that a notebook shows under the summary."""
        return None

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
