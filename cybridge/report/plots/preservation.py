"""How well modules hold in another cohort or condition."""

from typing import Any

import pandas as pd

from cybridge.modules.preservation import VERDICTS
from cybridge.report.plots.canvas import MEDIUM, Place
from cybridge.report.plots.keys import Entry, draw_key
from cybridge.report.plots.labels import name_points
from cybridge.report.plots.marks import (
    ACCENT,
    DASHED,
    FAINT,
    SOFT,
)
from cybridge.report.profiles import SECOND
from cybridge.views import CONDITIONS, UP

MOST_NAMED = 36
SIGNS = {"strong": "ellipse", "moderate": "triangle", "none": "cross"}


def preservation(study: Any) -> Place:
    """In a comparison, the modules of each condition have its colour."""
    if found := study.preservation:
        table = found.table.assign(size=found.table["matched"], found_in=found.found_in)
        colours, nested = {found.found_in: ACCENT}, found.submodule_table.dropna(subset="z_summary")
    else:
        table, nested = study.comparison.preservation, pd.DataFrame({"matched": [], "z_summary": []})
        colours = dict(zip(study.comparison.conditions, CONDITIONS, strict=True))
    table, place = table.dropna(subset="z_summary").reset_index(drop=True), Place.new(MEDIUM)
    axes = place.axes(3, "Genes of the module" + " in both cohorts" * bool(found), "Z summary")
    axes.dots(nested["matched"], nested["z_summary"], FAINT, size=2.5)
    for (origin, verdict), own in table.groupby(["found_in", "verdict"]):
        axes.dots(
            own["size"],
            own["z_summary"],
            UP if found and verdict == "none" else colours[origin],
            size=5,
            shape=SIGNS[verdict],
            opacity=0.9,
            role=verdict,
        )
    for level, *_ in VERDICTS.values():
        axes.rule(SOFT, y=level, dashes=DASHED)
    sizes = pd.concat([table["size"], nested["matched"]])
    axes.x.span(sizes.min() / 1.4, sizes.max() * 1.4)
    axes.x.log = True
    # Those that fail are the finding, so they are named first.
    named = table.assign(holds=table["verdict"] != "none").sort_values(["holds", "size"], ascending=[True, False])
    named = named.head(MOST_NAMED)
    ids = [
        SECOND * (origin != next(iter(colours))) + str(one) for one, origin in named[["module", "found_in"]].to_numpy()
    ]
    points = table["size"].astype(float) + 1j * table["z_summary"]
    name_points(place.sheet, axes, points[named.index], ids, points)
    shade = ACCENT if found else SOFT
    verdicts = [
        Entry.dot(one, UP if found and one == "none" else shade, shape)
        for one, shape in SIGNS.items()
        if (table["verdict"] == one).any()
    ]
    origins = [Entry.dot(name, colour, "rectangle") for name, colour in colours.items()]
    submodules = [Entry.dot("Submodule", FAINT, size=2.5)] if len(nested) else []
    draw_key(place, ("Preservation", verdicts), ("", submodules), ("Found in", origins * (not found)))
    place.paragraph(
        f"Numbers are modules. Moderate preservation takes a Z summary above {VERDICTS['moderate'][0]}, and strong "
        f"preservation one above {VERDICTS['strong'][0]} (dashed lines). Both also take enough correlation among "
        "the module's genes."
    )
    return place
