"""How options are declared and checked, and those that every analysis shares."""

import dataclasses
import difflib
import functools
import inspect
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Literal, Self, TypeVar, cast, dataclass_transform

from cybridge.errors import InputError

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

# In the order in which help shows them: the science first, and the machine last.
TOPICS = (
    "comparison",
    "editing modules",
    "study",
    "Gene Ontology",
    "modules",
    "network",
    "preparation",
    "reading the matrix",
    "GO terms and their groups",
    "general",
    "figures",
    "Cytoscape",
    "service",
    "computing",
)


def option(default: Any, description: str, **limits: Any) -> Any:
    """Declare an option. `limits` are pydantic's: ge, gt, le, lt, pattern. A default of None lets the preset decide."""
    return dataclasses.field(default=default, metadata={"description": description, **limits})


@dataclass_transform(frozen_default=True, kw_only_default=True)
def options(cls: type[T]) -> type[T]:
    """Declare a subclass of `Options`."""
    for field in vars(cls).values():
        if isinstance(field, dataclasses.Field):
            field.metadata = MappingProxyType({**field.metadata, "topic": vars(cls).get("topic", "general")})
    return dataclasses.dataclass(frozen=True, kw_only=True)(cls)


@options
class Options:
    """A group of options. Groups combine by inheritance, so an option has one flat name everywhere."""

    topic: ClassVar[str] = "general"  # of the options that the group itself declares: one of TOPICS
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "allow_inf_nan": False}

    def __post_init__(self) -> None:
        for group in type(self).__mro__:
            if check := vars(group).get("check"):
                check(self)

    def check(self) -> None:
        """Raise ValueError if this group's values do not fit together. Each group's own check is run."""

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """Check `values` from a user, converting text where the type asks for it."""
        from pydantic import ValidationError

        names = cls.names()
        for name in values:
            if name not in names:
                close = difflib.get_close_matches(str(name), names, 1)
                hint = f"Did you mean {close[0]!r}?" if close else f"The options are: {', '.join(names)}."
                raise InputError(f"There is no option {name!r} here. {hint}")
        many = {field.name for field in dataclasses.fields(cls) if isinstance(field.default, tuple)}
        listed = {name: [value] for name, value in values.items() if name in many and isinstance(value, str)}
        try:
            return _adapter(cast(type, cls)).validate_python({**values, **listed})
        except ValidationError as error:
            problem = error.errors()[0]
            if cause := problem.get("ctx", {}).get("error"):
                raise InputError(str(cause)) from None
            name = str(problem["loc"][0])
            raise InputError(f"The option `{name}` cannot be {values[name]!r}. {problem['msg']}.") from None

    @classmethod
    def names(cls) -> list[str]:
        return [field.name for field in dataclasses.fields(cls)]

    @classmethod
    def by_topic(cls) -> dict[str, list[dataclasses.Field]]:
        """The options under their headings."""
        topics: dict[str, list[dataclasses.Field]] = {topic: [] for topic in TOPICS}
        for field in dataclasses.fields(cls):
            topics[field.metadata["topic"]].append(field)
        return {topic: fields for topic, fields in topics.items() if fields}

    @classmethod
    def json_schema(cls) -> dict[str, Any]:
        return _adapter(cast(type, cls)).json_schema()

    def as_dict(self, group: "type[Options] | None" = None) -> dict[str, Any]:
        """The values, or only those of `group`: the keywords for a function that takes that group."""
        return {name: getattr(self, name) for name in (group or self).names()}

    def scientific(self) -> dict[str, Any]:
        """The values that can change a result."""
        return {name: value for name, value in self.as_dict().items() if name not in ComputeOptions.names()}


@functools.cache
def _adapter(group: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(group)


def takes(group: type[Options]) -> Callable[[F], F]:
    """Spell out a function's `**options` for `help` and tab completion: in its signature, and after its parameters."""

    def decorate(function: F) -> F:
        signature = inspect.signature(function)
        own = [one for one in signature.parameters.values() if one.kind is not one.VAR_KEYWORD]
        fields = [one for some in group.by_topic().values() for one in some]
        added = [inspect.Parameter(one.name, inspect.Parameter.KEYWORD_ONLY, default=one.default) for one in fields]
        function.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
        described = "\n".join(f"{one.name}\n    {one.metadata['description']}" for one in fields)
        before, heading, after = (inspect.getdoc(function) or "").partition("\n\nReturns\n-------")
        function.__doc__ = f"{before}\n{described}{heading}{after}"
        return function

    return decorate


@options
class PresetOptions(Options):
    preset: Literal["default", "paper"] = option(
        "default", "'default' suits ordinary data. 'paper' runs EnGNet and SGC as published, on the matrix as given."
    )
    seed: int = option(0, "Seed for the random steps. The same seed gives the same result.", ge=0, le=2**31 - 1)


@options
class ComputeOptions(Options):
    """What the machine may spend. These never change a result, and only the service's operator sets them there."""

    topic = "computing"

    threads: int | None = option(None, "Number of threads. Default: one for each core.", ge=1, le=4096)
    memory: str | None = option(None, "The most memory to use, such as 8GB. Default: all that is free.")
    scheduler: str | None = option(None, "Address of a Dask scheduler, to spread the work over a cluster.")
