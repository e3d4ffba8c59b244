"""The frame of a CX2 document."""

from typing import Any

Document = list[dict[str, Any]]


def cx2_document(aspects: dict[str, list[Any]]) -> Document:
    """The aspects in their order, between the version and metaData and the status."""
    return [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": name, "elementCount": len(elements)} for name, elements in aspects.items()]},
        *({name: elements} for name, elements in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]


def own_aspects(document: Document) -> dict[str, list[Any]]:
    """The aspects of a document that `cx2_document` made."""
    return {name: elements for part in document[2:-1] for name, elements in part.items()}
