"""What passes between the stages of an analysis."""

from cybridge.model.design import Design
from cybridge.model.expression import Expression, Reading
from cybridge.model.genes import Genes, id_text, id_texts
from cybridge.model.result import Result, fingerprint, keeps_warnings
from cybridge.model.storage import Layout, Stored

__all__ = [
    "Design",
    "Expression",
    "Genes",
    "Layout",
    "Reading",
    "Result",
    "Stored",
    "fingerprint",
    "id_text",
    "id_texts",
    "keeps_warnings",
]
