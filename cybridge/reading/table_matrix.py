"""Read a matrix from a table, with what the table says of its genes and samples."""

import re
from itertools import compress

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.options.expression import ReadOptions
from cybridge.reading import limits
from cybridge.reading.found import Found, ask_about
from cybridge.reading.strangers import not_genes, not_samples
from cybridge.reading.tables import files, headings, measures
from cybridge.reading.tables.body import Body
from cybridge.reading.tables.header import find_header
from cybridge.reading.tables.numbers import Numbers
from cybridge.reading.tables.roles import assign_roles, handle, label
from cybridge.reading.tables.table import open_table
from cybridge.reading.traits import geo_traits, own_sheet
from cybridge.wording import count, listed, shown

_MOST_SPECTRA = 100  # for the median protein; whole numbers above that are intensities


def from_table(source: files.Source, options: ReadOptions) -> Found:
    if options.layer is not None:
        raise InputError(f"{files.name_of(source)} is not an h5ad file, so it has no layers. Leave out `layer`.")
    with open_table(source, options.sheet, numeric=True) as table:
        table.missing = options.missing
        header = find_header(table, options.header_line)
        roles = assign_roles(table, header, options)
        remedy = "Pass `decimal='point'` or `decimal='comma'` to say which is the decimal mark."
        numbers = Numbers(table.name, table.separator, options.decimal, options.missing, remedy)
        body = Body(table, header, roles, numbers, options)
        values, filled = body.read(source)
    if header.declared is not None and body.rows != header.declared:
        raise InputError(
            f"Line 2 of {table.name} promises {count(header.declared, 'row')}, but there are {body.rows:,}. If the "
            "file is not cut short, correct that line."
        )
    form = "a GEO series matrix" if table.geo else "GCT" if header.described else table.form
    found = Found(pd.DataFrame(), _symbols(body), form, skip=roles.skipped_rows)
    if roles.transposed:
        _samples_in_rows(found, body, values, filled)
    elif roles.sample_names and (roles.proteins or len(set(body.ids)) <= 0.6 * len(body.ids)):
        _samples_in_a_column(found, body, values)
    else:
        _samples_in_columns(found, body, values, filled, options)
    if roles.proteins and found.values.size:
        _as_intensities(found)
    elif measures.are_counts(roles.measure.measure):
        found.kind = "counts"
    return found


def _samples_in_columns(found: Found, body: Body, values: np.ndarray, kept: np.ndarray, options: ReadOptions) -> None:
    table, header, roles, columns = body.table, body.header, body.roles, np.array(body.roles.values)
    empty = [column for column in columns[~kept] if header.names[column]]
    if header.row is None:
        if (strand := _star_column(body.summaries, values)) is not None:
            kept = np.arange(3) == strand
            found.remarks.append(
                f"Of STAR's three counts, took the {('unstranded', 'forward', 'reverse')[strand]} one."
            )
        names = [f"sample_{number + 1}" for number in range(kept.sum())]
        names = [table.name.split(".")[0] or "sample"] if len(names) == 1 else names
        found.remarks.append(f"There is no header, so the samples were named {listed(names, 2)}.")
    else:
        names = [header.names[column] for column in columns[kept]]
    values, columns, aside = values if kept.all() else values[:, kept], columns[kept], []
    if not header.described:
        _refuse_other_layouts(body, columns, names)
        among = (np.flatnonzero(np.isin(columns, list(some))).tolist() for some in (roles.insisted, roles.ambiguous))
        verdict = not_samples(values, names, *among)
        ask_about(verdict, lambda at: handle(header.names, columns[at]), table.name, options)
        if aside := columns[verdict.aside].tolist():
            kept = ~np.isin(columns, aside)
            values, columns, names = values[:, kept], columns[kept], list(compress(names, kept))
    found.values = pd.DataFrame(values, _ids(body), names, copy=False)
    found.remarks += _account(body, aside, empty)
    if flags := {header.names[column]: rows for column, rows in body.flagged().items() if rows.any()}:
        found.set_aside(np.any(list(flags.values()), axis=0), f"flagged in {listed(flags)}")
    rows = [row for row in _rows_below_header(body) if table.grid[row, 0] and table.grid[row, 0] != "AID"]
    cells = pd.DataFrame(table.head[np.array(rows, int)].text(columns).to_numpy(False).reshape(len(rows), len(columns)))
    cells = cells.set_axis(table.grid[rows, 0]).T.set_axis([table.head.lines[header.start - 1]] * len(columns))
    if (traits := not_genes(found.values.to_numpy().T, found.values.index, in_rows=True)).any():
        cells[found.values.index[traits]] = found.values[traits].to_numpy().T.astype(str)
    parsed = found.values.index[traits]
    found.set_aside(traits, "about the samples")
    found.sheet = own_sheet(table, geo_traits(table, names) if table.geo else cells, parsed)


