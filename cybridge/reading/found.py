"""What the reader of one kind of matrix hands back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model.expression import Kind
from cybridge.options.expression import ReadOptions
from cybridge.reading.strangers import Verdict
from cybridge.wording import count, listed, setting, shown


@dataclass
class Found:
    """Genes x samples, with the `sheet` and the `kind` of values if the file tells them.

    `skip` names the samples that are still to be left out.
    """

    values: pd.DataFrame
    symbols: list[str] | None
    form: str
    remarks: list[str] = field(default_factory=list)
    skip: Sequence[str] = ()
    sheet: pd.DataFrame | None = None
    kind: Kind | None = None

    def set_aside(self, rows: np.ndarray, what: str) -> None:
        if rows.any() and not rows.all():
            self.remarks.append(f"Set aside {count(rows.sum(), 'row')} {what} ({listed(self.values.index[rows], 3)}).")
            self.values, self.symbols = self.values[~rows], self.symbols and list(compress(self.symbols, ~rows))


def refuse_other_options(options: ReadOptions, applying: Sequence[str], form: str) -> None:
    for option, value in options.as_dict().items():
        if value not in (None, ()) and option not in applying:
            raise InputError(f"`{option}` does not apply to {form}. Leave it out.")


def ask_about(verdict: Verdict, name: Callable[[int], str], file: str, given: ReadOptions) -> None:
    """Stop if some columns are in doubt. `name` gives what `skip_columns` would call each."""
    if suspects := verdict.patterns or [name(at) for at in verdict.suspects[:100]]:
        raise InputError(
            f"The column {shown(name(verdict.suspects[0]))!r} of {file} holds {verdict.hold}. Pass "
            f"{setting('skip_columns', [*given.skip_columns, *suspects])} if it is not a sample, or else "
            f"{setting('keep_columns', [*given.keep_columns, *suspects])}."
        )
