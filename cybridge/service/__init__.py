"""cybridge over HTTP: Cytoscape's Service Apps, a REST API and a page, with jobs that run in warm workers."""

from typing import TYPE_CHECKING

__all__ = ["serve"]

if TYPE_CHECKING:
    from cybridge.service.server import serve
else:

    def __getattr__(name: str) -> object:
        """Every worker process imports this package, and none needs the web server."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from cybridge.service.server import serve

        return serve
