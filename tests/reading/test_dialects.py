"""A matrix written in any dialect reads back exactly."""

import csv
import gzip
import io
from unittest.mock import patch

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cybridge.reading import read_expression
from cybridge.reading.tables import files

odd_names = st.text("abXY019 ,;\"'-./é=<", max_size=6).map(lambda tail: f"Q{tail}".strip())
numbers = st.one_of(st.floats(allow_nan=False, allow_infinity=False), st.integers(-5000, 10**7).map(float))


@st.composite
def matrices(draw):
    genes = draw(st.lists(odd_names | st.integers(2, 10**6).map("{:05}".format), min_size=4, max_size=60, unique=True))
    samples = draw(st.lists(odd_names, min_size=2, max_size=7, unique=True))
    pool = draw(st.lists(numbers, min_size=1, max_size=5))
    random = np.random.default_rng(draw(st.integers(0, 99)))
    values = random.choice([*pool, 0.5, 1e-7, np.nan], (len(genes), len(samples)))
    values[0] = values[-1] = values[:, 0] = 0.25  # No row or column is empty, and the decimal mark is beyond doubt.
    return genes, samples, values


dialects = st.fixed_dictionaries(
    {
        "separator": st.sampled_from("\t,; "),
        "mark": st.sampled_from(".,"),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "newline": st.sampled_from(["\n", "\r\n", "\r"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
        "gap": st.sampled_from(["", "NA", "NaN", "#N/A", "null"]),
        "corner": st.sampled_from([["gene"], ["ID_REF"], [""], []]),
        "above": st.sampled_from([[], ["# made today, by me"], ["Results", ""]]),
        "annotation": st.booleans(),
        "empty_row": st.booleans(),
        "last_newline": st.booleans(),
        "packed": st.booleans(),
        "chunk": st.sampled_from([61, 2**20]),
    }
)


def written(genes, samples, values, dialect):
    def cell(value):
        return dialect["gap"] if np.isnan(value) else repr(value).removesuffix(".0").replace(".", dialect["mark"])

    about = (["Length", "description"], ["1200", 'a "kinase", type 2']) if dialect["annotation"] else ([], [])
    rows = [[*dialect["corner"], *about[0], *samples]]
    rows += [[gene, *about[1], *map(cell, row)] for gene, row in zip(genes, values.tolist(), strict=True)]
    if dialect["empty_row"]:
        rows.insert(2, [""] * len(rows[1]))
    text = io.StringIO()
    text.writelines(f"{line}\n" for line in dialect["above"])
    csv.writer(text, delimiter=dialect["separator"], quoting=dialect["quoting"], lineterminator="\n").writerows(rows)
    data = text.getvalue()[: None if dialect["last_newline"] else -1].replace("\n", dialect["newline"])
    return (gzip.compress if dialect["packed"] else bytes)(data.encode(dialect["encoding"]))


@settings(max_examples=150)
@given(matrices(), dialects)
def test_any_dialect_reads_back(tmp_path, matrix, dialect):
    genes, samples, values = matrix
    assume(dialect["gap"] or dialect["separator"] != " ")
    (path := tmp_path / "matrix").write_bytes(written(*matrix, dialect))
    with patch.object(files, "CHUNK", dialect["chunk"]):
        frame = read_expression(path)
    assert (list(frame.index), list(frame.columns)) == (genes, samples)
    np.testing.assert_array_equal(frame, values)
