"""Options for reading a matrix and for preparing it."""

from typing import Any, Literal

from cybridge.options.base import Options, PresetOptions, option, options


@options
class ReadOptions(Options):
    """What settles a file that cannot speak for itself. Most files need none of these."""

    topic = "reading the matrix"

    transpose: bool | None = option(
        None, "The samples are in the rows, and the genes in the columns. Default: detected."
    )
    sheet: str | None = option(
        None, "Name or number of the Excel sheet to read. Default: the first that holds a table."
    )
    layer: str | None = option(None, "Layer of an h5ad file to read instead of X, or 'raw'.")
    header_line: int | None = option(
        None, "Number of the line with the samples' names, or 0 if there is none. Default: detected.", ge=0
    )
    id_column: str | None = option(None, "Name or number of the column of gene ids. Default: detected.")
    skip_columns: tuple[str, ...] = option((), "Samples or other columns to leave out, by name; * matches any text.")
    keep_columns: tuple[str, ...] = option(
        (), "Columns to read as samples even if they look like something else; * matches any text."
    )
    decimal: Literal["point", "comma"] | None = option(None, "The decimal mark. Default: detected.")
    missing: tuple[str, ...] = option(
        (), "Further words that mean a missing value. NA, NaN, null and the like are known."
    )


@options
class SubjectOptions(Options):
    topic = "study"

    subject: str | None = option(
        None,
        "Column of the sample sheet that says which individual gave each sample, if some gave several. Default: "
        "detected.",
    )
    independent: bool = option(
        False, "Treat all samples as independent, even if a column of the sample sheet looks like subjects."
    )

    def check(self) -> None:
        if self.independent and self.subject:
            raise ValueError("Samples that share a `subject` are not `independent`. Leave out one of the two.")


def _step(description: str) -> Any:
    return option(None, f"{description} Default: on; off with the 'paper' preset.")


@options
class PrepareOptions(SubjectOptions, PresetOptions):
    topic = "preparation"

    data_kind: Literal["counts", "linear", "protein", "log", "ratio"] | None = option(
        None,
        "What the values are: counts, linear values such as TPM, protein intensities, logs, or log ratios. Default: "
        "detected.",
    )
    single_cells: bool | None = option(
        None, "The columns are single cells, to be summed into pools of similar cells. Default: detected."
    )
    collapse: bool | None = _step("Combine rows that have the same id.")
    drop_missing: bool | None = _step("Drop genes that are missing in more than half of the samples.")
    filter_low: bool | None = _step("Drop genes that are expressed in too few samples.")
    normalize: bool | None = _step("Correct counts for library size (TMM), and linear values for differences in scale.")
    log: bool | None = _step("Take log2 of counts and of linear values, and turn natural logs into log2.")
    drop_constant: bool | None = _step("Drop genes that have the same value in every sample.")
    fill: bool | None = _step("Replace each missing value by the gene's mean.")
    adjust: tuple[str, ...] = option(
        (), "Columns of the sample sheet whose effect is removed from each gene, such as batch or age."
    )
    flag_outliers: bool | None = _step("Warn of samples that lie far from the others. They are kept.")
    top: int | None = option(None, "Keep only this many of the most variable genes. Default: all.", ge=2)
