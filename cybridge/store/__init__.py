"""The result folder."""

from cybridge.store.folder import check_destination
from cybridge.store.saving import load, same_data, save
from cybridge.store.tables import write_matrix

__all__ = ["check_destination", "load", "same_data", "save", "write_matrix"]
