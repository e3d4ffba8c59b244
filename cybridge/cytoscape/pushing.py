"""Adding a view to Cytoscape Desktop, and finding it there again."""

from typing import Unpack

from cybridge.analyses import as_study
from cybridge.cytoscape.client import Cytoscape
from cybridge.cytoscape.pushed import Pushed
from cybridge.errors import CytoscapeError
from cybridge.model.result import Result
from cybridge.options.base import takes
from cybridge.options.cytoscape import AttachOptions, PushOptions
from cybridge.options.keywords import AttachKeywords, PushKeywords
from cybridge.views.catalogue import choose_view, first_view


@takes(PushOptions)
def push(study: Result, **options: Unpack[PushKeywords]) -> Pushed:
    """Add one view of a result to the running Cytoscape Desktop, laid out and styled.

    Unless you choose, that is the gene network, or the modules if the network is too large to read at a glance.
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
    return Pushed.new(cytoscape, study, choose_view(study, chosen, first_view(study)), chosen.replace)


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
    for default in dict.fromkeys([first_view(study), None]):
        view = choose_view(study, chosen, default)
        if pushed := Pushed.earlier(cytoscape, study, view):
            return pushed
    raise CytoscapeError(f"Cytoscape has no pushed {view.title!r}. Push it first.")
