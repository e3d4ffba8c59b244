import re
import runpy
import shlex
from pathlib import Path

import pytest

from cybridge.cli import build_parser
from cybridge.cli.parser import EXAMPLES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def test_the_list_of_options_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "make_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["reference"]()


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    links = {page: re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")) for page in PAGES}
    assert [link for page in PAGES for link in links[page] if not (page.parent / link).exists()] == []
    assert {ROOT / link for link in links[PAGES[0]]} >= set(PAGES[1:])


def test_every_command_shown_is_accepted():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("cybridge ")]
    assert len(commands) > 15
    for words in commands + [[name, *shlex.split(rest)] for name, rest in EXAMPLES.items()]:
        try:
            build_parser().parse_args(words)
        except SystemExit:
            pytest.fail(f"cybridge {shlex.join(words)}")


def test_the_tutorial_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(ROOT / "docs" / "tutorial.md", "python"):
        exec(block, names)
    assert "MX1" in names["antiviral"]
    assert (tmp_path / "influenza" / "report.html").exists()