def _samples_in_rows(found: Found, body: Body, values: np.ndarray, kept: np.ndarray) -> None:
    header, roles, columns = body.header, body.roles, np.array(body.roles.values)
    # A gene without values is still a gene.
    kept = kept | np.array([bool(header.names[column]) and at not in body.strays for at, column in enumerate(columns)])
    empty = [column for column in columns[~kept] if header.names[column]]
    values, columns = values if kept.all() else values[:, kept], columns[kept]
    names = [header.names[column] or f"gene_{number + 1}" for number, column in enumerate(columns)]
    traits = not_genes(values, names) & ~np.isin(columns, list(roles.insisted))
    cells = {column: body.texts[column] for column in roles.traits}
    cells |= {columns[at]: [f"{one:.15g}" for one in values[:, at]] for at in np.flatnonzero(traits)}
    sheet = pd.DataFrame(cells, body.lines, sorted(cells), object).rename(columns=lambda at: label(header.names, at))
    found.sheet = own_sheet(body.table, sheet, parsed=list(compress(names, traits)))
    if traits.any():
        values, names = values[:, ~traits], list(compress(names, ~traits))
    found.values = pd.DataFrame(values.T, names, body.ids, copy=False)
    found.remarks += _account(body, columns[traits].tolist(), empty)


def _samples_in_a_column(found: Found, body: Body, values: np.ndarray) -> None:
    """A row for each gene and sample, as in Cuffdiff's read_group_tracking."""
    names, parts = body.header.names, body.roles.sample_names
    rows, genes = pd.factorize(_ids(body))
    columns, samples = pd.factorize(pd.Index(map("_".join, zip(*(body.texts[at] for at in parts), strict=True))))
    if values.shape[1] != 1 or len(np.unique(rows * len(samples) + columns)) < len(rows):
        raise _is_long(body)
    limits.check_shape(len(genes), len(samples), body.table.name)
    limits.check_memory(len(genes) * len(samples), body.table.name)
    spread = np.full((len(genes), len(samples)), np.nan)
    spread[rows, columns] = values[:, 0]
    firsts = np.unique(rows, return_index=True)[1]
    found.values = pd.DataFrame(spread, genes.rename(_ids(body).name), samples, copy=False)
    found.symbols = found.symbols and [found.symbols[row] for row in firsts]
    found.remarks += [f"Each row is of one sample, named by {listed(names[at] for at in parts)}.", *_account(body)]


def _is_long(body: Body) -> InputError:
    return InputError(
        f"{body.table.name} seems to have a row per gene and sample, or per peptide. Give a table with a column per "
        "sample, or one with only three columns, headed gene, sample and value."
    )


def _ids(body: Body) -> pd.Index:
    return pd.Index(body.ids, name=body.header.names[body.roles.ids] or None)


def _symbols(body: Body) -> list[str] | None:
    """A protein group goes by its first gene. UniProt's descriptions name it after GN=."""
    if body.roles.symbols is None:
        return None
    cells = body.texts[body.roles.symbols]
    if not body.roles.proteins:
        return cells
    first = re.compile(r"\bGN=([^\s;]+)" if any("GN=" in cell for cell in cells) else r"([^\s;]+)")
    return [match[1] if (match := first.search(cell)) else "" for cell in cells]


