"""The plots of a study. Each is drawn by the function of its name, in the module named after its section."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from cybridge.analyses import as_study
from cybridge.errors import InputError
from cybridge.report.plots.catalogue import PLOTS, available_plots, reported_plots

if TYPE_CHECKING:
    from cybridge.model.result import Result
    from cybridge.report.plots.canvas import Picture

__all__ = ["PLOTS", "available_plots", "plot", "reported_plots"]


def plot(study: Result, name: str) -> Picture:
    """Draw one of the report's plots.

    Parameters
    ----------
    study
        A study, or a network, modules or an enrichment alone.
    name
        A key of `cybridge.report.PLOTS`, such as "enrichment" or "module_traits".

    Returns
    -------
    Figure
        A matplotlib figure, to show in a notebook, change, or save with `savefig`.

    References
    ----------
    docs/report.md lists the plots.

    Examples
    --------
    >>> cb.plot(cb.demo(top=300), "module_traits").savefig("traits.pdf")
    """
    study = as_study(study)
    available = available_plots(study)
    if name not in available:
        cause = f"The plot {name!r} needs {PLOTS[name].needs}" if name in PLOTS else f"There is no plot named {name!r}"
        raise InputError(f"{cause}. This result has: {', '.join(available) or 'no plots'}.")

    from cybridge.report.plots.canvas import house_style

    draw = getattr(import_module(f"{__name__}.{PLOTS[name].section}"), name)
    with house_style():
        return draw(study).figure
