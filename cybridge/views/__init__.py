"""What is drawn: the views of a study, with their layouts, colours, styles and legends."""

from cybridge.views.catalogue import choose_view, first_view, views
from cybridge.views.colours import CONDITIONS, DOWN, GREY, NEUTRAL, UP, group_colour, list_colours, module_colour
from cybridge.views.gene_views import gene_view, module_view
from cybridge.views.term_view import term_view
from cybridge.views.view import View

__all__ = [
    "CONDITIONS",
    "DOWN",
    "GREY",
    "NEUTRAL",
    "UP",
    "View",
    "choose_view",
    "first_view",
    "gene_view",
    "group_colour",
    "list_colours",
    "module_colour",
    "module_view",
    "term_view",
    "views",
]
