import ast
import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
DISTRIBUTIONS = {"sklearn": "scikit-learn", "distributed": "dask", "PIL": "pillow"}  # the names to install


def imported():
    for path in (ROOT / "cybridge").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_what_is_imported_is_what_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {
        re.match(r"[\w-]+", one)[0] for one in project["dependencies"] + project["optional-dependencies"]["dask"]
    }
    packages = {name.partition(".")[0] for name in imported()} - sys.stdlib_module_names - {"cybridge"}
    assert {DISTRIBUTIONS.get(name, name.replace("_", "-")) for name in packages} == declared
