"""Sending a view's CX2 to Cytoscape Desktop, once, and without touching the user's work."""

import re
import time
import uuid
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple, get_args

from cybridge import progress
from cybridge.cytoscape import client
from cybridge.cytoscape.client import Cytoscape, NoAnswer, Refusal
from cybridge.cytoscape.document import Document, cx2_document, own_aspects
from cybridge.errors import CytoscapeError
from cybridge.options.cytoscape import StyleName
from cybridge.wording import count

# Network attributes: the study and its view, the title given, and one push of it.
VIEW, TITLE, PUSH = "cybridge_view", "cybridge_title", "cybridge_push"
BY_COLUMN = "column"
VIEW_PAUSES = (0, 0.3, 1)
ANNOTATION_PAUSES = (0, 0.1, 0.1, 0.2, 0.2, 0.4, *[1] * 19)
_UUIDS = re.compile(r"(?<=\|uuid=)[^|]+|(?<=\|memberUUIDs=)[^|]+")


class Sent(NamedTuple):
    suid: int
    title: str


def send(cytoscape: Cytoscape, document: Document, replace: bool) -> Sent:
    """Add the network of one of our documents, fitted and in front. With `replace`, take out its last push."""
    aspects = own_aspects(document)
    attributes = aspects["networkAttributes"][0]
    earlier = last_push(cytoscape, attributes[VIEW], renamed=False) if replace else None
    title = earlier.title if earlier else _free_title(cytoscape, attributes["name"])
    _mark(aspects, title)
    # Only Cytoscape Web needs the bypasses, which would outlast a change of style.
    aspects = {name: elements for name, elements in aspects.items() if not name.endswith("Bypasses")}
    with progress.task("Sending to Cytoscape"):
        network = _create(cytoscape, cx2_document(aspects), attributes)
        if earlier:
            try:
                _remove(cytoscape, earlier)
            except CytoscapeError as error:
                progress.warn(f"The new {title!r} is in Cytoscape, but the earlier one may be too. {error}")
        try:
            _fit(cytoscape, network, attributes["__Annotations"])
        except CytoscapeError as error:
            progress.warn(f"{title!r} is in Cytoscape, but may need View > Fit Content. {error}")
    size = f"{count(len(aspects['nodes']), 'node')}, {count(len(aspects['edges']), 'edge')}"
    progress.note(f"Sent {title!r} to Cytoscape: {size}. {attributes['description']}".replace(" Made by cybridge.", ""))
    if attributes[VIEW].endswith(" modules"):
        progress.note("Push with `module=1` for a module's genes, or with `view='network'` for all that have an edge.")
    return Sent(network, title)


def last_push(cytoscape: Cytoscape, mark: str, renamed: bool) -> Sent | None:
    """Copies and subnetworks inherit the mark, but not the title: what has another title is the user's."""
    for network in reversed(cytoscape.networks(VIEW, mark)):
        row = cytoscape.attributes(network)
        if row.get(VIEW) == mark and TITLE in row and (renamed or row.get("name") == row[TITLE]):
            return Sent(network, row[TITLE])
    return None


def bring_to_front(cytoscape: Cytoscape, network: int) -> None:
    for view in cytoscape.views(network)[:1]:
        cytoscape.call("POST", "commands/view/set current", {"view": f"SUID:{view}"}, client.DRAW_SECONDS)


def drop_styles(cytoscape: Cytoscape, styles: Collection[str], title: str) -> None:
    """Delete those of `styles` that we made for the network `title`, unless some network is shown in them."""
    ours = re.compile(re.escape(title) + rf"-Style(-\d+|-({'|'.join(get_args(StyleName))}|{BY_COLUMN})(_\d+)?)?")
    unused = set(filter(ours.fullmatch, styles))
    for network in cytoscape.call("GET", "networks") if unused else []:
        unused -= cytoscape.style_titles(network)
    for style in unused:
        cytoscape.call("DELETE", f"styles/{style}")


def _free_title(cytoscape: Cytoscape, wanted: str) -> str:
    # The title names the style too, and a style's name goes into addresses.
    wanted = " ".join(re.sub(r"[/\\%;?#]", " ", wanted).split())[:120] or "cybridge"
    titles = (f"{wanted} ({number})" if number > 1 else wanted for number in range(1, 100))
    return next(
        (title for title in titles if not cytoscape.networks("name", title)), f"{wanted} {uuid.uuid4().hex[:6]}"
    )


def _mark(aspects: dict[str, list[Any]], title: str) -> None:
    """Give the network its title, and new ids: Cytoscape deletes an annotation by id in whichever view has it."""
    attributes, push = aspects["networkAttributes"][0], uuid.uuid4()

    def renewed(found: re.Match[str]) -> str:
        return ",".join(str(uuid.uuid5(push, one)) for one in found[0].split(","))

    attributes["__Annotations"] = [_UUIDS.sub(renewed, item) for item in attributes["__Annotations"]]
    attributes |= {"name": title, TITLE: title, PUSH: push.hex}
    aspects["attributeDeclarations"][0]["networkAttributes"] |= {name: {"d": "string"} for name in (TITLE, PUSH)}


def _create(cytoscape: Cytoscape, document: Document, attributes: dict[str, Any]) -> int:
    query = {"format": "cx2", "title": attributes[TITLE], "collection": attributes[TITLE]}
    try:
        network = cytoscape.call("POST", "networks", document, client.DRAW_SECONDS, **query)["networkSUID"]
    except NoAnswer as error:
        # A network that is still being drawn has no view either, so without an answer none is taken out.
        with suppress(CytoscapeError):
            for arrived in cytoscape.networks(PUSH, attributes[PUSH], client.PROBE_SECONDS):
                if cytoscape.views(arrived):
                    return arrived
        raise NoAnswer(
            f"{error} The network may still appear; push with `replace=True` to avoid a second one."
        ) from None
    for pause in VIEW_PAUSES:
        time.sleep(pause)
        if cytoscape.views(network):
            return network
    cytoscape.call("DELETE", f"networks/{network}")
    raise CytoscapeError(
        "Cytoscape read the network but did not draw it, so it was taken out again. The reason is in Cytoscape's log, "
        "CytoscapeConfiguration/3/framework-cytoscape.log."
    )


def _fit(cytoscape: Cytoscape, network: int, annotations: list[str]) -> None:
    """Cytoscape fits a new view before it loads the annotations, in their order, which cuts off the captions."""
    bring_to_front(cytoscape, network)
    last = _UUIDS.findall(annotations[-1])[0]
    for pause in ANNOTATION_PAUSES:
        time.sleep(pause)
        with suppress(Refusal):  # as when the list grows while it is read
            if any(one.get("uuid") == last for one in cytoscape.annotations(network)):
                break
    cytoscape.call("GET", f"apply/fit/{network}", seconds=client.DRAW_SECONDS)


def _remove(cytoscape: Cytoscape, earlier: Sent) -> None:
    styles = cytoscape.style_titles(earlier.suid)
    cytoscape.call("DELETE", f"networks/{earlier.suid}", seconds=client.DRAW_SECONDS)
    drop_styles(cytoscape, styles, earlier.title)
