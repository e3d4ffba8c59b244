"""What the scripts of `assets/module/` draw on each module's page. `profiles` has chosen it.

The report is sent to other people. So of the matrix it gets only the coarse values of the heat maps, and of the sample
sheet only the values that are drawn, without the samples' names.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cybridge.modules.result import HUBS
from cybridge.modules.trait_tests import INTERACTION, UNSIGNED
from cybridge.report.packing import packed_numbers, whole
from cybridge.report.profile_charts import Chart, Variable
from cybridge.report.profiles import STEP, STEPS, Profile, Profiles
from cybridge.wording import flag

DIGITS = 2


def pages_data(maker: Profiles, profiles: Mapping[str, Profile]) -> dict[str, Any]:
    if not profiles:
        return {"pages": {}}
    own = dict.fromkeys(profile.chart for profile in profiles.values())
    charts = list(own | dict.fromkeys(_choices(maker)))
    return {
        "scale": 10**DIGITS,
        "shades": {"step": STEP, "steps": STEPS},
        "hubs": HUBS,
        "samples": len(maker.charts.samples),
        "points": maker.points,
        "charts": [_chart(maker, chart, chart in own) for chart in charts],
        "traits": _traits(maker),
        "pages": {one: _page(profile, charts, maker.points) for one, profile in profiles.items()},
    }


def _choices(maker: Profiles) -> list[Chart]:
    """Each trait by itself and, in a time course, over time."""
    charts = maker.charts
    names = dict.fromkeys(name for name in (charts.condition, *charts.traits) if name in charts.variables)
    return [chart for name in names for chart in (charts.usual(name), charts.chart([name]))]


def _chart(maker: Profiles, chart: Chart, with_heat_map: bool) -> dict[str, Any]:
    described = {
        "kind": chart.kind,
        "option": flag("by", list(chart.by)) if chart.by else "",
        "x": chart.x and _variable(chart.x, chart.x.values[maker.points]),
        "colour": chart.colour and _variable(chart.colour, chart.colour.values[maker.points]),
        "repeated": bool(chart.subjects.max() + 1 < len(chart.subjects)),
    }
    if (means := chart.means(np.zeros(len(chart.subjects)))) is not None:
        described["cells"] = {"x": means.x.tolist(), "colour": means.colour.tolist(), "n": means.n.tolist()}
    if with_heat_map:
        columns, bars = maker.layout(chart)
        described["columns"] = {"sizes": columns.sizes.tolist(), "bars": [_variable(bar, bar.values) for bar in bars]}
    return described


def _variable(variable: Variable, values: np.ndarray) -> dict[str, Any]:
    return {"name": variable.name, "levels": variable.levels, "colours": variable.colours, "values": values.tolist()}


def _traits(maker: Profiles) -> list[dict[str, Any]]:
    """For each trait, the significance of the genes that are in a module."""
    study = maker.study
    if not study.traits:
        return []
    tests, placed = (
        study.traits.associations.groupby("trait", sort=False)["test"].first(),
        study.genes["module"].notna(),
    )
    return [
        {
            "name": trait,
            "option": _option(maker, trait, test),
            "signed": test not in UNSIGNED,
            "effects": packed_numbers(study.genes[f"significance_{trait}"].where(placed), DIGITS),
        }
        for trait, test in tests.items()
    ]


def _option(maker: Profiles, trait: str, test: str) -> str:
    """What asks `cybridge plot` for this trait."""
    if not (column := maker.charts.column_of(trait)):
        return ""
    return flag("by", list(maker.charts.usual(column).by) if test == INTERACTION else column)


def _page(profile: Profile, charts: list[Chart], points: np.ndarray) -> dict[str, Any]:
    means = (chart.means(profile.eigengene) for chart in charts)
    page = {
        "chart": charts.index(profile.chart),
        "eigengene": whole(profile.eigengene[points], DIGITS),
        "means": [one and whole([one.mean, np.nan_to_num(one.error)], DIGITS) for one in means],
        "trait": profile.significance and profile.significance.trait,
    }
    if heat_map := profile.heat_map:
        page["heat"] = np.ascontiguousarray(heat_map.coarse)
    if network := profile.network:
        page["network"] = {
            "places": whole(np.c_[network.x, network.y], DIGITS),
            "edges": np.ascontiguousarray(np.c_[network.edges, whole(network.correlation, DIGITS), network.in_network]),
        }
    return page
