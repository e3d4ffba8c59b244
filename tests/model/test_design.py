import numpy as np
import pandas as pd
import pytest

from cybridge.errors import InputError
from cybridge.model import Design
from cybridge.model.columns import events, find_survival, find_time, time_points

WHO = np.repeat(np.arange(8), 3)
ILL = np.where(WHO % 2, "ill", "well")
NAMES = np.array(["Ada", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal"])


def design(columns, **options):
    return Design(pd.DataFrame(columns)).with_roles({"subject": None} | options)


@pytest.mark.parametrize(
    "columns",
    [
        {"PatientID": NAMES[WHO]},
        {"donor": WHO // 4},
        {"x": [f"v{one}" for one in WHO]},
        {"x": WHO + 101, "state": ILL},
        {"x": np.arange(12) // 2, "tissue": ["tumour", "normal"] * 6},
        {"x": [f"TCGA-{one * 7919:X}" for one in np.arange(60) // 2]},
        {"x": np.repeat(np.arange(20), [1, 2, 3, 4] * 5), "sex": np.repeat(list("fmmf" * 5), [1, 2, 3, 4] * 5)},
        {"x": [f"P{one // 4}" for one in range(32)], "biopsy": [f"B{one // 2}" for one in range(32)]},
        {"mouse": WHO, "cage": [f"c{one // 2}" for one in WHO]},
    ],
)
def test_the_subject_is_found_whatever_it_is_called(columns):
    assert design(columns).subject == next(iter(columns))
    assert design(columns, independent=True).subject is None


@pytest.mark.parametrize(
    "columns",
    [
        {"batch": [f"b{one}" for one in WHO], "state": ILL},
        {"cell_type": NAMES[WHO], "lineage": ILL},
        {"x": NAMES[WHO]},
        {"fibrosis": [f"F{one}" for one in np.repeat(range(5), [9, 3, 7, 4, 1])]},
        {"hours": WHO, "state": ["a", "b", "c"] * 8},
        {"x": [f"{60 + one / 10}%" for one in np.arange(60) // 2]},
        {"patient": np.arange(24), "x": [f"v{one}" for one in WHO]},
    ],
)
def test_batches_groups_and_measures_are_not_subjects(columns):
    assert design(columns).subject is None


@pytest.mark.parametrize("seed", range(20))
def test_scores_that_repeat_are_not_subjects(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(12, 200)
    years = rng.integers(20, 70, size)
    columns = {"a": years, "b": years > 50, "c": rng.integers(0, 5, size), "d": rng.choice(["f", "m"], size)}
    assert design(columns).subject is None


@pytest.mark.parametrize(
    "columns",
    [{"x": NAMES[WHO], "state": ILL}, {"x": [f"v{one}" for one in WHO], "y": [f"k{one % 6}" for one in range(24)]}],
)
def test_a_doubtful_subject_is_asked_for(columns):
    with pytest.raises(InputError, match=r"`subject='x'`.*`independent=True`"):
        design(columns)
    assert design(columns, subject="x").subject == "x"


def test_a_column_with_another_part_is_not_the_subject():
    assert design({"donor": WHO}, adjust=("donor",)).subject is design({"donor": WHO}, by="donor").subject is None


def test_a_sample_without_a_subject_stands_alone_unless_the_column_was_named():
    columns = {"donor": ["a", None, "a", "b", None]}
    assert design(columns).subjects.tolist() == [0, 1, 0, 2, 3]
    with pytest.raises(InputError, match="Sample 1 has no 'donor'"):
        design(columns, subject="donor")


@pytest.mark.parametrize(
    ("time", "event", "found"),
    [
        ("survival_time_os", "event_occurred_os", True),
        ("OS.time", "OS", True),
        ("PFS_MONTHS", "PFS_STATUS", True),
        ("futime", "fustat", True),
        ("time", "status", True),
        ("follow_up_days", "vital_status", True),
        ("days", "status", False),
        ("OS.time", "PFS", False),
        ("survival", "ER status", False),
        ("OS.time", "censored", False),
    ],
)
def test_survival_is_recognised_by_its_usual_names(time, event, found):
    sheet = pd.DataFrame({time: np.arange(24) * 1.5, event: WHO % 2})
    assert find_survival(sheet) == ((time, event) if found else ())


def test_events_and_time_points_may_be_words():
    assert events(pd.Series(["Dead", "alive", "1:DECEASED", "0:LIVING"])).tolist() == [1, 0, 1, 0]
    assert events(pd.Series([1, 2])) is None
    assert time_points(pd.Series(["day 10", "day 2", "day -1"])).tolist() == [10, 2, -1]
    assert time_points(pd.Series(["6h", "2d"])) is None
    assert find_time(pd.DataFrame({"years": np.arange(24), "Time (h)": WHO})) == "Time (h)"
