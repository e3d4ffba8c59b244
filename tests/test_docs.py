import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from cybridge import example
from cybridge.cli import build_parser, main
from cybridge.cli.parser import EXAMPLES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def commands_of(page):
    lines = [line for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines()]
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("cybridge ")]


def test_the_list_of_options_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "make_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["reference"]()


def links(page):
    """Each local link's file, and its heading or nothing."""
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))
    return [((page.parent / file).resolve() if file else page, heading) for file, heading in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_its_heading_and_the_readme_lists_every_page():
    every = [(page.name, *link) for page in [*PAGES, ROOT / "CHANGELOG.md"] for link in links(page)]
    assert [(name, file) for name, file, _ in every if not file.exists()] == []
    assert [(name, file.name, part) for name, file, part in every if part and part not in anchors(file)] == []
    assert {file for file, _ in links(PAGES[0])} >= set(PAGES[1:])


def test_only_the_contributors_page_mentions_the_reference_data_folder():
    assert [page.name for page in PAGES if "../shared" in page.read_text("utf-8")] == ["contributing.md"]


def test_every_command_shown_is_accepted():
    commands = [words for page in PAGES for words in commands_of(page)]
    assert len(commands) > 15
    for words in commands + [[name, *shlex.split(rest)] for name, rest in EXAMPLES.items()]:
        try:
            build_parser().parse_args(words)
        except SystemExit:
            pytest.fail(f"cybridge {shlex.join(words)}")


def test_the_tutorial_gives_what_it_says(tmp_path, monkeypatch, capsys):
    page = ROOT / "docs" / "tutorial.md"
    monkeypatch.chdir(shutil.copytree(example.MATRIX.parent, tmp_path / "study"))
    for words in commands_of(page):
        if words[0] != "push":
            assert main(words + ["--no-push"] * (words[0] == "run")) == 0
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    assert names["study"].module_table.name[names["study"].genes.module["MX1"]] == "Interferon response"
    assert {path.name for path in Path().glob("*.pdf")} == {"course.pdf", "module1.pdf", "course-edited.pdf"}

    found = re.search(r"(\d+ modules) of .* with (\d+ submodules)\.\n([\d,]+ edges)", capsys.readouterr().err)
    for text in (page.read_text("utf-8"), PAGES[0].read_text("utf-8")):
        assert [figure for figure in found.groups() if figure not in " ".join(text.split())] == []
