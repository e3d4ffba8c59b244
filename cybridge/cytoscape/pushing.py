"""Sending a view to Cytoscape Desktop, once, and without touching the user's work."""

import re
import time
import uuid
from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from cybridge import progress
from cybridge.analyses import as_study
from cybridge.cytoscape import client
from cybridge.cytoscape.client import Cytoscape, NoAnswer
from cybridge.cytoscape.cx2 import to_cx2
from cybridge.cytoscape.pushed import Pushed
from cybridge.errors import CytoscapeError
from cybridge.model.result import Result
from cybridge.options.base import takes
from cybridge.options.cytoscape import AttachOptions, PushOptions
from cybridge.options.keywords import AttachKeywords, PushKeywords
from cybridge.views.catalogue import choose_view
from cybridge.views.styles import BY_COLUMN, STYLES
from cybridge.views.view import View

_FIRST_WITH_PIES = (3, 10, 2)


@takes(PushOptions)
def push(study: Result, **options: Unpack[PushKeywords]) -> Pushed:
    """Add one view of a result to the running Cytoscape Desktop, laid out and styled.

    Raises CytoscapeAbsent if nothing listens at the address, and CytoscapeError if the view did not arrive.

    Parameters
    ----------
    study
        A study, or a network, modules or an enrichment alone.

    Returns
    -------
    Pushed
        The network in Cytoscape, to select in, restyle, or take a picture of.

    References
    ----------
    Ono et al. 2015, CyREST. doi:10.12688/f1000research.6767.1

    Examples
    --------
    >>> cb.push(cb.demo(top=300), view="terms").title
    'Influenza challenge: GO terms'
    """
    chosen, study = PushOptions.parse(options), as_study(study)
    cytoscape = Cytoscape.connect(chosen)
    view = choose_view(study, chosen)
    if view.style.pies and cytoscape.version < _FIRST_WITH_PIES:
        progress.warn("Pie charts need Cytoscape 3.10.2 or later, so terms are coloured by group alone.")
        view = view.styled("groups")
    earlier = _last_push(cytoscape, view, renamed=False) if chosen.replace else None
    title = earlier[1] if earlier else _free_title(cytoscape, view.title)
    marks = {"cybridge_view": _mark(view), "cybridge_title": title, "cybridge_push": uuid.uuid4().hex}
    view = replace(view, title=title, attributes={**view.attributes, **marks})
    with progress.task("Sending to Cytoscape"):
        network = _create(cytoscape, view)
    if earlier:
        try:
            _remove(cytoscape, *earlier)
        except CytoscapeError as error:
            progress.warn(f"The new {title!r} is in Cytoscape, but the earlier one may be too. {error}")
    pushed = Pushed(cytoscape, network, study, view)
    progress.note(pushed.summary())
    return pushed


@takes(AttachOptions)
def attach(study: Result, **options: Unpack[AttachKeywords]) -> Pushed:
    """Find a view that was pushed earlier, by `cybridge run` for instance, to read its selection or restyle it.

    Parameters
    ----------
    study
        A study, or a network, modules or an enrichment alone.

    Returns
    -------
    Pushed
        As from `push`.

    References
    ----------
    Ono et al. 2015, CyREST. doi:10.12688/f1000research.6767.1

    Examples
    --------
    >>> study = cb.demo(top=300)
    >>> cb.push(study).suid == cb.attach(study).suid
    True
    """
    chosen, study = AttachOptions.parse(options), as_study(study)
    cytoscape = Cytoscape.connect(chosen)
    view = choose_view(study, chosen)
    if not (found := _last_push(cytoscape, view, renamed=False) or _last_push(cytoscape, view, renamed=True)):
        raise CytoscapeError(f"Cytoscape has no pushed {view.title!r}. Push it first.")
    return Pushed(cytoscape, found[0], study, replace(view, title=found[1]))


def _mark(view: View) -> str:
    return f"{view.study} {view.key}"


def _last_push(cytoscape: Cytoscape, view: View, renamed: bool) -> tuple[int, str] | None:
    """Copies and subnetworks inherit the mark, but not the title: what has another title is the user's."""
    for network in reversed(cytoscape.networks("cybridge_view", _mark(view))):
        row = cytoscape.call("GET", f"networks/{network}/tables/defaultnetwork/rows")[0]
        if row.get("cybridge_view") == _mark(view) and (renamed or row.get("name") == row.get("cybridge_title")):
            return network, row.get("cybridge_title", view.title)
    return None


def _free_title(cytoscape: Cytoscape, wanted: str) -> str:
    # The title names the style too, and a style's name goes into addresses.
    wanted = " ".join(re.sub(r"[/\\%;?#]", " ", wanted).split())[:120] or "cybridge"
    titles = (f"{wanted} ({number})" if number > 1 else wanted for number in range(1, 100))
    return next(
        (title for title in titles if not cytoscape.networks("name", title)), f"{wanted} {uuid.uuid4().hex[:6]}"
    )


def _create(cytoscape: Cytoscape, view: View) -> int:
    query = {"format": "cx2", "title": view.title, "collection": view.title}
    try:
        network = cytoscape.call("POST", "networks", to_cx2(view), client.DRAW_SECONDS, **query)["networkSUID"]
    except NoAnswer as error:
        # A network that is still being drawn has no view either, so without an answer none is taken out.
        with suppress(CytoscapeError):
            for arrived in cytoscape.networks("cybridge_push", view.attributes["cybridge_push"], client.PROBE_SECONDS):
                if cytoscape.views(arrived):
                    return arrived
        raise NoAnswer(
            f"{error} The network may still appear; push with `replace=True` to avoid a second one."
        ) from None
    for pause in (0, 0.3, 1):
        time.sleep(pause)
        if cytoscape.views(network):
            return network
    cytoscape.call("DELETE", f"networks/{network}")
    raise CytoscapeError(
        "Cytoscape read the network but did not draw it, so it was taken out again. The reason is in Cytoscape's log, "
        "CytoscapeConfiguration/3/framework-cytoscape.log."
    )


def _remove(cytoscape: Cytoscape, network: int, title: str) -> None:
    """Delete an earlier push, and its style unless the user made that or shows another network in it."""
    ours = re.compile(re.escape(title) + rf"-Style(-\d+|-({'|'.join(STYLES)}|{BY_COLUMN})(_\d+)?)?")
    styles = set(filter(ours.fullmatch, cytoscape.style_titles(network)))
    cytoscape.call("DELETE", f"networks/{network}")
    for other in cytoscape.call("GET", "networks") if styles else []:
        styles -= cytoscape.style_titles(other)
    for style in styles:
        cytoscape.call("DELETE", f"styles/{style}")
