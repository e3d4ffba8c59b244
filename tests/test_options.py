import inspect

import numpy as np
import pytest

import cybridge as cb
from cybridge.options.study import CompareOptions, RunOptions


def test_text_and_numpy_numbers_become_the_declared_types():
    parsed = RunOptions.parse({"threshold": "0.8", "top": np.int64(50), "adjust": ["batch"], "log": "false"})
    assert (parsed.threshold, parsed.top, parsed.adjust, parsed.log) == (0.8, 50, ("batch",), False)


def test_one_name_stands_for_a_list_of_one():
    assert RunOptions.parse({"adjust": "batch"}).adjust == ("batch",)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"treshold": 0.7}, "no option 'treshold'.*Did you mean 'threshold'"),
        ({"threshold": 7}, "`threshold` cannot be 7.*less than or equal to 1"),
        ({"threshold": "nan"}, "`threshold` cannot be 'nan'"),
        ({"preset": "fast"}, "'default' or 'paper'"),
        ({"ontologies": ["XY"]}, "BP, CC, MF"),
        ({"min_level": 5, "max_level": 2}, "below min_level"),
        ({"permutations": 19, "fdr": 0.01}, "at least 99"),
    ],
)
def test_a_bad_option_is_named(values, message):
    with pytest.raises(cb.InputError, match=message):
        CompareOptions.parse(values)


def test_no_name_is_declared_twice():
    names = [name for cls in CompareOptions.__mro__ for name in inspect.get_annotations(cls)]
    assert len(names) == len(set(names))


def test_functions_spell_out_their_options():
    assert inspect.signature(cb.engnet).parameters["preset"].default == "default"
    assert "hub_degree\n" in cb.engnet.__doc__
