"""A matrix as it was read, and as it was prepared."""

import pandas as pd

from cybridge.model.result import Result, result
from cybridge.wording import count

KINDS = {
    "counts": "raw counts",
    "linear": "linear values",
    "log": "log values",
    "ratio": "log ratios or centred values",
}


@result
class Reading(Result):
    """The numbers of a file, genes x samples, with ids as typed (repeats included) and NaN for gaps.

    `symbols` is the file's own column of gene names, row for row. `form` says what kind of file it was, and `remarks`
    what was chosen or set aside.
    """

    values: pd.DataFrame
    symbols: pd.Series | None = None
    name: str
    sha256: str
    form: str = "text"
    remarks: tuple[str, ...] = ()

    def summary(self) -> str:
        genes, samples = self.values.shape
        first = f"Read {self.name} as {self.form}: {count(genes, 'gene')} x {count(samples, 'sample')}."
        return " ".join([first, *self.remarks])

    def _preview(self) -> pd.DataFrame:
        return self.values


@result
class Expression(Result):
    """A matrix ready for analysis: finite floats, genes x samples, with unique text ids both ways.

    `kind` is what the input was (counts, linear, log or ratio), and `steps` has a sentence for each thing done to it.
    """

    values: pd.DataFrame
    kind: str
    steps: tuple[str, ...] = ()
    outliers: tuple[str, ...] = ()
    symbols: pd.Series | None = None

    @property
    def probes(self) -> bool:
        """The ids are probe or row numbers, which must not be looked up as Entrez ids. The index is named so."""
        return self.values.index.name == "probe"

    def summary(self) -> str:
        genes, samples = self.values.shape
        return f"{count(genes, 'gene')} x {count(samples, 'sample')}, from {KINDS[self.kind]}."

    def _preview(self) -> pd.DataFrame:
        return self.values
