import numpy as np
import pandas as pd
import pytest

from cybridge.errors import CybridgeWarning, InputError
from cybridge.reading import read_samples

NAMES = ["01005", "b-2", "c"]
PLAIN = "sample,group,age\nc,none,31.5\n01005,T,NA\nb-2,T,40\n"


SHEETS = [
    PLAIN,
    PLAIN.replace(",", ";").replace(".", ",").encode("utf-8-sig"),
    "Our samples,,\nExported,today,\n,,\n" + PLAIN + ",,\n",
    "# sample sheet\n" + PLAIN.replace(",", " \t"),
    '"group" "age"\n"c" "none" 31.5\n"01005" "T" NA\n"b-2" "T" 40\n',
    '"","group","id","age"\n"1","none","c",31.5\n"2","T","01005",NA\n"3","T","b-2",40\n',
    "sample,c,01005,b-2\ngroup,none,T,T\nage,31.5,,40\n",
    "sample,group,age\nother,T,1\nc,none,31.5\n01005,T\nb-2,T,40\nb-2,T,40\n",
    PLAIN.replace("01005", "X01005").replace("b-2", "b.2").replace("c,", "/bams/c.sorted.bam,"),
    PLAIN.replace("NA", "unknown"),
]


@pytest.mark.parametrize("content", SHEETS)
def test_sheets_as_saved(write, content):
    sheet = read_samples(write(content), NAMES)
    assert (list(sheet.index), list(sheet.columns)) == (NAMES, ["group", "age"])
    assert list(sheet.group) == ["T", "T", "none"]
    np.testing.assert_array_equal(sheet.age, [np.nan, 40, 31.5])


def test_a_sheet_without_a_header_loses_no_row(write):
    assert list(read_samples(write("c\tx\n01005\ty\nb-2\tz\n"), NAMES).column_2) == ["y", "z", "x"]


def test_codes_keep_their_zeros(write):
    assert list(read_samples(write("id,subject\n01005,01\nb-2,1\nc,001\n"), NAMES).subject) == ["01", "1", "001"]


def test_frames_are_matched_by_index_or_column():
    frame = pd.DataFrame({"id": NAMES[::-1], "age": [3, 2, 1], "group": pd.Categorical(["x", None, "y"])})
    for source in (frame, frame.set_index("id")):
        sheet = read_samples(source, NAMES)
        assert (list(sheet.columns), list(sheet.age), list(sheet.group.isna())) == (
            ["age", "group"],
            [1, 2, 3],
            [False, True, False],
        )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN.replace("01005", "1005"), "lacks 1 sample of the matrix: 01005. Only in the sheet: 1005.*leading zeros"),
        (PLAIN.replace("b-2", "b3"), "matrix: b-2. Only in the sheet: b3"),
        (PLAIN + "c,T,5\n", "differ for the sample c"),
        (PLAIN.replace("none", "no, none"), "more cells than the 3 columns in line 2"),
        pytest.param("gene,01005,b-2,c\n" + "g,1,2,3\n" * 1001, "looks like an expression matrix", id="matrix"),
        ("sample,group\nx,1\ny,2\n", "none of the matrix's samples"),
    ],
)
def test_mismatches_are_listed(write, content, message):
    with pytest.raises(InputError, match=message):
        read_samples(write(content), NAMES)


def test_a_stray_word_does_not_make_a_measurement_a_category(write):
    rows = "".join(f"s{n},{age}\n" for n, age in enumerate([31, 45, 52, "6o", 28, 77]))
    with pytest.raises(InputError, match=r"'6o'.*line 5.*'age'"):
        read_samples(write("sample,age\n" + rows), [f"s{n}" for n in range(6)])


@pytest.mark.parametrize(
    ("content", "message"), [(PLAIN + "d,T,1\n", "lacks: d"), (PLAIN.replace("T,4", "t,4"), "T, t")]
)
def test_doubts_are_warned_of(write, content, message):
    with pytest.warns(CybridgeWarning, match=message):
        read_samples(write(content), NAMES)
