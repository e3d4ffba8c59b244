"""Data as the page holds them: columns of whole numbers, in compressed packs. `assets/packs.js` undoes both."""

import base64
import zlib
from concurrent.futures import Executor, Future
from itertools import chain
from typing import Any

import numpy as np
import orjson
import pandas as pd
from numpy.typing import ArrayLike

DIGITS = {"integer": 0, "tenths": 1, "decimal": 2, "fine": 3, "percent": 3}  # as many as are shown
P_DIGITS = 3
MISSING = -(2**31)
COMPRESSION = 3  # Higher levels take several times as long, for a tenth less.


def pack(data: Any, compressor: Executor) -> Future[str]:
    """Compressing needs no interpreter, so it runs beside whatever the caller does next."""
    text = orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY)
    return compressor.submit(lambda: base64.b64encode(zlib.compress(text, COMPRESSION)).decode())


def whole(values: ArrayLike, digits: int) -> np.ndarray:
    """Values in units of their last digit, and `MISSING` for any that is not finite."""
    scaled = np.asarray(values, float) * 10**digits
    return np.ascontiguousarray(np.where(np.abs(scaled) < 2**53, np.rint(scaled), MISSING), np.int64)


def packed_numbers(values: ArrayLike, digits: int) -> dict[str, Any]:
    return {"numbers": whole(values, digits), "scale": 10**digits, "missing": MISSING}


def packed_texts(column: pd.Series) -> dict[str, Any]:
    codes, levels = pd.factorize(column)
    return {"numbers": codes, "levels": levels.tolist()}


def packed_frame(table: pd.DataFrame, digits: int) -> dict[str, Any]:
    """Each column by its type: numbers to `digits`, and anything else as its distinct values."""
    return {
        str(name): packed_numbers(column.to_numpy(float, na_value=np.nan), digits * (column.dtype.kind == "f"))
        if column.dtype.kind in "iuf"
        else packed_texts(column)
        for name, column in table.items()
    }


def packed_column(column: pd.Series, kind: str, genes: pd.Index) -> dict[str, Any]:
    """A column of a table. It names a gene by its position in `genes`."""
    if kind in ("gene", "id"):
        return {"numbers": genes.get_indexer(column), "scale": 1, "missing": -1}
    if kind == "genes":
        places = genes.get_indexer(np.fromiter(chain.from_iterable(column), object))
        return {"numbers": places, "lengths": np.fromiter(map(len, column), int)}
    if kind in DIGITS:
        return packed_numbers(column.to_numpy(float, na_value=np.nan), DIGITS[kind])
    if kind == "p":
        p = column.to_numpy(float, na_value=np.nan)
        exponents = np.floor(np.log10(np.where(p > 1e-300, p, 1e-300))) - (P_DIGITS - 1)
        return {"numbers": whole(p / 10**exponents, 0), "exponents": exponents.astype(int), "missing": MISSING}
    packed = packed_texts(column)
    return packed | {"levels": list(map(str, packed["levels"]))} if kind in ("module", "list") else packed
