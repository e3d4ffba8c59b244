"""The HTML report, the notebook view, and the plots."""

from cybridge.report.page import render_report, show
from cybridge.report.plots import PLOTS, figure_names, plot, write_figure

__all__ = ["PLOTS", "figure_names", "plot", "render_report", "show", "write_figure"]
