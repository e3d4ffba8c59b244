"""The views that a study has, each laid out once."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from cybridge.analyses import Study, as_study
from cybridge.errors import InputError
from cybridge.model.result import Result
from cybridge.options.cytoscape import ViewOptions
from cybridge.views import styles
from cybridge.views.gene_views import gene_view, module_view, network_view
from cybridge.views.layout import MOST_CAPTIONS
from cybridge.views.overview import overview
from cybridge.views.term_view import term_view
from cybridge.views.view import View

MOST_GENES_AT_A_GLANCE = 5000
_MAKERS: dict[str, tuple[str, Callable[[Study], View]]] = {
    "network": ("network", network_view),
    "terms": ("enrichment", term_view),
    "modules": ("modules", overview),
}
_made: WeakKeyDictionary[Study, dict[str, View]] = WeakKeyDictionary()


def views(study: Result) -> dict[str, View]:
    """Those of "network", "terms" and "modules" that the study has results for."""
    study = as_study(study)
    return {key: _main_view(study, key) for key in view_keys(study)}


def view_keys(study: Study) -> list[str]:
    return [
        key
        for key, (part, _) in _MAKERS.items()
        if getattr(study, part) and (key != "modules" or len(study.module_table))
    ]


def first_view(study: Study) -> str | None:
    """The view to open a study with: its genes if each module can be named among them, and else its modules."""
    keys = view_keys(study)
    if "modules" in keys and study.network:
        linked = study.genes[study.genes["degree"].fillna(0) > 0]
        if len(linked) > MOST_GENES_AT_A_GLANCE or linked["module"].nunique() > MOST_CAPTIONS:
            return "modules"
    return keys[0] if keys else None


def choose_view(study: Study, options: ViewOptions, default: str | None = None) -> View:
    """The view that `options` ask for. If they name none, the `default` if it has their style, or the study's first."""
    keys = view_keys(study)
    if options.module is not None:
        view = module_view(study, options.module)
    elif options.gene is not None:
        view = gene_view(study, options.gene)
    elif options.view == "terms-with-genes":
        view = term_view(study, genes=True)
    elif default and options.view is None and options.style in (None, styles.OVERVIEW.name):
        view = _main_view(study, default)
    elif keys and options.view in (None, *keys):
        view = _main_view(study, options.view or keys[0])
    else:
        raise InputError(f"This result has no {options.view or 'such'} view. It has: {', '.join(keys) or 'none'}.")
    return view.styled(options.style)


def _main_view(study: Study, key: str) -> View:
    made = _made.setdefault(study, {})
    if key not in made:
        made[key] = _MAKERS[key][1](study)
    return made[key]
