"""Where everything goes: regions side by side, related ones together, with room for a caption above each."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cybridge.views.discs import Discs
from cybridge.views.packing import pack

MOST_CAPTIONS = 40  # Smaller modules get their number alone, and the legend has their names.
LETTER = 0.56  # the width of an average letter,
CAPITAL = 0.68  # that of a capital, and
LINE = 1.2  # the height of a line, as multiples of the font size
MOST_HEADLINES = 50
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


def ends(nodes: pd.Index, edges: pd.DataFrame) -> Pairs:
    """The row numbers of each edge's two nodes."""
    return nodes.get_indexer(edges["source"]), nodes.get_indexer(edges["target"])


def wrap(text: str, letters: int, lines: int) -> tuple[str, ...]:
    """Lines of `letters`, or as wide as the longest word. A module's number stays with the word after it."""
    text = text.replace(" · ", "\xa0·\xa0")
    longest = min(max(map(len, re.split("[ -]", text))) + 1, LONGEST_WORD)  # with its hyphen, or the ellipsis
    wrapped = textwrap.wrap(text, max(letters, longest), max_lines=lines, placeholder="…")
    return tuple(line.replace("\xa0", " ") for line in wrapped)


def text_boxes(texts: Sequence[Sequence[str]], fonts: np.ndarray) -> np.ndarray:
    """The width + height i of each text, given as its lines."""
    return np.array([LETTER * max(map(len, lines), default=0) + 1j * LINE * len(lines) for lines in texts]) * fonts


def lay_out_genes(
    region: np.ndarray,
    pairs: Pairs,
    weight: np.ndarray,
    captions: Sequence[str],
    letters: np.ndarray,
    standing: np.ndarray,
    spacing: float,
) -> Layout:
    """A disc for each region. Its nodes of highest `standing`, then of most edges, get large labels of `letters`."""
    discs = Discs(region, *pairs, weight)
    headlines = np.zeros(len(region), int)
    if (font := int(spacing * np.sqrt(len(region)) / (46 if len(captions) > 1 else 62))) >= SMALLEST_HEADLINE:
        # A box reaches half a unit past the label on each side, so that no other node touches it.
        boxes = font * (CAPITAL * letters + 1j * LINE) / spacing + 0.7 + 0.95j
        centres = discs.place + 1j * (boxes.imag / 2 - 0.05)
        strength = np.bincount(np.concatenate(pairs), np.tile(weight, 2), len(region))
        strength = strength + standing * strength.max()
        strength = strength / np.maximum(letters / 9, 1) ** 4  # a symbol says more than a long id
        if len(chosen := _choose_headlines(region, centres, boxes, strength)):
            discs.clear(chosen, centres[chosen], boxes[chosen])
            headlines[chosen] = font
    places = spacing * discs.place
    radii = _radii(places, region, len(captions), spacing)
    return _side_by_side(places, headlines, region, radii, captions, _links(region, pairs, weight), spacing)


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
    return Layout(places + centres[region], headlines, centres, radii, lines, fonts)


def _choose_headlines(region: np.ndarray, centres: np.ndarray, boxes: np.ndarray, strength: np.ndarray) -> np.ndarray:
    """Regions take turns by their size, each with its strongest node whose box lies inside and clear of others."""
    sizes = np.bincount(region)[region]
    turn = pd.Series(-strength).groupby(region).rank(method="first").to_numpy() / np.sqrt(sizes)
    corner = np.hypot(np.abs(centres.real) + boxes.real / 2, np.abs(centres.imag) + boxes.imag / 2)
    order = np.argsort(turn, kind="stable")[: len(region) // 4]
    chosen: list[int] = []
    for node in order[(corner < 0.65 * np.sqrt(sizes) + 1.5)[order]][: 10 * MOST_HEADLINES]:
        apart, needed = centres[chosen] - centres[node], (boxes[chosen] + boxes[node]) / 2 + 0.5 + 1.5j
        near = (np.abs(apart.real) < needed.real) & (np.abs(apart.imag) < needed.imag)
        if len(chosen) < MOST_HEADLINES and not np.any(near & (region[chosen] == region[node])):
            chosen.append(node)
    return np.array(chosen, int)
