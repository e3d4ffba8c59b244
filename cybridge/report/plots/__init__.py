"""The figures of a study. `catalogue` lists them, and says which function draws each."""

from collections.abc import Collection
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from cybridge.analyses import Study, as_study
from cybridge.errors import InputError
from cybridge.files import new_file
from cybridge.model.result import Result
from cybridge.options.base import takes
from cybridge.options.keywords import PlotKeywords
from cybridge.options.plots import FORMATS, PlotOptions
from cybridge.progress import warn
from cybridge.report.plots.canvas import Sheet
from cybridge.report.plots.catalogue import FIGURES, MODULE_PLOTS, PLOTS, available_plots, reported_plots
from cybridge.report.plots.svg import as_svg
from cybridge.wording import listed, shown

if TYPE_CHECKING:
    from cybridge.report.plots.picture import Picture

__all__ = ["PLOTS", "available_plots", "draw", "figure_names", "plot", "reported_plots", "write_figure"]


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
    >>> cb.plot(cb.demo(top=300), "eigengene", module=1).savefig("eigengene.pdf")
    """
    from cybridge.report.plots.picture import as_picture

    return as_picture(draw(study, name, **options))


def draw(study: Result, name: str, **options: Unpack[PlotKeywords]) -> Sheet:
    """The figure that `plot` shows, as data."""
    study = as_study(study)
    parsed = PlotOptions.parse(options) if options else PlotOptions()
    given = {option: value for option, value in parsed.as_dict().items() if value not in (None, ())}
    name = _known_name(study, name)
    _check_options(study, name, given)
    file = import_module(f"{__name__}.{FIGURES[name].file or FIGURES[name].section}")
    return getattr(file, name.replace("-", "_"))(study, **given).sheet


def figure_names(study: Result) -> dict[str, str]:
    """The figures that a result has the data for, each with its title."""
    study = as_study(study)
    return {name: entry.title for name, entry in FIGURES.items() if entry.applies(study)}


def _known_name(study: Study, typed: str) -> str:
    """Hyphens and underscores may be swapped or left out."""
    name = next((one for one in FIGURES if _letters(one) == _letters(typed)), None)
    if name and FIGURES[name].applies(study):
        return name
    cause = f"The plot {name!r} needs {FIGURES[name].needs}" if name else f"There is no plot named {shown(typed)!r}"
    raise InputError(f"{cause}. This result has: {', '.join(figure_names(study)) or 'no plots'}.")


def _letters(name: object) -> str:
    return str(name).lower().replace("-", "").replace("_", "")


def _check_options(study: Study, name: str, given: Collection[str]) -> None:
    for option in given:
        if option not in FIGURES[name].takes:
            others = ", ".join(one for one in figure_names(study) if option in FIGURES[one].takes)
            raise InputError(f"The plot {name!r} takes no `{option}`. Those that do here: {others or 'none'}.")
    if name in MODULE_PLOTS and "module" not in given:
        raise InputError(f"The plot {name!r} is of one module or submodule. Say which, as in `module=1`.")
    if name == "network" and not study.network and not {"module", "gene"}.intersection(given):
        raise InputError("This result has no whole network. Draw a part of one with `module` or `gene`.")


def write_figure(
    study: Result, name: str, path: str | Path, *, overwrite: bool = False, **options: Unpack[PlotKeywords]
) -> Path:
    """Write what `plot` draws to a file, whose ending gives the format. It appears whole or not at all."""
    path = Path(path).expanduser()
    if (kind := path.suffix.lower()[1:]) not in FORMATS:
        raise InputError(f"Cannot tell the format of {path.name!r}. End the name in .{', .'.join(FORMATS)}.")

    with new_file(path, overwrite) as draft:
        if kind == "svg":
            draft.write_bytes(as_svg(draw(study, name, **options)).encode())
            return path

        from cybridge.report.plots.picture import missing_letters

        with missing_letters() as missing:
            draft.write_bytes(plot(study, name, **options).as_bytes(kind))
    if missing:
        warn(
            f"The font lacks {listed(dict.fromkeys(missing))}, so {path.name} has boxes there. An SVG would show them."
        )
    return path
