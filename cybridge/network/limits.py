"""How many edges can be held, and what to advise past that."""

from cybridge.errors import LimitError
from cybridge.pairs import Compute

MOST_EDGES = 20_000_000
_BYTES_PER_EDGE = 400
_BYTES_PER_CELL = 32


def check_matrix(shape: tuple[int, int], compute: Compute) -> None:
    genes, samples = shape
    what = f"The network of {genes:,} genes and {samples:,} samples"
    compute.require(_BYTES_PER_CELL * genes * samples, what, "Keep fewer genes with `top`, or use a larger machine.")


def edge_limit(compute: Compute) -> int:
    return min(MOST_EDGES, compute.memory // _BYTES_PER_EDGE)


def check_edges(count: float, compute: Compute, cause: str) -> None:
    """Refuse if `count` edges or more are on their way. `cause` says where from, and what to do."""
    if count > edge_limit(compute):
        room = "the limit is" if edge_limit(compute) == MOST_EDGES else "the memory allowed has room for"
        raise LimitError(
            f"The network would have at least {count:,.0f} edges, and {room} {edge_limit(compute):,}. {cause}"
        )
