"""The figures of a study. `catalogue` lists them, and says which function draws each."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from cybridge.analyses import as_study
from cybridge.errors import InputError
from cybridge.files import new_file
from cybridge.model.result import Result
from cybridge.options.base import takes
from cybridge.options.keywords import PlotKeywords
from cybridge.options.plots import FORMATS, PlotOptions
from cybridge.report.plots.catalogue import PLOTS, available_plots, reported_plots

if TYPE_CHECKING:
    from cybridge.report.plots.canvas import Picture

__all__ = ["PLOTS", "available_plots", "figure_names", "plot", "reported_plots", "write_figure"]


@takes(PlotOptions)
def plot(study: Result, name: str, **options: Unpack[PlotKeywords]) -> "Picture":
    """Draw a figure: a plot of the report, one of a module or submodule, or a network view.

    Parameters
    ----------
    study
        A study, or a network, modules or an enrichment alone.
    name
        Such as "module_traits", "eigengene" or "network". `cybridge.report.figure_names(study)` lists them.

    Returns
    -------
    Figure
        A matplotlib figure, to show in a notebook, change, or save with `savefig`.

    References
    ----------
    docs/figures.md describes the figures.

    Examples
    --------
    >>> cb.plot(cb.demo(top=300), "module_traits").savefig("traits.pdf")
    """
    study = as_study(study)
    PlotOptions.parse(options)
    available = available_plots(study)
    if name not in available:
        cause = f"The plot {name!r} needs {PLOTS[name].needs}" if name in PLOTS else f"There is no plot named {name!r}"
        raise InputError(f"{cause}. This result has: {', '.join(available) or 'no plots'}.")

    from cybridge.report.plots.canvas import house_style

    draw = getattr(import_module(f"{__name__}.{PLOTS[name].section}"), name)
    with house_style():
        return draw(study).figure


def figure_names(study: Result) -> dict[str, str]:
    """The figures that a result has the data for, each with its title."""
    return {name: PLOTS[name].title for name in available_plots(as_study(study))}


def write_figure(
    study: Result, name: str, path: str | Path, *, overwrite: bool = False, **options: Unpack[PlotKeywords]
) -> Path:
    """Write what `plot` draws to a file, whose ending gives the format. It appears whole or not at all."""
    path = Path(path).expanduser()
    if (kind := path.suffix.lower()[1:]) not in FORMATS:
        raise InputError(f"Cannot tell the format of {path.name!r}. End the name in .{', .'.join(FORMATS)}.")
    with new_file(path, overwrite) as draft:
        draft.write_bytes(plot(study, name, **options).as_bytes(kind))
    return path
