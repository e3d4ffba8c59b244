"""The sweep of beta."""

from typing import Any

from cybridge.report.plots.canvas import Place
from cybridge.report.plots.keys import legend
from cybridge.report.plots.marks import (
    ACCENT,
    DASHED,
    DOTTED,
    INK,
    SOFT,
)


def beta_sweep(study: Any) -> Place:
    sweep, place = study.evaluation.beta.sort_values("beta"), Place.new()
    if "precision" in sweep:
        upper, sizes = place.stacked_axes("Beta", "Precision", "Edges")
        upper.line(sweep["beta"], sweep["precision"].astype(float), ACCENT, "ellipse", label="Precision")
        upper.line(sweep["beta"], sweep["chance"].astype(float), SOFT, dashes=DASHED, label="By chance")
        upper.y.span(0)
    else:
        upper = sizes = place.axes(xlabel="Beta", ylabel="Edges", left=0.6)
    sizes.line(sweep["beta"], sweep["edges"], SOFT, "ellipse")
    sizes.y.span(0, 1.15 * sweep["edges"].max() + 1)
    sizes.y.whole = True
    for axes in [upper] if upper is sizes else [upper, sizes]:
        axes.rule(INK, x=study.network.thresholds["beta"], dashes=DOTTED, width=1, label="Used")
    legend(place, upper)
    return place
