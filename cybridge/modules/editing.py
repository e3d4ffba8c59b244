"""Merging, splitting and renaming modules by hand. Those that an edit does not touch keep their ids."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model import Expression
from cybridge.modules.assembly import assignment, letters
from cybridge.modules.eigengenes import first_components
from cybridge.modules.nesting import Node
from cybridge.modules.result import Modules, lineage
from cybridge.modules.space import DAMPING, Space, spaces
from cybridge.modules.stability import stability
from cybridge.modules.top_level import UNRELATED, halves
from cybridge.pairs import Compute, standardise
from cybridge.progress import warn
from cybridge.wording import count, listed, shown

FEWEST_GENES = 3  # in what a split leaves


class Editor:
    """Takes edits, by the ids that the modules had at the start or got from an edit, and keeps a `record` of them."""

    def __init__(self, modules: Modules, expression: Expression) -> None:
        self.modules, self.expression = modules, expression
        self.sets = dict(modules.rows)
        self.moved = {one: one for one in self.sets}  # from an id at the start to that of the same genes now
        self.changed: set[str] = set()
        self.names: dict[str, str] = {}
        self.record: list[str] = []
        self.highest = int(modules.module_table.index.max()) if self.sets else 0

    def merge(self, ids: Sequence[str]) -> None:
        """The first takes in the others, which become its submodules."""
        first, *others = dict.fromkeys(map(self._now, ids))
        if not others or len({lineage(one)[:-1] == lineage(first)[:-1] for one in (first, *others)}) > 1:
            raise InputError(
                f"`merge` cannot join {listed(ids)}. Name two or more modules, or submodules of the same parent."
            )
        profiles = first_components(self._rows, [self.sets[one] for one in (first, *others)])[0]
        least = (profiles[1:] @ profiles[0]).min()
        correlation = f"r = {least:.2f}" if len(others) == 1 else f"r >= {least:.2f}"
        if least < UNRELATED:
            warn(f"The eigengenes of {listed(ids)} have r = {least:.2f}, so the merged {first} is not one pattern.")
        for other in others:
            self.sets[first] = np.union1d(self.sets[first], self.sets[other])
            self._move(other, new := self._spare_in(first))
            self.record.append(
                f"Merged {_called(other)} into {_called(first)} (eigengenes: {correlation}), as submodule {new}."
            )
        self.changed.add(first)

    def split(self, given: str) -> None:
        """Make a submodule a module of its own, or halve a module along its longest axis."""
        one = self._now(given)
        self.highest += 1
        new = str(self.highest)
        if "." in one:
            leaving, above = self.sets[one], lineage(one)[:-1]
            self._move(one, new)
            how = f"Made submodule {one} a module of its own, {new}"
        else:
            leaving, above = self._smaller_half(one), [one]
            self.sets[new] = leaving
            for child in self._children(one):
                if self.sets[child][0] in leaving:
                    self._move(child, self._spare_in(new))
            self.changed.add(new)
            how = f"Split module {one} along the axis on which its genes differ most, which gave module {new}"
        for parent in above:
            self.sets[parent] = np.setdiff1d(self.sets[parent], leaving)
        self.changed.update(above)
        if min(len(leaving), len(self.sets[above[0]])) < FEWEST_GENES:
            raise InputError(f"`split` would leave under {FEWEST_GENES} genes in a part of {_called(above[0])}.")
        self.record.append(f"{how} ({count(len(leaving), 'gene')}).")

    def rename(self, given: str, name: str) -> None:
        one = self._now(given)
        self.names[one] = name
        self.record.append(f'Named {_called(one)} "{name}".')

    def finish(self, seed: int, compute: Compute) -> Modules:
        """The modules as edited. If their genes changed, they lack the names that terms give."""
        modules, sets = self.modules, {one: rows for one, rows in self.sets.items() if len(rows)}
        names, labels = (self._carried(given) for given in (modules.given_names, modules.given_labels))
        names = pd.Series((names.to_dict() if names is not None else {}) | self.names, dtype=object)
        modules = replace(modules, given_names=names if len(names) else None, given_labels=labels)
        if not self.changed:
            return modules
        ids = pd.Index(list(sets), dtype=object, name="id")
        evidence = pd.DataFrame(self._carried(modules.evidence)).reindex(index=ids, columns=["support", "stability"])
        evidence = evidence.astype(float)
        if evidence["stability"].notna().any():
            again = ids.isin(self.changed)
            evidence.loc[again, "support"] = np.nan
            evidence.loc[again, "stability"] = self._stability(sets, seed, compute)[ids[again]]
        assigned = assignment(sets, modules.labels.index)
        if not modules.trained.any():
            assigned |= {"clusters": assigned["labels"].rename("cluster"), "graph_conductance": None}
        return replace(modules, **assigned, evidence=evidence, naming=None).summarised_in(self.expression)

    def _now(self, given: str) -> str:
        one = self.moved.get(given, given)
        if one not in self.sets:
            top = [one for one in self.sets if "." not in one]
            raise InputError(f"There is no module or submodule {shown(given)!r}. The modules are {listed(top, 30)}.")
        return one

    def _children(self, parent: str) -> list[str]:
        return [one for one in self.sets if one.rpartition(".")[0] == parent]

    def _spare_in(self, parent: str) -> str:
        """An id that no submodule has or had."""
        return next(one for end in letters() if (one := f"{parent}.{end}") not in self.sets and one not in self.moved)

    def _move(self, old: str, new: str) -> None:
        """Give a module or submodule another id, and its own submodules with it."""

        def moved(one: str) -> str:
            return new + one[len(old) :] if old in lineage(one) else one

        self.sets = {moved(one): rows for one, rows in self.sets.items()}
        self.moved = {start: moved(now) for start, now in self.moved.items()}
        self.changed = set(map(moved, self.changed))

    def _carried(self, by_id: pd.Series | pd.DataFrame | None) -> pd.Series | pd.DataFrame | None:
        return None if by_id is None else by_id.rename(index=self.moved)

    def _smaller_half(self, module: str) -> np.ndarray:
        """A submodule goes whole to the side that has most of it."""
        members = self.sets[module]
        side = np.zeros(len(self._rows), bool)
        side[halves(members, self._spaces[1])[0]] = True
        for child in self._children(module):
            side[self.sets[child]] = side[self.sets[child]].mean() > 0.5
        return min(members[side[members]], members[~side[members]], key=len)

    def _stability(self, sets: dict[str, np.ndarray], seed: int, compute: Compute) -> pd.Series:
        ids = sorted(sets, key=lambda one: ("." in one, -len(sets[one])))
        nodes = [Node(0 if "." in one else -1, sets[one], 0) for one in ids]
        return pd.Series(stability(*self._spaces, nodes, np.random.default_rng(seed), compute), ids)

    @cached_property
    def _rows(self) -> np.ndarray:
        return standardise(self.expression.values.to_numpy())

    @cached_property
    def _spaces(self) -> tuple[Space, Space]:
        return spaces(self._rows, self.modules.params.get("damping") or DAMPING)


def _called(one: str) -> str:
    return f"{'submodule' if '.' in one else 'module'} {one}"
