"""The result folder."""

from typing import TYPE_CHECKING

from cybridge.lazy import on_demand
from cybridge.store.folder import check_destination
from cybridge.store.saved_views import push_saved

if TYPE_CHECKING:
    from cybridge.store.saving import load, same_data, save
    from cybridge.store.tables import write_matrix
else:  # These load the analyses, which `push_saved` seldom needs.
    __getattr__ = on_demand(__name__, {"saving": ["load", "same_data", "save"], "tables": ["write_matrix"]})

__all__ = ["check_destination", "load", "push_saved", "same_data", "save", "write_matrix"]
