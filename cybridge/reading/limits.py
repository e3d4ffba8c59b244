"""The largest input that cybridge reads. Each limit is checked before the memory is spent."""

from cybridge.errors import LimitError
from cybridge.memory import free_memory

MAX_ROWS = 500_000
MAX_SAMPLES = 50_000
MAX_CELLS = 500_000_000
MAX_SINGLE_CELLS = 2_000_000  # columns of a matrix that stays sparse
MAX_BYTES = 4 * 2**30  # of text, once unpacked
MAX_LINE_BYTES = 16 * 2**20
MAX_FILES = 100_000  # in a folder or an archive
MAX_ARCHIVE_BYTES = 16 * 2**30  # once unpacked
MAX_EDGES = 30_000_000  # lines of a reference network
MAX_PROBES = 2_000_000  # lines of a probe map
MAX_TABLE_CELLS = 20_000_000  # of a workbook's sheet, and kept from any table but a matrix or a network
MAX_WORKBOOK_BYTES = 2**30  # once unpacked


def check_shape(genes: int, samples: int, name: str) -> None:
    """Refuse a matrix of at least this shape if that is past a limit."""
    if genes > MAX_ROWS:
        raise LimitError(f"{name} has more than {MAX_ROWS:,} rows, which is the limit. Keep only the expressed genes.")
    if samples > MAX_SAMPLES:
        raise LimitError(
            f"{name} has more than {MAX_SAMPLES:,} samples, which is the limit. Pool them or take a part; "
            "if they are really genes, pass `transpose=True`."
        )
    if genes * samples > MAX_CELLS:
        raise LimitError(f"{name} has more than {MAX_CELLS:,} values, which is the limit. Keep fewer genes or samples.")


def check_sparse(genes: int, cells: int, entries: int, name: str) -> None:
    """The same for a matrix of which only the `entries` are held."""
    check_shape(genes, 1, name)
    if cells > MAX_SINGLE_CELLS:
        raise LimitError(
            f"{name} has more than {MAX_SINGLE_CELLS:,} cells, which is the limit. Give the filtered cells, or a part."
        )
    check_memory(entries, name)


def check_memory(cells: int, name: str) -> None:
    """Refuse to hold `cells` more numbers if this machine has no room for them."""
    if 8 * cells > (free := free_memory()):
        raise LimitError(
            f"{name} needs {8 * cells / 2**30:.1f} GB of memory, and {free / 2**30:.1f} GB are free. Keep fewer genes "
            "or samples, or use a larger machine."
        )
