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
    host: str = option("127.0.0.1", "Address to listen on. With the default, only this computer can connect.")
    secret: str | None = option(
        None,
        "The secret that admits users, of letters, digits, - and _. It is kept for later starts. Default: a random "
        "one, made on the first start.",
        pattern=SECRET_PATTERN,
    )
    public_url: str | None = option(
        None, "The address that users type, if the service is behind a proxy.", pattern=_WEB_ADDRESS
    )
    cytoscape_web: str = option(
        "https://web.cytoscape.org",
        "Address of the Cytoscape Web site that may call the service.",
        pattern=_WEB_ADDRESS,
    )
    workers: int = option(2, "Number of jobs that run at once.", ge=1, le=256)
    max_queue: int = option(100, "Number of jobs that may wait for their turn.", ge=1)
    max_upload: int = option(2000, "The largest upload in megabytes, before and after it is unpacked.", ge=1)
    task_minutes: float = option(
        30, "Minutes for which the result of a Service App is kept after Cytoscape last asked for it.", gt=0
    )
    link_minutes: float = option(
        15, "Minutes for which a link that opens a network in Cytoscape Web is valid.", gt=0, le=1_000_000
    )
