"""The sweep of beta."""

from typing import Any

from cybridge.report.plots.canvas import ACCENT, INK, SOFT, Place, whole_numbers
from cybridge.report.plots.keys import legend


def beta_sweep(study: Any) -> Place:
    sweep, place = study.evaluation.beta.sort_values("beta"), Place.new()
    if "precision" in sweep:
        upper, sizes = place.stacked_axes("Beta", "Precision", "Edges")
        upper.plot(sweep["beta"], sweep["precision"].astype(float), "o-", color=ACCENT, label="Precision")
        upper.plot(sweep["beta"], sweep["chance"].astype(float), "--", color=SOFT, label="By chance")
        upper.set_ylim(0, None)
    else:
        upper = sizes = place.axes(xlabel="Beta", ylabel="Edges", left=0.6)
    sizes.plot(sweep["beta"], sweep["edges"], "o-", color=SOFT)
    sizes.set_ylim(0, 1.15 * sweep["edges"].max() + 1)
    whole_numbers(sizes.yaxis, 4)
    for axes in dict.fromkeys((upper, sizes)):
        axes.axvline(study.network.thresholds["beta"], color=INK, linestyle=":", linewidth=1, label="Used")
    legend(place, upper)
    return place
