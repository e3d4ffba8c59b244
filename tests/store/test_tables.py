import pandas as pd
import pytest

from cybridge.store import tables


@pytest.mark.parametrize("cells", [1, 10, 1000])
def test_a_table_is_the_same_in_however_many_pieces_it_is_written(cells, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "CELLS_AT_ONCE", cells)
    table = pd.DataFrame(
        {
            "list": [("a", "b"), None, ("c|1",), (), ("=d",)],
            "text": ["x", "y", None, "x", "z"],
            "kind": pd.Categorical(["p", "q", "q", None, "p"]),
            "number": [1.5, None, 3, 4, 5],
            "flag": [True, False, True, True, False],
        }
    )
    tables.write_table(table, tmp_path / "table.tsv")
    assert [line.split("\t") for line in (tmp_path / "table.tsv").read_text().splitlines()[1:]] == [
        ["a|b", "x", "p", "1.5", "true"],
        ["", "y", "q", "", "false"],
        ["c%7C1", "", "q", "3", "true"],
        ["", "x", "", "4", "true"],
        ["'=d", "z", "p", "5", "false"],
    ]
