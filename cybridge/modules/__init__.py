"""Gene modules, their eigengenes, GO terms and traits, and figures of their quality."""

from cybridge.modules.eigengenes import Eigengenes
from cybridge.modules.enrichment import enrich_modules
from cybridge.modules.figures import module_figures
from cybridge.modules.pipeline import affinity, sgc
from cybridge.modules.result import Modules
from cybridge.modules.traits import Traits

__all__ = ["Eigengenes", "Modules", "Traits", "affinity", "enrich_modules", "module_figures", "sgc"]
