"""Where everything goes: regions side by side, related ones together, with room for a caption above each."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from cybridge.views.discs import Discs, Obstacles, joined
from cybridge.views.headlines import make_room
from cybridge.views.packing import pack, pack_round

MOST_CAPTIONS = 40  # Smaller modules get their number alone, and the legend has their names.
LETTER = 0.56  # the width of an average letter,
CAPITAL = 0.68  # that of a capital, and
LINE = 1.2  # the height of a line, as multiples of the font size
GENE_SPACING = 54
ALWAYS = 3  # the standing of a node that gets a large label in any view
SMALLEST_HEADLINE = 15
LONGEST_WORD = 32
Pairs = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Layout:
    """Positions are complex numbers, x + yi with y downwards.

    `places` and `headlines` (the font size of a large label, or 0) are by node, and the rest by region.
    """

    places: np.ndarray
    headlines: np.ndarray
    centres: np.ndarray
    radii: np.ndarray
    captions: list[tuple[str, ...]]
    fonts: np.ndarray
    depths: np.ndarray


def ends(nodes: pd.Index, edges: pd.DataFrame) -> Pairs:
    """The row numbers of each edge's two nodes."""
    return nodes.get_indexer(edges["source"]), nodes.get_indexer(edges["target"])


def wrap(text: str, letters: int, lines: int) -> tuple[str, ...]:
    """Lines of `letters`, or as wide as the longest word. A module's number stays with the word after it."""
    text = text.replace(" · ", "\xa0·\xa0")
    longest = min(max(map(len, re.split("[ -]", text))) + 1, LONGEST_WORD)  # with its hyphen, or the ellipsis
    wrapped = textwrap.wrap(text, max(letters, longest), max_lines=lines, placeholder="…")
    return tuple(line.replace("\xa0", " ") for line in wrapped)


def brief(title: str, letters: int) -> str:
    """A module's title, without the genes in brackets after its name if it has more than `letters`."""
    return title if len(title) <= letters else re.sub(r" \([^()]*, [^()]*\)$", "", title)


def text_boxes(texts: Sequence[Sequence[str]], fonts: np.ndarray) -> np.ndarray:
    """The width + height i of each text, given as its lines."""
    return np.array([LETTER * max(map(len, lines), default=0) + 1j * LINE * len(lines) for lines in texts]) * fonts


def lay_out_genes(
    outer: np.ndarray,
    smallest: np.ndarray,
    pairs: Pairs,
    weight: np.ndarray,
    captions: Sequence[str],
    letters: np.ndarray,
    standing: np.ndarray,
) -> Layout:
    """A disc for each `outer` region, around the discs of its nodes' `smallest` regions, which are counted last.

    The nodes of highest `standing`, and then those with most edges, get room for large labels of `letters`.
    """
    count, spacing = outer.max(initial=-1) + 1, GENE_SPACING
    discs = Discs(smallest, *pairs, weight)
    around = (smallest == outer) & np.isin(outer, outer[smallest != outer])
    strength = np.bincount(np.concatenate(pairs), np.tile(weight, 2), len(outer))
    strength = (strength + standing * strength.max(initial=0)) / np.maximum(letters / 9, 1) ** 4  # symbols before ids
    font = int(spacing * np.sqrt(len(outer)) / (46 if count > 1 else 62))
    wanted = (standing == ALWAYS) | (~around & (font >= SMALLEST_HEADLINE))
    font = max(font, 24 if ALWAYS in standing else 0)
    headlines = font * make_room(
        discs, font * (CAPITAL * letters + 1j * LINE) / spacing, strength, wanted, standing == ALWAYS
    )

    parents = np.arange(len(captions))
    parents[smallest] = outer
    parents, links = parents[count:], _links(smallest, pairs, weight)[count:, count:]
    radii = _radii(spacing * discs.place, smallest, len(captions), spacing)[count:]
    inner, reach = _inside(parents, radii, captions[count:], links, font)
    if len(parents):
        discs.place += np.r_[np.zeros(count), inner.centres / spacing][smallest]
        sizes = (inner.centres, inner.radii, text_boxes(inner.captions, inner.fonts))
        obstacles = Obstacles(parents, *(one / spacing for one in sizes))
        discs.surround(np.flatnonzero(around), obstacles, joined(outer, *pairs, weight))

    places = spacing * discs.place
    radii = _radii(places, outer, count, spacing)
    np.maximum.at(radii, parents, reach + spacing / 4)
    layout = _side_by_side(places, headlines, outer, radii, captions[:count], _links(outer, pairs, weight), spacing)
    return replace(
        layout,
        centres=np.r_[layout.centres, inner.centres + layout.centres[parents]],
        radii=np.r_[layout.radii, inner.radii],
        captions=layout.captions + inner.captions,
        fonts=np.r_[layout.fonts, inner.fonts],
        depths=np.r_[layout.depths, inner.depths],
    )


