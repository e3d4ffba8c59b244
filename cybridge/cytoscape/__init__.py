"""CX2 and other files for Cytoscape, the bridge to Cytoscape Desktop, and hand-over to its apps."""

from typing import TYPE_CHECKING

from cybridge.cytoscape.client import is_users_own
from cybridge.cytoscape.cx2_check import check_cx2
from cybridge.cytoscape.document import cx2_document
from cybridge.lazy import on_demand

if TYPE_CHECKING:
    from cybridge.cytoscape.cluego import send_to_cluego
    from cybridge.cytoscape.cx2 import to_cx2
    from cybridge.cytoscape.cytoscape_js import to_cytoscape_js
    from cybridge.cytoscape.exporting import export, network_within
    from cybridge.cytoscape.handover import handover_files
    from cybridge.cytoscape.pushed import Pushed
    from cybridge.cytoscape.pushing import attach, push
else:  # These load the analyses, which sending a saved view does not need.
    __getattr__ = on_demand(
        __name__,
        {
            "cluego": ["send_to_cluego"],
            "cx2": ["to_cx2"],
            "cytoscape_js": ["to_cytoscape_js"],
            "exporting": ["export", "network_within"],
            "handover": ["handover_files"],
            "pushed": ["Pushed"],
            "pushing": ["attach", "push"],
        },
    )

__all__ = [
    "Pushed",
    "attach",
    "check_cx2",
    "cx2_document",
    "export",
    "handover_files",
    "is_users_own",
    "network_within",
    "push",
    "send_to_cluego",
    "to_cx2",
    "to_cytoscape_js",
]
