import ast
import subprocess
import sys
from pathlib import Path

import cybridge

LAYERS = [
    *("version", "errors", "lazy", "progress", "wording", "cache", "compiled", "files", "memory", "options", "model"),
    *("reading", "stats", "preparation", "expression", "genesets", "go", "example", "pairs", "network", "modules"),
    *("analyses", "views", "cytoscape", "report", "store", "service", "cli", "__main__", "__init__"),
]


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                if name.startswith("cybridge."):
                    yield name.split(".")[1]


def test_imports_run_one_way():
    package = Path(cybridge.__file__).parent
    backwards = [
        (path.relative_to(package).as_posix(), part)
        for path in package.rglob("*.py")
        for part in imported_parts(path)
        if LAYERS.index(part) > LAYERS.index(path.relative_to(package).parts[0].removesuffix(".py"))
    ]
    assert backwards == []


def test_every_public_name_exists():
    assert all(getattr(cybridge, name) for name in cybridge.__all__)


def test_the_parser_imports_nothing_heavy():
    script = "import sys; from cybridge.cli import build_parser; build_parser(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "cybridge.options.study" in loaded
    assert not {"numpy", "pandas", "pydantic", "rich"} & set(loaded)


def test_an_analysis_on_the_command_line_does_without_matplotlib(tmp_path):
    script = "import sys; from cybridge.cli import program; print(program(), 'matplotlib' in sys.modules)"
    words = [sys.executable, "-c", script, "demo", "--top", "200", "-o", tmp_path / "demo", "--no-push"]
    assert subprocess.run(words, capture_output=True, text=True, check=True).stdout.split() == ["0", "False"]
