import dataclasses
from contextlib import ExitStack

import numpy as np
import pandas as pd
import pytest

import cybridge as cb
from cybridge import example
from cybridge.report import render_report
from tests import examples
from tests.report.browsing import opened
from tests.report.pages import ODD_NAMES


@pytest.fixture(scope="session")
def go():
    return examples.go()


@pytest.fixture(scope="session")
def matrix():
    """The example's 300 most variable genes in half of its samples, and copies of IFIT1 under odd names."""
    values = examples.matrix().iloc[:300, ::2]
    noise = np.random.default_rng(0).normal(0, 0.1, (len(ODD_NAMES), values.shape[1]))
    return pd.concat([values, pd.DataFrame(values.loc["IFIT1"].to_numpy() + noise, ODD_NAMES, values.columns)])


@pytest.fixture(scope="session")
def sheet(matrix):
    samples = pd.read_csv(example.SAMPLES, sep="\t", index_col=0).loc[matrix.columns]
    samples["condition"] = samples["condition"].replace({"symptomatic": "<b>$ill_{$"})
    return samples


@pytest.fixture(scope="session")
def study(matrix, sheet, go):
    flat = pd.DataFrame(5.0, ["DDX58"], matrix.columns)  # It is dropped, and GO knows it as RIGI.
    study = cb.analyze(
        pd.concat([matrix.drop(index="DDX58", errors="ignore"), flat]),
        go,
        samples=sheet,
        subject="subject",
        title=ODD_NAMES[1],
    )
    evaluation = cb.evaluate(study, study.network.edges.iloc[::3, :2])
    return dataclasses.replace(study, evaluation=evaluation)


@pytest.fixture(scope="session")
def compared(matrix, sheet, go):
    return cb.compare(matrix, sheet, by="condition", go=go, permutations=19, threshold=0.85, damping=1)


@pytest.fixture(scope="session")
def html(study):
    return render_report(study)


@pytest.fixture(scope="session")
def compared_html(compared):
    return render_report(compared)


@pytest.fixture(scope="session")
def interferon(study):
    return int(study.genes.loc["IFIT1", "module"])


@pytest.fixture
def visit(browser, tmp_path):
    with ExitStack() as stack:
        yield lambda text, **how: stack.enter_context(opened(browser, tmp_path, text, **how))
