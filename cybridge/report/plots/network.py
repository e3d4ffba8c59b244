"""Plots of the network: how its thresholds were chosen, and its shape."""

from typing import Any

from matplotlib.ticker import PercentFormatter

from cybridge.report.plots.canvas import ACCENT, FAINT, INK, SOFT, Place, dots, log_scale
from cybridge.report.plots.keys import legend


def threshold_sweep(study: Any) -> Place:
    network, place = study.network, Place.new()
    sweep = network.sweep[network.sweep["edges"] > 0].sort_values("spearman")
    threshold = "Spearman threshold" + (", on damped values" if network.damped else "")
    sizes, chance = place.stacked_axes(threshold, "Number", "By chance")
    sizes.plot(sweep["spearman"], sweep["edges"], "o-", color=ACCENT, label="Edges")
    sizes.plot(sweep["spearman"], sweep["genes"], "s-", color="#e69f00", label="Genes")
    chance.plot(sweep["spearman"], sweep["chance_share"], "o-", color=SOFT, clip_on=False)
    for axes in (sizes, chance):
        axes.axvline(network.thresholds["spearman"], color=INK, linestyle=":", linewidth=1, label="Used")
    log_scale(sizes.yaxis)
    legend(place, sizes)
    chance.set_ylim(0, max(0.06, 1.1 * sweep["chance_share"].fillna(0).max()))
    chance.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return place


def degree_distribution(study: Any) -> Place:
    degrees, place = study.network.genes["degree"], Place.new()
    counts = degrees[degrees > 0].value_counts()
    axes = place.axes(xlabel="Links of a gene", ylabel="Genes", left=0.55)
    dots(axes, counts.index, counts, ACCENT, size=4, alpha=1)
    axes.set(xlim=(0.8, 1.6 * counts.index.max() + 1), ylim=(0.7, 1.6 * counts.max() + 1))
    log_scale(axes.xaxis)
    log_scale(axes.yaxis)
    return place


def damping(study: Any) -> Place:
    edges, place = study.network.edges, Place.new()
    axes = place.axes(xlabel="Plain Spearman", ylabel="Damped Spearman")
    dots(axes, edges["plain_spearman"], edges["spearman"], ACCENT, size=1.8)
    axes.axline((0, 0), slope=1, color=FAINT, linewidth=0.8, zorder=0)
    return place
