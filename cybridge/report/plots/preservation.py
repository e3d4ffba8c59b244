"""How well modules hold in another cohort or condition."""

from typing import Any

import pandas as pd

from cybridge.modules.preservation import VERDICTS
from cybridge.report.plots.canvas import ACCENT, FAINT, MEDIUM, SOFT, Place, dots, log_scale
from cybridge.report.plots.keys import Mark, draw_key
from cybridge.report.plots.labels import name_points
from cybridge.report.plots.lettering import TINY
from cybridge.views import CONDITIONS

MOST_NAMED = 40
SHAPES = {"strong": "o", "moderate": "^", "none": "X"}


def preservation(study: Any) -> Place:
    """In a comparison, the modules of each condition have its colour."""
    if found := study.preservation:
        table = found.table.assign(size=found.table["matched"], found_in=found.found_in)
        colours, nested = {found.found_in: ACCENT}, found.submodule_table.dropna(subset="z_summary")
    else:
        table, nested = study.comparison.preservation, pd.DataFrame({"matched": [], "z_summary": []})
        colours = dict(zip(study.comparison.conditions, CONDITIONS, strict=True))
    table, place = table.dropna(subset="z_summary"), Place.new(MEDIUM)
    axes = place.axes(3, "Genes of the module" + " in both cohorts" * bool(found), "Z summary", right=0.6)
    dots(axes, nested["matched"], nested["z_summary"], FAINT, size=2.5)
    for (origin, verdict), own in table.groupby(["found_in", "verdict"]):
        dots(axes, own["size"], own["z_summary"], colours[origin], size=5, marker=SHAPES[verdict], alpha=0.9)
    for level, *_ in VERDICTS.values():
        axes.axhline(level, color=SOFT, linestyle="--", linewidth=0.6, zorder=0)
        axes.text(1.01, level, f"Z = {level}", transform=axes.get_yaxis_transform(), va="center", size=TINY, color=SOFT)
    sizes = pd.concat([table["size"], nested["matched"]])
    axes.set_xlim(sizes.min() / 1.4, sizes.max() * 1.4)
    log_scale(axes.xaxis)
    # Those that fail are the finding, so they are named first.
    named = table.sort_values("size", ascending=False).sort_values(
        "verdict", key=lambda v: v == "strong", kind="stable"
    )
    named = named.head(MOST_NAMED)
    name_points(axes, named["size"], named["z_summary"], named["module"].tolist(), table[["size", "z_summary"]])
    shade = ACCENT if found else SOFT
    verdicts = [Mark.point(one, shade, shape) for one, shape in SHAPES.items() if (table["verdict"] == one).any()]
    origins = [Mark.point(name, colour, "s") for name, colour in colours.items()]
    submodules = [Mark.point("Submodule", FAINT, size=2.5)] if len(nested) else []
    draw_key(place, ("Preservation", verdicts), ("", submodules), ("Found in", origins * (not found)))
    place.paragraph(
        "Numbers are modules. Moderate preservation takes a Z summary above the lower line, and strong preservation "
        "one above the upper. Both also take enough correlation among the module's genes."
    )
    return place
