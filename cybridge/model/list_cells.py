"""A list in one cell of a text file."""

import pyarrow as pa
import pyarrow.compute as pc


def joined(lists: pa.Array) -> pa.Array:
    """Each list's items with `|` between them. Percent-encoding keeps an id such as TP53|7157 in one piece."""
    lists = pa.concat_arrays([lists]).cast(pa.list_(pa.string()))  # A slice would bring all its table's items along.
    items = pc.replace_substring(pc.replace_substring_regex(lists.values, "%([0-9A-Fa-f]{2})", r"%25\1"), "|", "%7C")
    return pc.binary_join(pa.ListArray.from_arrays(lists.offsets, items, mask=lists.is_null()), "|")