def _as_intensities(found: Found) -> None:
    """Counts of spectra and log ratios are left as they are: their zeros are measurements."""
    values = found.values.to_numpy()
    above = values[values > 0]
    if above.size and not (values < 0).any() and not ((above % 1 == 0).all() and np.median(above) < _MOST_SPECTRA):
        found.kind = "protein"
        if (values == 0).any():
            found.remarks.append("An intensity of 0 means that the protein was not measured, so zeros are missing.")
            found.values = found.values.mask(values == 0)


def _star_column(summaries: list[str], values: np.ndarray) -> int | None:
    """STAR's table of one sample counts each gene three ways. Nearly all reads of a stranded library fall one way."""
    if "N_unmapped" not in summaries or values.shape[1] != 3:
        return None
    both, *strands = np.nansum(values, axis=0)
    if not 0.8 * both <= sum(strands) <= 1.4 * both:
        return None
    return 1 + int(np.argmax(strands)) if max(strands) > 2 / 3 * sum(strands) else 0


def _refuse_other_layouts(body: Body, columns: np.ndarray, names: list[str]) -> None:
    if "" in names:
        number = columns[names.index("")] + 1
        raise InputError(
            f"Column {number} of {body.table.name} has numbers but no name, so the names may be over the wrong "
            f"columns. Name every column, the ids' too, or pass `skip_columns=['{number}']`."
        )
    by_sample = len(names) < 100 and any(name in headings.OF_SAMPLE for name in body.header.names)
    if (by_sample or (len(names) == 1 and body.roles.aside)) and len(set(body.ids)) <= len(body.ids) / 3:
        raise _is_long(body)


def _rows_below_header(body: Body) -> range:
    header = body.header
    return range(0) if header.row is None else range(header.row + 1, min(header.start, len(body.table.head)))


def _account(body: Body, strangers: list[int] | None = None, empty: list[int] | None = None) -> list[str]:
    """What was chosen and what was set aside, in sentences."""
    table, header, roles, measure = body.table, body.header, body.roles, body.roles.measure
    above = header.start if header.row is None else header.row
    below = [table.grid[row, 0] or "unnamed" for row in _rows_below_header(body)]
    named, unlike, blank = ([label(header.names, at) for at in some or ()] for some in (roles.aside, strangers, empty))
    aside = [
        (len(named), "column", f" ({listed(named, 8)})"),
        (len(blank), "column", f" without numbers ({listed(blank)})"),
        (0 if header.described else above, "line", " above the table"),
        (len(below), "row", f" about the samples ({listed(below)})"),
        (len(body.summaries), "summary row", f" ({listed(body.summaries)})"),
        (body.nameless, "row", " without an id"),
        (len(body.notes), "line", f" without values (at {listed(body.notes, 3)})"),
        (len(table.other_sheets), "other sheet", f" ({listed(table.other_sheets)}; see `sheet`)"),
    ]
    parts = [count(number, noun) + detail for number, noun, detail in aside if number]
    remarks = [
        (measure.others, f"Of several measures, took {shown(measure.measure)}, not {listed(measure.others)}."),
        (unlike, f"Set aside {listed(unlike, 8)}, whose values are unlike the others'; `keep_columns` keeps them."),
        (roles.transposed, "The samples are in the rows."),
        (roles.ids > 0, f"The ids are from {shown(label(header.names, roles.ids))}."),
        (roles.symbols is not None, f"Gene symbols are from {shown(label(header.names, roles.symbols or 0))}."),
        (body.numbers.mark == "comma", "Numbers have a decimal comma."),
        (body.numbers.grouped, f"Numbers such as {body.numbers.grouped} have a thousands separator."),
        (parts, f"Set aside {'; '.join(parts)}."),
    ]
    return [text for applies, text in remarks if applies]
