import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cybridge as cb
from cybridge import example
from cybridge.wording import flag, respell, setting


@pytest.mark.parametrize(
    ("message", "typed"),
    [
        ("Name it with `gene_info`.", "Name it with --gene-info."),
        ("Pass `transpose=True` or `filter_low=False`.", "Pass --transpose or --no-filter-low."),
        ("Pass `header_line=0`.", "Pass --header-line 0."),
        ("Pass `skip_columns=['*TPM*', 'S1']`.", "Pass --skip-columns '*TPM*' S1."),
        ("The sample `a=b c` is odd.", "The sample `a=b c` is odd."),
    ],
)
def test_the_command_line_writes_options_as_flags(message, typed):
    assert respell(message, flag) == typed


@given(st.lists(st.text(), min_size=1))
def test_advice_can_be_pasted_into_a_shell_whatever_the_columns_are_called(names):
    assert shlex.split(respell(setting("skip_columns", names), flag)) == ["--skip-columns", *names]


def test_a_warning_points_to_the_callers_line():
    with pytest.warns(cb.CybridgeWarning) as caught:
        cb.analyze(example.MATRIX, top=50)
    assert {one.filename for one in caught} == {__file__}
