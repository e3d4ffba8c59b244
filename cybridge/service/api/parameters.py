"""Options that only the API has."""

from typing import Literal

from cybridge.options.base import Options, option, options
from cybridge.options.expression import ReadOptions


@options
class ReadingOptions(ReadOptions):
    preset: Literal["default", "paper"] = option("default", "The preset, which decides how many samples are enough.")


@options
class ListOptions(Options):
    limit: int | None = option(None, "List only this many, the newest. Default: all.", ge=1, le=1_000_000)


@options
class WaitOptions(Options):
    wait: float = option(0, "Seconds to hold back the answer while the job is unfinished.", ge=0, le=600)


@options
class LinkOptions(Options):
    view: Literal["network", "modules", "terms"] | None = option(
        None, "The view to link to. Default: the first of these that the result has."
    )
