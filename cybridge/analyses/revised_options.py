"""The options of a revision: those that were given, over those that the result was made with."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Self

from cybridge.errors import InputError
from cybridge.model import Result, id_text
from cybridge.modules import Modules
from cybridge.network import Network
from cybridge.options.base import ComputeOptions, Options
from cybridge.options.follow_up import ReviseOptions
from cybridge.options.modules import ONLY_UNDER, ModuleOptions
from cybridge.options.network import DampingOptions, NetworkOptions

_RIVALS = {"k": ("resolution", "gap"), "resolution": ("k",), "gap": ("k",)}  # Each sets the number of modules.
_OF_PRUNING = {"beta", "hub_degree", "keep_ensemble"}
_OF_THRESHOLDS = ("threshold", "spearman", "kendall", "nmi", "beta", "shortlist", "local_scaling")


@dataclass(frozen=True)
class RevisedOptions:
    """`given` holds those of the `asked` options that were not left out."""

    asked: ReviseOptions
    given: dict[str, Any]

    @classmethod
    def parse(cls, options: Mapping[str, Any], preset: str) -> Self:
        asked = ReviseOptions.parse({"preset": preset} | _edits_as_text(options))
        if asked.preset != preset:
            raise InputError("The `preset` also decides how the matrix is prepared. Run the analysis again instead.")
        return cls(asked, {name: getattr(asked, name) for name in options})

    def changed(self, group: type[Options], part: Result | None) -> dict[str, Any]:
        """The options of `group` that differ from those of `part`. A seed alone asks for no part that is not there."""
        used = part.params if part else {}
        ignored = ["preset", *ComputeOptions.names(), *([] if used else DampingOptions.names())]
        given = self.of(group, None)
        return {name: value for name, value in given.items() if name not in ignored and value != used.get(name)}

    def of(self, group: type[Options], part: Result | None, without: Collection[str] = ()) -> dict[str, Any]:
        """The options of `group` that were given and, except for those `without`, the others as `part` used them."""
        kept = {name: value for name, value in part.params.items() if name not in without} if part else {}
        options = kept | self.given | {"preset": self.asked.preset}
        return {name: value for name, value in options.items() if name in group.names()}

    def of_modules(self, earlier: Modules | None) -> dict[str, Any]:
        rivals = [name for given in self.given for name in _RIVALS.get(given, ())]
        foreign = [name for preset, names in ONLY_UNDER.items() if preset != self.asked.preset for name in names]
        return self.of(ModuleOptions, earlier, [*rivals, *foreign])

    def of_network(self, earlier: Network | None, same_samples: bool) -> dict[str, Any]:
        """Thresholds that the data chose are chosen again, unless only the pruning changes."""
        changed = self.changed(NetworkOptions, earlier).keys()
        were_chosen = earlier is not None and len(earlier.sweep) > 1
        anew = "threshold" in changed or (were_chosen and not (same_samples and changed <= _OF_PRUNING))
        return self.of(NetworkOptions, earlier, _OF_THRESHOLDS if anew else ())


def _edits_as_text(options: Mapping[str, Any]) -> dict[str, Any]:
    """Edits as the command line has them, where Python gave them as a dict, as lists or as numbers."""
    given = dict(options)
    if isinstance(names := given.get("rename"), Mapping):
        given["rename"] = [f"{id_text(one)}={name}" for one, name in names.items()]
    if isinstance(groups := given.get("merge"), list | tuple) and groups:
        is_one_group = not any(isinstance(one, list | tuple) or {"+", ","} & set(str(one)) for one in groups)
        groups = [groups] if is_one_group else groups
        given["merge"] = ["+".join(map(id_text, one)) if isinstance(one, list | tuple) else one for one in groups]
    if (ids := given.get("split")) is not None:
        given["split"] = [id_text(one) for one in (ids if isinstance(ids, list | tuple) else [ids])]
    return given
