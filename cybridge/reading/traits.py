"""Turn what a file says of its samples into columns of numbers or of categories."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from cybridge import progress
from cybridge.errors import InputError
from cybridge.model.columns import CODE, MOST_LEVELS
from cybridge.reading.ids import numbered
from cybridge.reading.tables.headings import key
from cybridge.reading.tables.numbers import NO_VALUE, NUMBER, WORD, classify
from cybridge.reading.tables.table import Table
from cybridge.wording import listed, shown

UNKNOWN = ("unknown", "not available", "[not available]", "not reported", "not applicable", "[not applicable]")
GEO_NAMES = ("geo_accession", "title", "description")
_CHARACTERISTICS = re.compile(r"(!?sample_)?characteristics_ch(\d)", re.I)
_NEXT_PAIR = re.compile(r"[;,]\s*(?=[^:;,]{1,40}:\s)")
_PAIR = re.compile(r"([^:]*):(.*)|([^=]*)=(.*)", re.S)
# Characters without a width, and hyphens that look like the plain one.
_UNSEEN = str.maketrans("\u2010\u2011", "--", "\u00ad\u200b\u2060\ufeff")
_WITH_UNIT = re.compile(r"(-?\d+(?:\.\d+)?) ?([^\W\d]+)")


def own_sheet(table: Table, cells: pd.DataFrame, parsed: Collection[str] = ()) -> pd.DataFrame | None:
    """The columns of `cells` that tell a matrix's samples apart. A fault in one does not stop the matrix's reading.

    The `parsed` columns hold numbers as Python writes them.
    """
    sheet = {}
    for name, column in cells.set_axis(numbered(cells.columns), axis=1).items():
        if column.nunique() > 1:
            try:
                sheet[name] = _whole(column.to_numpy(float)) if name in parsed else typed(table, column)
            except InputError as error:
                progress.warn(f"The trait {shown(name)!r} was left out. {error}")
    return pd.DataFrame(sheet) if sheet else None


def typed(table: Table, cells: pd.Series) -> np.ndarray:
    """Numbers if the column is one of measurements, where a stray word is an error. Codes such as 007 stay text."""
    texts = np.array([as_seen(text) for text in cells], object)
    kinds = classify(pa.array(texts, pa.string()), UNKNOWN)
    numbers, words = texts[kinds == NUMBER], texts[kinds == WORD]
    measured = len(set(numbers)) >= 5 and len(words) <= len(numbers) / 4 and not CODE.search(str(cells.name))
    all_numbers = len(numbers) and not len(words) and not any(text.lower() == "none" for text in texts)
    if (measured or all_numbers) and not any(re.match(r"0\d|\d{16}", number) for number in numbers):
        return _whole(table.numbers(cells.to_frame(), UNKNOWN)[:, 0])
    warn_of_spellings(words, f"{shown(cells.name)!r} of {table.name}")
    return np.array([np.nan if text.lower() in NO_VALUE else text for text in texts], object)


def as_seen(text: str) -> str:
    """One spelling for all texts that look the same."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_UNSEEN).split())


def warn_of_spellings(words: Iterable[str], where: str) -> None:
    words = set(words)
    spellings = Counter(word.lower() for word in words)
    if mixed := sorted(word for word in words if spellings[word.lower()] > 1):
        progress.warn(f"In {where}, {listed(mixed)} count as different. Use one spelling.")


def _whole(values: np.ndarray) -> np.ndarray:
    values = np.where(np.isinf(values), np.nan, values)
    return values.astype(int) if ((values == np.rint(values)) & (np.abs(values) < 2**53)).all() else values


def geo_cells(table: Table) -> pd.DataFrame:
    """A row for each sample of a series matrix: its `GEO_NAMES` and its characteristics, or else its source."""
    lines = table.sample_lines
    width = int(lines.widths.max(initial=1))
    grid = lines.text(np.arange(width)).to_numpy(zero_copy_only=False).reshape(len(lines), width)
    names = numbered(name.lower().removeprefix("!sample_") for name in grid[:, 0])
    cells = pd.DataFrame(grid[:, 1:].T, [lines.lines.max(initial=1)] * (width - 1), names, object)
    traits = spread_characteristics(cells.filter(regex="^characteristics"))
    traits = traits if (traits.nunique() > 1).any() else cells.filter(regex="^source_name")
    return pd.concat([cells.filter(GEO_NAMES), traits.drop(columns=list(GEO_NAMES), errors="ignore")], axis=1)


def geo_traits(table: Table, samples: Sequence[str]) -> pd.DataFrame:
    """The traits of the `samples` in a series matrix's own table, if its description has them all."""
    cells = geo_cells(table)
    rows = {name: row for row, name in enumerate(cells.get("geo_accession", ()))}
    if not rows.keys() >= set(samples):
        return pd.DataFrame()
    return cells.iloc[[rows[name] for name in samples]].drop(columns=list(GEO_NAMES), errors="ignore")


def spread_characteristics(cells: pd.DataFrame) -> pd.DataFrame:
    """Give each key of GEO's cells such as "age: 30" a column. A sample that lacks one has the later ones shifted."""
    traits: dict[str, list[str]] = {}
    spread = []
    for name in cells:
        if not (column := _CHARACTERISTICS.match(name)) or not cells[name].str.contains("[:=]").any():
            continue
        spread.append(name)
        for row, cell in enumerate(cells[name]):
            for pair in _NEXT_PAIR.split(cell):
                if parts := _PAIR.fullmatch(pair):
                    trait, value = (part.strip() for part in parts.groups() if part is not None)
                    trait = trait.lower() + ("" if column[2] == "1" else f" ch{column[2]}")
                    traits.setdefault(trait, [""] * len(cells))[row] = value
    # GEOquery has made its own columns of them, named as in "age:ch1".
    taken = {key(name).removesuffix("ch1") for name in cells}
    new = {name: _without_unit(values) for name, values in traits.items() if name and key(name) not in taken}
    return pd.concat([cells.drop(columns=spread), pd.DataFrame(new, cells.index, dtype=object)], axis=1)


def _without_unit(values: list[str]) -> list[str]:
    """Ages such as "45 years" are too many to be categories."""
    found = {value: _WITH_UNIT.fullmatch(value) for value in values if value.lower() not in (*NO_VALUE, *UNKNOWN)}
    units = {match and match[2] for match in found.values()}
    if len(found) <= MOST_LEVELS or len(units) != 1 or None in units:
        return values
    return [match[1] if (match := found.get(value)) else "" for value in values]
