"""Options for reading a matrix and for preparing it."""

from typing import Any, Literal

from cybridge.options.base import Options, PresetOptions, option, options


@options
class ReadOptions(Options):
    """What settles a file that cannot speak for itself. Most files need none of these."""

    topic = "reading the matrix"

    transpose: bool | None = option(None, "The file has a sample in each row. Told from the ids if left out.")
    sheet: str | None = option(None, "Name or number of the workbook's sheet. The first with a table if left out.")
    layer: str | None = option(None, "Layer of an h5ad file to read instead of X, or 'raw'.")
    header_line: int | None = option(None, "Line that names the samples, or 0 for none. Found if left out.", ge=0)
    id_column: str | None = option(None, "Name or number of the column of gene ids. Found if left out.")
    skip_columns: tuple[str, ...] = option((), "Columns, or a folder's samples, to leave out; * matches any text.")
    keep_columns: tuple[str, ...] = option((), "Columns that are samples, whatever they look like; * matches any text.")
    decimal: Literal["point", "comma"] | None = option(None, "The decimal mark. Told from the numbers if left out.")
    missing: tuple[str, ...] = option((), "Further spellings of a missing value, beside NA, NaN, null and the like.")


@options
class SubjectOptions(Options):
    topic = "study"

    subject: str | None = option(
        None, "Column of the sample sheet that names paired or repeated samples' subject. Looked for if left out."
    )
    independent: bool = option(False, "Take every sample as independent, whatever the sample sheet suggests.")

    def check(self) -> None:
        if self.independent and self.subject:
            raise ValueError("Samples that share a `subject` are not `independent`. Leave out one of the two.")


def _step(description: str) -> Any:
    return option(None, f"{description} On unless the preset is 'paper'.")


@options
class PrepareOptions(SubjectOptions, PresetOptions):
    topic = "preparation"

    data_kind: Literal["counts", "linear", "protein", "log", "ratio"] | None = option(
        None,
        "What the values are: counts, linear values such as TPM, protein intensities, logs, or log ratios. Recognised "
        "if left out.",
    )
    single_cells: bool | None = option(
        None, "The columns are single cells, to be summed into pools of similar cells. Recognised if left out."
    )
    collapse: bool | None = _step("Make one row of the rows that share an id.")
    drop_missing: bool | None = _step("Drop genes that are missing in more than half of the samples.")
    filter_low: bool | None = _step("Drop genes that are expressed in too few samples.")
    normalize: bool | None = _step(
        "Scale counts by library size and TMM factor, and linear values that differ in scale."
    )
    log: bool | None = _step("Take log2 of counts and of linear values, and turn natural logs into log2.")
    drop_constant: bool | None = _step("Drop genes that have the same value in every sample.")
    fill: bool | None = _step("Fill each gap with the gene's mean.")
    adjust: tuple[str, ...] = option((), "Columns of the sample sheet to regress out, such as batch or age.")
    flag_outliers: bool | None = _step("Warn of samples that lie far from the others. They are kept.")
    top: int | None = option(None, "Keep only this many genes, the most variable ones.", ge=2)
