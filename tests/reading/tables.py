"""A small study, from which the tests build the files of other programs."""

import ast
import re

import numpy as np
import pandas as pd
import pytest

from cybridge.errors import InputError
from cybridge.expression import read_matrix

GENES, SAMPLES = [f"G{number}" for number in range(120)], [f"S{number}" for number in range(8)]


def amounts(seed=0, scale=1.0):
    rng = np.random.default_rng(seed)
    logs = rng.normal(6, 2, (len(GENES), 1)) + rng.normal(0, 0.4, (len(GENES), len(SAMPLES)))
    return pd.DataFrame(scale * np.exp(logs), pd.Index(GENES, name="gene"), SAMPLES)


def remedies(path, match=None):
    """The options that the refusal of a file suggests."""
    with pytest.raises(InputError, match=match) as error:
        read_matrix(path)
    return _suggested(error.value)


def _suggested(error):
    return [{name: ast.literal_eval(value)} for name, value in re.findall(r"`(\w+)=([^`]+)`", str(error))]


def read_as_advised(path, questions=1):
    """The reading without options or, where that stops, with the first remedy of each message."""
    options = {}
    for _ in range(questions):
        try:
            return read_matrix(path, **options)
        except InputError as error:
            options |= _suggested(error)[0]
    return read_matrix(path, **options)
