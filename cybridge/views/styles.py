"""Each style, declared once. CX2, the report and the Desktop style files are rendered from these."""

from dataclasses import replace

from cybridge.views.colours import (
    CONDITIONS,
    DOWN,
    FOCUS,
    GREY,
    INK,
    NEGATIVE,
    NEUTRAL,
    PALETTE,
    POSITIVE,
    UP,
    group_colour,
    module_colour,
)
from cybridge.views.style import Continuous, Discrete, Passthrough, Style, numbered

MOST_COLOURED = 400
PIE_SHARE = 0.65  # of a node. The fill around the pie turns yellow in Cytoscape Desktop when the node is selected.
DEGREE_SIZE = Continuous("degree", "integer", 22.0, [(1, 22.0), (4, 29.0), (12, 36.0), (40, 42.0)])
TERM_SIZE = Continuous("significance", "double", 30.0, [(1, 38.0), (5, 52.0), (20, 68.0)])
MODULE_SIZE = Continuous("size", "integer", 30.0, [(5, 30.0), (100, 56.0), (500, 96.0), (3000, 150.0)])

_MODULE_COLOUR = numbered("module", GREY, module_colour, MOST_COLOURED)
_GROUP_COLOUR = numbered("group", GREY, group_colour, MOST_COLOURED)
_SIGN_COLOUR = Discrete("sign", "string", POSITIVE, {"positive": POSITIVE, "negative": NEGATIVE})
_SIGN_LINE = Discrete("sign", "string", "solid", {"positive": "solid", "negative": "dashed"})


def coloured_by(base: Style, name: str, column: str, limit: float) -> Style:
    """`base`, with nodes from blue at -`limit` to red at `limit`."""
    colour = Continuous(column, "double", "#FFFFFF", [(-limit, DOWN), (0, NEUTRAL), (limit, UP)])
    node = {**base.node, "colour": colour, "border_colour": POSITIVE, "border_width": 1.0}
    kept = [one for one in base.legend if one[0] == "edge" or one[1] == base.node["shape"].column]
    return replace(base, name=name, node=node, legend=[("node", column), *kept])


_NODE = {
    "colour": _MODULE_COLOUR,
    "opacity": 1.0,
    "size": DEGREE_SIZE,
    # A dark ring alone would vanish on a dark module colour.
    "shape": Discrete("role", "string", "ellipse", {"hub": "diamond", "engnet_hub": "diamond", "focus": "rectangle"}),
    "border_colour": Discrete("role", "string", "#FFFFFF", {"hub": INK, "engnet_hub": INK, "focus": FOCUS}),
    "border_width": Discrete("role", "string", 1.0, {"hub": 4.0, "engnet_hub": 2.0, "focus": 5.0}),
    "label": Passthrough("label", "string", ""),
    "label_colour": INK,
    "label_size": Passthrough("label_size", "integer", 11),
    "label_width": 10000.0,
    "label_side": "bottom",
    "layer": Passthrough("layer", "double", 0.0),
}
_EDGE = {
    "colour": _SIGN_COLOUR,
    "opacity": Discrete("emphasis", "string", 0.8, {"faint": 0.2}),
    "width": Continuous("weight", "double", 1.0, [(0.3, 1.0), (1, 4.5)]),
    "shape": _SIGN_LINE,
}
_GENE_CAPTIONS = ("Node size: number of edges", "Line width: weight")

MODULES = Style(
    "modules",
    _NODE,
    {**_EDGE, "shape": Discrete("line", "string", "solid", {"negative": "dashed", "link": "dotted"})},
    [("node", "module"), ("node", "role"), ("edge", "line")],
    _GENE_CAPTIONS,
)
HUBS = replace(
    MODULES,
    name="hubs",
    node={
        **_NODE,
        "colour": Discrete(
            "role", "string", "#A9C6DE", {"hub": PALETTE[5], "engnet_hub": PALETTE[5], "focus": PALETTE[6]}
        ),
    },
    legend=[("node", "role"), ("edge", "line")],
)
EVIDENCE = Style(
    "evidence",
    {**_NODE, "colour": "#B9BEC5"},
    {
        **_EDGE,
        "colour": Discrete(
            "evidence",
            "string",
            POSITIVE,
            {
                "spearman+kendall+nmi": PALETTE[0],
                "spearman+kendall": PALETTE[1],
                "spearman+nmi": PALETTE[2],
                "kendall+nmi": PALETTE[3],
                "spearman": PALETTE[4],
                "kendall": PALETTE[5],
                "nmi": PALETTE[7],
            },
        ),
        "opacity": Discrete("span", "string", 0.7, {"between": 0.25}),
        "shape": Discrete("kind", "string", "solid", {"tree": "solid", "hub": "dashed", "link": "dotted"}),
    },
    [("node", "role"), ("edge", "evidence"), ("edge", "kind")],
    _GENE_CAPTIONS,
)
REGULATION = coloured_by(MODULES, "regulation", "log2_fold_change", 2)
COMPARISON = Style(
    "conditions",
    {
        **_NODE,
        "colour": Discrete("regulation", "string", GREY, {"up": UP, "down": DOWN, "unchanged": "#B9BEC5"}),
        "shape": Discrete("hub_change", "string", "ellipse", {"gained": "triangle", "lost": "vee", "kept": "diamond"}),
        "border_colour": Discrete("outline", "string", "#FFFFFF", {"changed": INK, "focus": FOCUS}),
        "border_width": Discrete("outline", "string", 1.0, {"changed": 3.0, "focus": 5.0}),
    },
    {
        **_EDGE,
        "colour": Discrete("side", "string", GREY, {"a": CONDITIONS[0], "b": CONDITIONS[1], "shared": "#C9CDD2"}),
        "opacity": Discrete("change_emphasis", "string", 0.7, {"faint": 0.25}),
    },
    [("node", "regulation"), ("node", "hub_change"), ("node", "outline"), ("edge", "side"), ("edge", "sign")],
    _GENE_CAPTIONS,
)

