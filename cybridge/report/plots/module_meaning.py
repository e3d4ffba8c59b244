"""What a module may do: its terms, and its candidate regulators."""

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.report.plots.axes import Axes, minus_log10
from cybridge.report.plots.canvas import Place
from cybridge.report.plots.keys import Entry, draw_key
from cybridge.report.plots.labels import GAP, Rows, row_axes
from cybridge.report.plots.lettering import (
    TINY,
    p_text,
    widest,
)
from cybridge.report.plots.marks import (
    FAINT,
    SOFT,
)
from cybridge.report.plots.module_subject import Subject

SAME_GENES = 0.6  # The Jaccard index from which a term only repeats a stronger one.


def terms_panel(place: Place, subject: Subject) -> None:
    every = terms_of(subject.study, subject.id)
    if every.empty:
        return place.paragraph("No term is significant.")
    table = distinct(every, subject.room.bars)
    rows = Rows([f"{row.name} ({row.ontology})" for row in table.itertuples()], min(0.56 * place.width, 3.1))
    counts = [f"{count:,} of {size:,}" for count, size in zip(table["count"], table["size"], strict=True)]
    axes = _bars_with_notes(place, rows, "\N{MINUS SIGN}log10 adjusted p", counts)
    fewer = (table["fold"] < 1).to_numpy()
    colours = np.where(fewer, FAINT, subject.colour)
    axes.bars(minus_log10(table["p_adjusted"]), colours)
    axes.x.span(0)
    draw_key(place, ("", [Entry.dot("Fewer genes than expected", FAINT, "rectangle")] * bool(fewer.any())))
    chosen = f" Of {len(every):,} significant terms, these are the strongest that differ in their genes."
    return place.paragraph(f"Counts are the term's genes that are in the module.{chosen * (len(table) < len(every))}")


def terms_of(study: Study, module: str) -> pd.DataFrame:
    """Its significant terms, the strongest first."""
    assert study.enrichment
    nested = study.enrichment.submodule_table
    table, key = (
        (nested, "submodule") if "." in module and nested is not None else (study.enrichment.significant, "module")
    )
    return table[table[key].astype(str) == module].sort_values("p", kind="stable")


def distinct(terms: pd.DataFrame, most: int) -> pd.DataFrame:
    kept: dict[int, set[str]] = {}
    for row, genes in enumerate(map(set, terms["genes"])):
        if all(len(genes & other) <= SAME_GENES * len(genes | other) for other in kept.values()):
            kept[row] = genes
        if len(kept) == most:
            break
    return terms.iloc[list(kept)]


def regulators_panel(place: Place, subject: Subject) -> None:
    assert subject.study.regulators
    table = subject.study.regulators.table
    table = table[table["id"] == subject.id]
    table = table[(table["evidence"] != "targets") | (table["rank"] <= subject.room.bars / 2)]
    table = table.drop_duplicates("regulator").head(subject.room.bars)
    if table.empty:
        return place.paragraph("No transcription factor follows it, or has its known targets enriched in it.")
    notes = [
        f"{row.count} of {row.size:,}, p {p_text(row.p_adjusted)}" if row.evidence == "targets" else ""
        for row in table.itertuples()
    ]
    axes = _bars_with_notes(
        place, Rows(table["regulator"].tolist(), 0.3 * place.width), "Correlation with the eigengene", notes
    )
    correlation, member = table["correlation"].to_numpy(float), table["member"].to_numpy(bool)
    colours = np.where(member, subject.colour, FAINT)
    axes.bars(correlation, colours)
    axes.x.span(-1 if (correlation < 0).any() else 0, 1)
    axes.x.steps = 2 if any(notes) else 5
    axes.rule(SOFT, x=0, layer=3)
    kinds = [(True, "In the module", subject.colour), (False, "Outside it", FAINT)]
    draw_key(
        place, ("", [Entry.dot(label, colour, "rectangle") for inside, label, colour in kinds if inside in member])
    )
    targets = " Counts are the known targets that are in the module, with their adjusted p." * any(notes)
    absent = " A factor without a bar was not among the genes analysed." * bool(np.isnan(correlation).any())
    return place.paragraph(f"This is association, not proof of regulation.{targets}{absent}")


def _bars_with_notes(place: Place, rows: Rows, xlabel: str, notes: list[str]) -> Axes:
    """Axes for a bar in each row, with a note to the right of it."""
    axes = row_axes(place, rows, xlabel, right=0.14 + widest(notes, TINY))
    place.sheet.write(axes.x.end + GAP, axes.y.at(range(len(notes))), notes, size=TINY, colour=SOFT)
    return axes
