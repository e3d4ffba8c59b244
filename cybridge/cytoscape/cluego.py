"""Handing modules to the ClueGO app, by the endpoints of its example workflow for CyREST."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Unpack

from cybridge import progress
from cybridge.analyses import as_study
from cybridge.cytoscape.client import Cytoscape, Refusal
from cybridge.cytoscape.handover import cluego_lists
from cybridge.errors import CytoscapeError, InputError
from cybridge.model.result import Result
from cybridge.options.base import takes
from cybridge.options.cytoscape import ConnectionOptions
from cybridge.options.keywords import ConnectionKeywords
from cybridge.views.colours import module_colour
from cybridge.views.facts import module_genes

START_SECONDS = 2.0
RUN_SECONDS = 900.0
LARGEST = 5
_MANAGER = "apps/cluego/cluego-manager"
_SPECIES = {
    "human": "Homo Sapiens",
    "mouse": "Mus Musculus",
    "rat": "Rattus norvegicus",
    "fly": "Drosophila melanogaster",
    "worm": "Caenorhabditis elegans",
    "yeast": "Saccharomyces cerevisiae",
    "arabidopsis": "Arabidopsis thaliana",
    "zebrafish": "Danio rerio",
}


@takes(ConnectionOptions)
def send_to_cluego(
    study: Result,
    organism: str,
    modules: Sequence[int] | None = None,
    *,
    ontology: str = "BiologicalProcess",
    **options: Unpack[ConnectionKeywords],
) -> str:
    """Run Cytoscape's ClueGO app on some modules, each as a cluster in its own colour.

    Parameters
    ----------
    study
        A study, or modules alone.
    organism
        One of cybridge's names, or one of ClueGO's.
    modules
        Their numbers. The five largest if left out.
    ontology
        A part of the name of one of ClueGO's ontologies.

    Returns
    -------
    str
        ClueGO's log.

    References
    ----------
    Bindea et al. 2009, ClueGO. doi:10.1093/bioinformatics/btp101

    Examples
    --------
    >>> log = cb.send_to_cluego(cb.demo(top=300), "human", modules=[1, 2])
    """
    chosen, study = ConnectionOptions.parse(options), as_study(study)
    lists = cluego_lists(study)
    modules = list(modules or lists or [1])[: None if modules else LARGEST]
    for module in modules:
        module_genes(study, module)
    cytoscape = Cytoscape.connect(chosen)
    species = _pick(_start(cytoscape), _SPECIES.get(organism, organism), "organism")

    def put(path: str, body: Any = None) -> None:
        cytoscape.call("PUT", f"{_MANAGER}/{path}", body, RUN_SECONDS)

    with progress.task("Running ClueGO"):
        put(f"organisms/set-organism/{species}")
        put(f"cluster/max-input-panel/{len(modules)}")
        for cluster, module in enumerate(modules, 1):
            put(f"cluster/upload-ids-list/{cluster}", lists[module])
            # ClueGO's usual filter: at least 3 genes, and 4% of a term's.
            put(f"cluster/set-analysis-properties/{cluster}/Ellipse/{module_colour(module)}/3/4/false")
        numbers = {
            str(name): number
            for number, name in cytoscape.call("GET", f"{_MANAGER}/ontologies/get-ontology-info").items()
        }
        put("ontologies/set-ontologies", [f"{numbers[_pick(list(numbers), ontology, 'ontology')]};Ellipse"])
        name = f"cybridge modules {' '.join(map(str, modules))}"
        return str(cytoscape.call("GET", f"{_MANAGER}/{name}/Continue analysis", seconds=RUN_SECONDS))


def _start(cytoscape: Cytoscape) -> list[str]:
    """Start the app, and list the organisms that it has."""
    try:
        cytoscape.call("POST", "apps/cluego/start-up-cluego", seconds=RUN_SECONDS)
    except Refusal as error:
        if error.status != 404:  # it answers 500 while it starts
            time.sleep(START_SECONDS)
    with suppress(Refusal):
        return list(cytoscape.call("GET", f"{_MANAGER}/organisms/get-all-installed-organisms"))
    raise CytoscapeError(
        "ClueGO does not answer. Install it from Cytoscape's App Store and open it once to enter its licence key. "
        "The gene lists are also in cluego/ of the result folder."
    )


def _pick(names: list[str], wanted: str, what: str) -> str:
    for name in names:
        if wanted.casefold() in name.casefold():
            return name
    raise InputError(f"ClueGO has no {what} {wanted!r}. Download it in ClueGO, or choose from: {', '.join(names)}.")
