"""The Gene Ontology: its terms, its annotations, and the conditional test."""

from cybridge.go.conditional import conditional_test
from cybridge.go.load import load_go

__all__ = ["conditional_test", "load_go"]
