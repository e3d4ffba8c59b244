"""The colours of every view and plot.

The palette opens with the seven of Okabe and Ito. Each later colour is the one farthest, in CIELAB, from all before it
under normal vision and under simulated protanopia, deuteranopia and tritanopia (Machado et al. 2009), so the largest
modules get the colours that are easiest to tell apart.
"""

from collections.abc import Sequence

# fmt: off
PALETTE = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#484018", "#A0F078", "#800070",
    "#2830A0", "#B0A058", "#9880F8", "#00F8A8", "#704050", "#B05048", "#884808", "#90E8F8", "#F87890", "#806090",
    "#F0B888", "#F878E0", "#709828", "#B80078", "#A00028", "#D0A8D0", "#A8D040", "#007038", "#F04868", "#B060D0",
    "#78B098", "#683090", "#907030", "#B0B850", "#702858", "#7888C0", "#7050C8", "#801038", "#B0D8B8", "#30D078",
)
# fmt: on
GREY = "#C4C4C4"
INK = "#1F2328"
FOCUS = "#FF1F1F"
UP = "#B2182B"
DOWN = "#2166AC"
NEUTRAL = "#EDEDED"
POSITIVE = "#8F97A1"
NEGATIVE = "#C2378F"
REGION_OPACITY = 0.1
CONDITIONS = ("#009E73", "#E69F00")


def module_colour(module: int) -> str:
    """The colour of a module, counted from 1. The palette starts again after 40."""
    return PALETTE[(module - 1) % len(PALETTE)]


def group_colour(group: int) -> str:
    """The colour of a term group, counted from 1. It starts at the ninth, so that group 1 is not taken for module 1."""
    return module_colour(group + 8)


def list_colours(lists: Sequence[str], conditions: Sequence[str] = ()) -> dict[str, str]:
    """The colour of each enriched gene list: that of its condition or module, or else by its place."""
    if lists and set(lists) <= set(conditions):
        return {name: CONDITIONS[list(conditions).index(name)] for name in lists}
    if all(name.isdecimal() for name in lists):
        return {name: module_colour(int(name)) for name in lists}
    return {name: module_colour(place) for place, name in enumerate(lists, 1)}
