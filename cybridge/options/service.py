"""What the operator of the service decides. No request can change these."""

from cybridge.options.base import ComputeOptions, option, options
from cybridge.options.cytoscape import AddressOptions

SECRET_PATTERN = r"^[A-Za-z0-9_~-][A-Za-z0-9._~-]*$"
_WEB_ADDRESS = r"^https?://[A-Za-z0-9.:\[\]-]+(/[^\s?#]*)?$"


@options
class ServeOptions(AddressOptions, ComputeOptions):
    """`threads`, `memory` and `scheduler` apply to each job."""

    topic = "service"

    port: int = option(8765, "Port to listen on, or 0 for any that is free.", ge=0, le=65535)
    host: str = option("127.0.0.1", "Address to listen on. The default admits this computer alone.")
    secret: str | None = option(
        None,
        "Secret in every address, from now on: letters, digits, - and _. Made on first start if left out.",
        pattern=SECRET_PATTERN,
    )
    public_url: str | None = option(
        None, "Address at which users reach the service, when a proxy stands before it.", pattern=_WEB_ADDRESS
    )
    cytoscape_web: str = option(
        "https://web.cytoscape.org", "The Cytoscape Web whose pages may call the service.", pattern=_WEB_ADDRESS
    )
    workers: int = option(2, "Jobs that run at once.", ge=1, le=256)
    max_queue: int = option(100, "Jobs that may wait for a worker.", ge=1)
    max_upload: int = option(2000, "Megabytes that a request may hold, and a file once decompressed.", ge=1)
    task_minutes: float = option(30, "Minutes that a Service App's task lasts after it was last asked about.", gt=0)
    link_minutes: float = option(15, "Minutes that a link for Cytoscape Web's ?import= lasts.", gt=0, le=1_000_000)
