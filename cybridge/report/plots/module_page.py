"""The figures of one module or submodule: each panel alone, and all of them on a page."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase

from cybridge.analyses import Study
from cybridge.errors import InputError
from cybridge.report.plots.canvas import MEDIUM, WIDE, WIDTH, Place
from cybridge.report.plots.catalogue import FIGURES
from cybridge.report.plots.hierarchy import stability_panel
from cybridge.report.plots.module_genes import hub_network_panel, membership_panel
from cybridge.report.plots.module_meaning import regulators_panel, terms_panel
from cybridge.report.plots.module_samples import eigengene_panel, heat_map_panel
from cybridge.report.plots.module_subject import ALONE, ON_A_PAGE, Subject
from cybridge.wording import listed

Panel = Callable[[Place, Subject], None]
CROWDED = 10  # groups along the axis, from which the eigengene needs more than one column
_PANELS: dict[str, Panel] = {
    "eigengene": eigengene_panel,
    "hub_network": hub_network_panel,
    "heatmap": heat_map_panel,
    "module_terms": terms_panel,
    "regulators": regulators_panel,
    "membership": membership_panel,
    "stability": lambda place, subject: stability_panel(place, subject.study, subject.id, subject.room.height),
}


def _alone(panel: Panel, width: float, study: Study, module: int | str, by: Sequence[str] = ()) -> Place:
    subject = Subject(study, module, by, ALONE)
    if panel is membership_panel and not subject.profile.significance:
        why = f"in {listed(by)}" if by else f"for module {subject.id}"
        raise InputError(
            f"No trait was tested {why}. The tested columns are: {listed(subject.profiles.charts.traits, 20)}."
        )
    place = Place.new(WIDE if panel is eigengene_panel and _is_crowded(subject) else width)
    place.heading(subject.title)
    panel(place, subject)
    return place


eigengene = partial(_alone, eigengene_panel, WIDTH)
heatmap = partial(_alone, heat_map_panel, WIDE)
hub_network = partial(_alone, hub_network_panel, WIDTH)
membership = partial(_alone, membership_panel, WIDTH)
module_terms = partial(_alone, terms_panel, MEDIUM)
regulators = partial(_alone, regulators_panel, WIDTH)


def module(study: Study, module: int | str, by: Sequence[str] = ()) -> Place:
    """Every panel that the study has data for."""
    subject, place, letters = Subject(study, module, by, ON_A_PAGE), Place.new(WIDE), iter(ascii_lowercase)
    lacking = {"module_terms", "regulators", "stability"} if subject.is_compared else set()
    lacking |= set() if subject.profile.significance else {"membership"}
    waiting = [name for name in _PANELS if name not in lacking and FIGURES[name].applies(study)]
    whole_row = {"heatmap", *["eigengene"] * _is_crowded(subject)}
    place.heading(subject.title, size=10)
    while waiting:
        row = waiting[:1] if waiting[0] in whole_row else [name for name in waiting if name not in whole_row][:2]
        waiting = [name for name in waiting if name not in row]
        place.skip(0.05)
        columns = place.split(1) if row[0] in whole_row else place.split(1, 1)
        for column, name in zip(columns, row, strict=False):
            column.heading(f"({next(letters)}) {FIGURES[name].title}")
            _PANELS[name](column, subject)
        place.resume(columns)
    return place


def _is_crowded(subject: Subject) -> bool:
    chart = subject.profile.chart
    if chart.x is None:
        return len(subject.profile.eigengene) > 2 * CROWDED
    return len(chart.x.levels) * (len(chart.colour.levels) if chart.colour and chart.kind == "groups" else 1) > CROWDED
