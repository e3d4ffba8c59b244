"""A module's genes: the network of its hubs, and their membership against their significance for a trait."""

from typing import Any

import numpy as np

from cybridge.modules.result import HUBS
from cybridge.report.plots.canvas import EDGE, Place
from cybridge.report.plots.keys import Entry, draw_key
from cybridge.report.plots.labels import backing, box_of, name_points
from cybridge.report.plots.lettering import (
    TINY,
    number,
    widest,
    wrap,
)
from cybridge.report.plots.marks import (
    DOTTED,
    INK,
    Lines,
)
from cybridge.report.plots.module_samples import fitted_line
from cybridge.report.plots.module_subject import Subject
from cybridge.report.profiles import HubNetwork
from cybridge.views.colours import NEGATIVE, POSITIVE

THINNEST, THICKEST = 0.4, 2.0
_HUB: dict[str, Any] = {"shape": "diamond", "edge": INK, "opacity": 1, "layer": 4}


def hub_network_panel(place: Place, subject: Subject) -> None:
    network, colour = subject.profile.network, subject.colour
    assert network
    names = [wrap(name, place.width / 3.2, TINY) for name in subject.symbols(network.genes)]
    radius = min(place.width / 2 - EDGE - 0.08 - widest(names, TINY), 0.25 + 0.4 * subject.room.height)
    points, centres, sizes = _arranged(network, names, radius)
    half = max(np.abs(centres.imag) + sizes.imag / 2) + 0.05
    axes = place.bare_axes(2 * half)
    axes.x.span(-axes.x.length / 2, axes.x.length / 2)
    axes.y.span(-half, half)

    strength, negative = np.abs(network.correlation), network.correlation < 0
    low, high = np.floor(100 * strength.min(initial=0.99)) / 100, np.ceil(100 * strength.max(initial=0.01)) / 100
    widths = np.interp(strength, (low, high), (THINNEST, THICKEST)).round(1)
    dotted = ~network.in_network & bool(subject.study.network)
    for width, opposed, broken in np.unique(np.c_[widths, negative, dotted], axis=0):
        own = network.edges[(widths == width) & (negative == opposed) & (dotted == broken)]
        shade, dashes = NEGATIVE if opposed else POSITIVE, DOTTED if broken else ()
        axes.add(Lines(points[own], shade, width, dashes, opacity=0.75, role="edges"))
    hubs, others = points[: network.hubs], points[network.hubs :]
    axes.dots(others.real, others.imag, colour, size=7, opacity=1, layer=4)
    axes.dots(hubs.real, hubs.imag, colour, size=8, **_HUB)

    axes.add(backing(centres, sizes))
    axes.write(centres, names, size=TINY)

    kinds = [Entry.dot("Hub", colour, "diamond", 5.5, INK)]
    kinds += [Entry.line("EnGNet edge", POSITIVE)] * bool(network.in_network.any())
    kinds += [Entry.line("Other link", POSITIVE, dashes=DOTTED)] * bool(dotted.any())
    kinds += [Entry.line("Negative", NEGATIVE)] * bool(negative.any())
    scale = [Entry.line(f"{value:.2f}", POSITIVE, width) for value, width in ((low, THINNEST), (high, THICKEST))]
    draw_key(place, ("", kinds), ("Pearson correlation", scale))
    place.paragraph(f"{subject.top(len(names))}.")


def _arranged(network: HubNetwork, names: list[str], radius: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The nodes, and the centres and boxes of their names. If those are long, all nodes go on two arcs."""
    ways, sizes = network.x + 1j * network.y, np.array([box_of(name, TINY) for name in names])
    points, outer, ways = radius * ways, np.abs(ways) > 0.9, ways / np.abs(ways)
    sideways = np.sign(ways.real.round(1)) * outer
    upward = np.where(sideways, ways.imag, np.where(ways.imag < 0, -1, 1))
    if sizes[: network.hubs].real.max() > 0.58 * radius:
        turn, each = np.argsort(np.argsort(np.angle(ways * 1j), kind="stable")), (len(names) + 1) // 2
        sideways, upward = np.where(turn < each, -1, 1), np.zeros(len(names))
        y = sideways * ((2 * (turn % each) + 1) / each - 1)
        points = radius * sideways * np.sqrt(1 - y**2) + 1j * y * max(
            1.1 * radius, each * (sizes.imag.max() + 0.04) / 2
        )
    centres = points + sideways * (sizes.real / 2 + 0.07) + 1j * upward * (sizes.imag / 2 + 0.07 - 0.04 * abs(sideways))
    return points, centres, sizes


def membership_panel(place: Place, subject: Subject) -> None:
    profile, found = subject.profile, subject.profile.significance
    if found is None:
        return place.paragraph("No trait that was tested is among these columns.")
    ylabel = f"Gene significance for {found.trait}"
    axes = place.axes(subject.room.height, "Membership (correlation with the eigengene)", ylabel)
    hub = np.isin(found.genes, profile.genes[:HUBS])
    size = float(np.clip(45 / len(hub) ** 0.5, 1.8, 4))
    axes.dots(found.membership[~hub], found.effect[~hub], subject.colour, size=size, opacity=0.6, role="genes")
    axes.dots(found.membership[hub], found.effect[hub], subject.colour, size=4.4, role="genes", **_HUB)
    fitted_line(axes, found.membership, found.effect)
    axes.x.margin, axes.y.margin = 0.12, 0.1
    axes.x.words = axes.y.words = lambda value: number(value, ".4g") * int(abs(value) <= 1.000001)
    points = found.membership + 1j * found.effect
    name_points(place.sheet, axes, points[hub], subject.symbols(found.genes[hub]), points, backed=True)
    # The usual p-value takes the genes to be independent, which those of a module are not.
    kind = "a correlation" if found.signed else "from 0 to 1"
    return place.paragraph(f"r = {number(found.correlation, '.2f')}. Diamonds are hubs. Significance is {kind}.")
