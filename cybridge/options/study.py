"""The options of whole analyses."""

from cybridge.options.base import ComputeOptions, Options, option, options
from cybridge.options.expression import PrepareOptions, ReadOptions, SubjectOptions
from cybridge.options.go import TermOptions
from cybridge.options.modules import ModuleOptions
from cybridge.options.network import NetworkOptions


@options
class TitleOptions(Options):
    topic = "study"

    title: str | None = option(None, "Name of the study in Cytoscape and the report. Default: the file's name.")


@options
class DesignOptions(SubjectOptions):
    topic = "study"

    traits: tuple[str, ...] = option((), "Columns of the sample sheet to relate to the modules. Default: all.")
    time: str | None = option(
        None,
        "Column of time points, to test whether groups differ in their time course. Default: a column with a name "
        "such as time, hours or day.",
    )
    survival: tuple[str, ...] = option(
        (),
        "Two columns for each outcome: the follow-up time, and whether the event happened. Default: pairs with names "
        "such as OS.time and OS.",
    )

    def check(self) -> None:
        if len(self.survival) % 2:
            raise ValueError("The option `survival` takes two columns for each outcome: the time, and then the event.")


@options
class ContrastOptions(Options):
    topic = "comparison"

    by: str | None = option(None, "Column of the sample sheet that holds the conditions.")
    conditions: tuple[str, ...] = option(
        (), "The two conditions to compare, the reference first. Needed if the column has more than two."
    )
    permutations: int | None = option(
        None,
        "The most permutations of the conditions' labels in the test of edges. Default: 39, or more for a lower FDR.",
        ge=19,
        le=100_000,
    )
    fdr: float = option(0.05, "False discovery rate at which a module, edge or gene counts as changed.", gt=0, lt=1)
    min_change: float = option(
        0.2, "The least change in correlation for an edge or a pair of modules to count as changed.", ge=0, le=2
    )
    min_fold: float = option(
        0.0, "The least absolute log2 fold change for a gene or module to count as up or down.", ge=0
    )
    balance: bool | None = option(
        None,
        "Build both networks from equally many samples, since a smaller group has more chance edges. The tests still "
        "use all samples. Default: on; off with the 'paper' preset.",
    )

    @property
    def rounds(self) -> int:
        """No rate is below one over the number of permutations plus 1. By default that is half the FDR."""
        return self.permutations or min(max(39, round(2 / self.fdr) - 1), 100_000)

    def check(self) -> None:
        if (self.rounds + 1) * self.fdr < 1:
            raise ValueError(f"An FDR of {self.fdr} takes at least {1 / self.fdr - 1:.0f} permutations.")


@options
class MatrixOptions(TitleOptions, PrepareOptions, ReadOptions, ComputeOptions):
    """What every analysis of a matrix takes."""


@options
class NetworkStudyOptions(NetworkOptions, MatrixOptions):
    """EnGNet alone."""


@options
class ModuleStudyOptions(DesignOptions, TermOptions, ModuleOptions, MatrixOptions):
    """SGC alone, with the modules' enrichment."""


@options
class RunOptions(ModuleStudyOptions, NetworkStudyOptions):
    """The whole analysis."""


@options
class CompareOptions(ContrastOptions, RunOptions):
    """The comparison of two conditions."""


@options
class ListStudyOptions(TitleOptions, TermOptions):
    """Enrichment of the user's own gene lists."""
