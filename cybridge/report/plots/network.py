"""Plots of the network: how its thresholds were chosen, and its shape."""

from typing import Any

from cybridge.report.plots.canvas import Place
from cybridge.report.plots.keys import legend
from cybridge.report.plots.marks import (
    ACCENT,
    DOTTED,
    INK,
    SOFT,
)


def threshold_sweep(study: Any) -> Place:
    network, place = study.network, Place.new()
    sweep = network.sweep[network.sweep["edges"] > 0].sort_values("spearman")
    threshold = "Spearman threshold" + (", on damped values" if network.damped else "")
    sizes, chance = place.stacked_axes(threshold, "Number", "By chance")
    sizes.line(sweep["spearman"], sweep["edges"], ACCENT, "ellipse", label="Edges")
    sizes.line(sweep["spearman"], sweep["genes"], "#e69f00", "rectangle", label="Genes")
    chance.line(sweep["spearman"], sweep["chance_share"], SOFT, "ellipse")
    for axes in (sizes, chance):
        axes.rule(INK, x=network.thresholds["spearman"], dashes=DOTTED, width=1, label="Used")
    sizes.y.span(sweep[["edges", "genes"]].min(axis=None) / 1.7, sweep[["edges", "genes"]].max(axis=None) * 1.7)
    sizes.y.log = True
    legend(place, sizes)
    chance.y.span(0, max(0.06, 1.1 * sweep["chance_share"].fillna(0).max()))
    chance.y.steps, chance.y.words = 4, "{:.0%}".format
    return place


def degree_distribution(study: Any) -> Place:
    degrees, place = study.network.genes["degree"], Place.new()
    counts = degrees[degrees > 0].value_counts()
    axes = place.axes(xlabel="Links of a gene", ylabel="Genes", left=0.55)
    axes.dots(counts.index, counts, ACCENT, size=4, opacity=1)
    axes.x.span(0.8, 1.6 * counts.index.max() + 1)
    axes.y.span(0.7, 1.6 * counts.max() + 1)
    axes.x.log = True
    axes.y.log = True
    return place


def damping(study: Any) -> Place:
    edges, place = study.network.edges, Place.new()
    axes = place.axes(xlabel="Plain Spearman", ylabel="Damped Spearman")
    axes.dots(edges["plain_spearman"], edges["spearman"], ACCENT, size=1.8)
    axes.diagonal()
    return place