def _inside(
    parents: np.ndarray, radii: np.ndarray, captions: Sequence[str], links: np.ndarray, largest_font: int
) -> tuple[Layout, np.ndarray]:
    """Discs around the centres of their `parents`, and for each the radius that its parent needs."""
    fonts = np.clip(radii / 4, SMALLEST_HEADLINE, max(largest_font, SMALLEST_HEADLINE + 5)).astype(int)
    widths = np.maximum(2 * radii / (fonts * LETTER), 18).astype(int).tolist()
    lines = [wrap(brief(caption, 2 * width), width, 2) for caption, width in zip(captions, widths, strict=True)]
    boxes, centres, reach = text_boxes(lines, fonts), np.zeros(len(radii), complex), np.zeros(len(radii))
    for parent in np.unique(parents):
        own = parents == parent
        centres[own], reach[own] = pack_round(radii[own], boxes[own], links[np.ix_(own, own)], GENE_SPACING / 4)
    return Layout(np.zeros(0), np.zeros(0), centres, radii, lines, fonts, np.ones(len(radii), int)), reach


def lay_out_terms(
    region: np.ndarray,
    pairs: Pairs,
    weight: np.ndarray,
    captions: Sequence[str],
    leading: np.ndarray,
    module: np.ndarray,
    spacing: float,
) -> Layout:
    """A disc for each region, with its `leading` term on top, under the caption. Those of a `module` stay close."""
    free = ~np.isin(np.arange(len(region)), leading)
    both, number = free[pairs[0]] & free[pairs[1]], np.cumsum(free) - 1
    places = np.zeros(len(region), complex)
    places[free] = spacing * Discs(region[free], number[pairs[0][both]], number[pairs[1][both]], weight[both]).place
    radii = _radii(places[free], region[free], len(captions), spacing)
    places[leading] = -1j * np.where(radii > 0, radii + spacing * 0.25, 0)
    shift = np.where(radii > 0, spacing * 0.36, 0)
    places += 1j * shift[region]
    radii = np.where(radii > 0, radii + shift, spacing * 0.45)
    links = _links(region, pairs, weight) + (module[:, None] == module)
    layout = _side_by_side(places, np.zeros(len(region), int), region, radii, captions, links, spacing)
    layout.headlines[leading] = layout.fonts * 0.93  # bold letters are wider
    return layout


def _radii(places: np.ndarray, region: np.ndarray, count: int, spacing: float) -> np.ndarray:
    radii = np.zeros(count)
    np.maximum.at(radii, region, np.abs(places) + spacing * 0.7)
    return radii


def _links(region: np.ndarray, pairs: Pairs, weight: np.ndarray) -> np.ndarray:
    links = np.zeros((region.max(initial=-1) + 1,) * 2)
    np.add.at(links, (region[pairs[0]], region[pairs[1]]), weight)
    return links + links.T


def _side_by_side(
    places: np.ndarray,
    headlines: np.ndarray,
    region: np.ndarray,
    radii: np.ndarray,
    captions: Sequence[str],
    links: np.ndarray,
    spacing: float,
) -> Layout:
    """Fonts grow with the picture, so that captions can be read when all of it is on the screen."""
    extent = 3 * np.sqrt(np.sum((radii + spacing / 2) ** 2))
    fonts = np.clip(radii / 5, max(extent / 80, 15), max(extent / 62, 18)).astype(int)
    lines = [
        wrap(caption, int(np.clip(1.9 * radius / (font * LETTER), 22, 44)), 4)
        for caption, radius, font in zip(captions, radii, fonts, strict=True)
    ]
    centres = pack(radii, text_boxes(lines, fonts), links, gap=spacing * 0.2 + extent / 200)
    return Layout(places + centres[region], headlines, centres, radii, lines, fonts, np.zeros(len(radii), int))