GROUPS = Style(
    "groups",
    {
        **_NODE,
        "colour": _GROUP_COLOUR,
        "size": TERM_SIZE,
        "shape": Discrete("role", "string", "ellipse", {"gene": "diamond"}),
        "border_colour": Discrete("role", "string", "#FFFFFF", {"leading": INK}),
        "border_width": Discrete("role", "string", 1.0, {"leading": 3.0}),
        "label_colour": Discrete("role", "string", "#57606A", {"leading": INK}),
        "label_side": "top",
    },
    {
        "colour": POSITIVE,
        "opacity": Discrete("span", "string", 0.5, {"between": 0.3}),
        "width": Continuous("kappa", "double", 1.0, [(0.4, 1.0), (1, 6.0)]),
        "shape": Discrete("kind", "string", "solid", {"annotation": "dotted"}),
    },
    [("node", "group"), ("node", "role"), ("edge", "kind")],
    ("Node size: significance", "Line width: shared genes (kappa)"),
)
PIES = replace(
    GROUPS,
    name="pies",
    node={
        **GROUPS.node,
        "border_colour": _GROUP_COLOUR,
        "border_width": Discrete("role", "string", 3.0, {"gene": 0.0}),
        "pie_size": Continuous(
            TERM_SIZE.column,
            TERM_SIZE.type,
            PIE_SHARE * TERM_SIZE.default,
            [(cell, round(PIE_SHARE * size, 1)) for cell, size in TERM_SIZE.points],
        ),
    },
    legend=[("edge", "kind")],
    captions=("Slices: where a term's genes come from", "Ring and region: term group", *GROUPS.captions),
    pies={f"share_{place}": colour for place, colour in enumerate(PALETTE, 1)},
)

OVERVIEW = Style(
    "overview",
    {**_NODE, "size": MODULE_SIZE, "border_colour": "#FFFFFF", "border_width": 2.0},
    {**_EDGE, "opacity": 0.55, "width": Continuous("weight", "double", 2.0, [(0.3, 1.0), (1, 7.0)])},
    [("node", "module"), ("edge", "sign")],
    ("Node size: number of genes", "Line width: correlation of eigengenes"),
)

STYLES = {style.name: style for style in (MODULES, HUBS, EVIDENCE, REGULATION, COMPARISON, GROUPS, PIES, OVERVIEW)}

WORDS = {
    "role": {
        "hub": "Hub of its module",
        "engnet_hub": "EnGNet hub",
        "focus": "Gene of interest",
        "leading": "Leading term",
        "gene": "Gene",
    },
    "outline": {"focus": "Gene of interest"},
    "sign": {"positive": "Positive correlation", "negative": "Negative correlation"},
    "line": {
        "positive": "Positive correlation",
        "negative": "Negative correlation",
        "link": "Strongest link, not an EnGNet edge",
    },
    "kind": {
        "tree": "In the spanning tree",
        "hub": "Re-added at an EnGNet hub",
        "link": "Strongest link, not an EnGNet edge",
        "annotation": "Gene annotated to the term",
    },
    "evidence": {
        "spearman+kendall+nmi": "Spearman, Kendall and NMI",
        "spearman+kendall": "Spearman and Kendall",
        "spearman+nmi": "Spearman and NMI",
        "kendall+nmi": "Kendall and NMI",
        "spearman": "Spearman alone",
        "kendall": "Kendall alone",
        "nmi": "NMI alone",
    },
}
