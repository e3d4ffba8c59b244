"""The report as one HTML file, and its interactive part alone for notebooks."""

import base64
import functools
import hashlib
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from typing import Any, Unpack

import jinja2

from cybridge.analyses import Study, as_study
from cybridge.errors import InputError
from cybridge.model.result import Result
from cybridge.options.base import takes
from cybridge.options.cytoscape import ViewOptions
from cybridge.options.keywords import ViewKeywords
from cybridge.report.data import page_data
from cybridge.report.methods import methods, preparation, settings
from cybridge.report.plots import PLOTS, draw, reported_plots
from cybridge.report.plots.svg import as_svg
from cybridge.report.sections import sections
from cybridge.report.tables import explorer_tables, report_tables
from cybridge.version import __version__
from cybridge.views import choose_view, views
from cybridge.wording import flag, respell

PIXELS_PER_INCH = 110  # A figure's smallest lettering, of 7 points, is then nearly 11 pixels.
# In the order in which they run.
SCRIPTS = (
    *("vendor/cytoscape.min", "page", "text", "packs", "modules", "takeaway", "routes", "cells", "filters", "tables"),
    *(f"explorer/{name}" for name in ("looks", "paint", "labels", "gestures", "scene", "drawing", "legend")),
    *(f"explorer/{name}" for name in ("listings", "picks", "matches", "search", "explorer")),
    *(f"module/{name}" for name in ("svg", "axes", "eigengene", "heat_map", "hubs", "significance", "module_page")),
    "main",
)


def render_report(study: Result) -> str:
    """The report of a study, or of a network, modules or enrichment alone, as HTML that needs no network."""
    study = as_study(study)
    shown, tables = views(study).values(), report_tables(study)
    pictures = {name: _picture(study, name) for name in reported_plots(study)}
    return _render(
        study,
        data=page_data(study, shown, tables, pages=True),
        explorable=any(len(view.nodes) for view in shown),
        figures=study.key_figures(),
        warnings=study.warnings,
        sections=sections(study, tables, pictures),
        tables=tables,
        plots=PLOTS,
        pictures=pictures,
        preparation=preparation(study),
        methods=methods(study),
        settings=settings(study),
        uses_go=any(part and part.release for part in (study.enrichment, study.annotations)),
        has_pages=bool(study.eigengenes and len(study.module_table)),
        version=__version__,
        licence=_asset("vendor/cytoscape.LICENSE"),
    )


def _picture(study: Study, name: str) -> dict[str, Any]:
    sheet = draw(study, name)
    width, height = (round(PIXELS_PER_INCH * inches) for inches in (sheet.width, sheet.height))
    return {"svg": base64.b64encode(as_svg(sheet).encode()).decode(), "width": width, "height": height}


@dataclass(frozen=True, repr=False)
class InlineView:
    """A page in a sandboxed frame, where it can reach neither the notebook nor the network."""

    title: str
    html: str
    height: int

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{escape(self.title)}" sandbox="allow-scripts allow-downloads" '
            f'style="width: 100%; height: {self.height}px; border: 0" srcdoc="{escape(self.html)}"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<Interactive view of {self.title!r}. It shows in a notebook; elsewhere, save it and open report.html.>"


@takes(ViewOptions)
def show(study: Result, *, height: int = 640, **options: Unpack[ViewKeywords]) -> InlineView:
    """Show the report's linked views of genes, terms and modules in a notebook.

    With a `view`, `module`, `gene` or `style`, it shows only the view that `push` would send.

    Parameters
    ----------
    study
        A study, or a network, modules or an enrichment alone.
    height
        In pixels.

    Returns
    -------
    InlineView
        For the last line of a cell.

    References
    ----------
    Franz et al. 2016, Cytoscape.js. doi:10.1093/bioinformatics/btv557

    Examples
    --------
    >>> cb.show(cb.demo(top=300), module=1, height=800).height
    800
    """
    if not isinstance(height, int) or height < 200:
        raise InputError(f"The height is a whole number of pixels, 200 or more, not {height!r}.")
    study = as_study(study)
    shown = [choose_view(study, ViewOptions.parse(options))] if options else list(views(study).values())
    data = page_data(study, shown, explorer_tables(study), pages=False)
    return InlineView(study.title, _render(study, data=data, inline=True), height)


def _render(study: Study, *, inline: bool = False, **content: Any) -> str:
    scripts = [_asset(f"{name}.js") for name in SCRIPTS]
    hashes = [f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'" for script in scripts]
    return _template().render(
        title=study.title,
        inline=inline,
        style=_asset("report.css"),
        scripts=scripts,
        script_hashes=hashes,
        **content,
    )


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    environment.filters["marked"] = _marked
    return environment.get_template("report.html.jinja")


def _marked(message: str) -> list[str]:
    """A message as plain text and code by turns, with its options spelt as on the command line."""
    return respell(message, lambda name, value: f"\0{flag(name, value)}\0").split("\0")


def _asset(name: str) -> str:
    return files("cybridge.report").joinpath(f"assets/{name}").read_text("utf-8")
