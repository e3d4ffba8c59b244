import doctest
import inspect
import itertools
import runpy
from pathlib import Path

import pytest

import cybridge as cb
from cybridge import example
from cybridge.cytoscape import cluego
from tests.cytoscape.double import Double

ROOT = Path(__file__).parents[1]
FUNCTIONS = [name for name in cb.__all__ if inspect.isfunction(getattr(cb, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_public_function_documents_every_parameter_and_its_example_runs(name, tmp_path, monkeypatch):
    text = inspect.getdoc(getattr(cb, name))
    lines = text.splitlines()
    assert [line for line, under in itertools.pairwise(lines) if set(under) == {"-"}] == [
        *("Parameters", "Returns", "References", "Examples")
    ]
    assert set(inspect.signature(getattr(cb, name)).parameters) <= set(lines)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cluego, "START_SECONDS", 0)
    with Double(cluego=True) as cytoscape:
        monkeypatch.setenv("CYBRIDGE_CYTOSCAPE_URL", cytoscape.url)
        test = doctest.DocTestParser().get_doctest(text, {"cb": cb, "example": example}, name, None, None)
        failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def test_the_science_comes_before_the_machine():
    names = list(inspect.signature(cb.engnet).parameters)
    assert names.index("threshold") < names.index("seed") < names.index("threads")


def test_the_typed_keywords_are_current():
    script = runpy.run_path(str(ROOT / "scripts" / "make_keywords.py"))
    assert script["FILE"].read_text("utf-8") == script["source"]()


def test_every_public_function_shows_its_options_to_type_checkers():
    for name in FUNCTIONS:
        declared = inspect.unwrap(getattr(cb, name)).__annotations__.get("options")
        if declared is not None:
            (keywords,) = declared.__args__
            shown = set(inspect.signature(getattr(cb, name)).parameters)
            assert set(keywords.__annotations__) <= shown, name
