"""The module or submodule that a figure is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cybridge.analyses import Study
from cybridge.modules.result import lineage
from cybridge.report.plots.canvas import HEIGHT
from cybridge.report.plots.marks import (
    ACCENT,
)
from cybridge.report.profiles import FIGURE, Limits, Profiles, module_label, module_names
from cybridge.views import module_colour
from cybridge.wording import count


@dataclass(frozen=True)
class Room:
    """What a panel has room for: its `limits`, the `height` of its axes, and so many `bars`."""

    limits: Limits
    height: float
    bars: int


ALONE = Room(FIGURE, height=HEIGHT, bars=10)
ON_A_PAGE = Room(replace(FIGURE, rows=10, nodes=15, edges=40), height=1.25, bars=5)


class Subject:
    def __init__(self, study: Study, module: int | str, by: Sequence[str], room: Room) -> None:
        self.study, self.room, self.profiles = study, room, Profiles(study, room.limits)
        self.profile = self.profiles.of(module, by)
        self.id, top = self.profile.id, lineage(self.profile.id)[0]
        self.is_compared = not top.isdecimal()  # Those of a comparison, such as J1 and B1, have no tables of their own.
        self.colour = ACCENT if self.is_compared else module_colour(int(top))

    @cached_property
    def title(self) -> str:
        words = filter(None, [module_label(self.study, self.id), module_names(self.study).get(self.id)])
        return f"{' · '.join(words)} ({count(len(self.profile.genes), 'gene')})"

    def symbols(self, genes: np.ndarray) -> list[str]:
        return self.study.identity.labels.iloc[genes].tolist()

    def top(self, shown: int) -> str:
        """Words for its first genes."""
        every = len(self.profile.genes)
        return f"Its top {shown} of {every:,} genes by membership" if shown < every else f"Its {every} genes"
