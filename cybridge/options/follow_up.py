"""The options of analyses that start from a saved result."""

import re

from cybridge.options.base import Options, option, options
from cybridge.options.go import TermOptions
from cybridge.options.modules import ModuleOptions
from cybridge.options.network import NetworkOptions
from cybridge.options.study import DesignOptions, MatrixOptions, TitleOptions

_ID = r"\s*(\d{1,9}(?:\.[a-z]+)*)\s*"
LONGEST_NAME = 200


@options
class EditOptions(Options):
    topic = "editing modules"

    rename: tuple[str, ...] = option((), 'Give modules or submodules your own names, as in "3=T cells".')
    merge: tuple[str, ...] = option((), "Modules to merge, as in 3+5. The others become submodules of the first.")
    split: tuple[str, ...] = option(
        (), "Modules to cut in two, such as 3, or submodules to turn into modules, such as 3.a."
    )

    @property
    def names_given(self) -> list[tuple[str, str]]:
        """Each id with its new name, on one line."""
        parted = (text.partition("=") for text in self.rename)
        return [(one.strip(), " ".join(name.split())) for one, _, name in parted]

    @property
    def merges(self) -> list[list[str]]:
        return [[one.strip() for one in re.split("[+,]", text)] for text in self.merge]

    def check(self) -> None:
        for text, (one, name) in zip(self.rename, self.names_given, strict=True):
            if not (re.fullmatch(_ID, one) and 0 < len(name) <= LONGEST_NAME and name.isprintable()):
                raise ValueError(
                    f"The option `rename` cannot be {text[:60]!r}. Give an id, an equals sign and a name of at most "
                    f"{LONGEST_NAME} letters, as in `rename='3=T cells'`."
                )
        for text in self.merge:
            if not re.fullmatch(f"{_ID}([+,]{_ID})+", text):
                raise ValueError(f"The option `merge` cannot be {text[:60]!r}. Join ids by +, as in `merge='3+5'`.")


@options
class ReviseOptions(EditOptions, TitleOptions, DesignOptions, TermOptions, ModuleOptions, NetworkOptions):
    """What can change without the matrix being prepared again."""


@options
class PreservationOptions(Options):
    topic = "study"

    permutations: int = option(100, "Number of random gene sets with which each module is compared.", ge=20, le=10_000)


@options
class ProjectOptions(PreservationOptions, DesignOptions, MatrixOptions):
    """A result's modules in another cohort."""
