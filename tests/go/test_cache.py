import pickle
import subprocess
import sys

import pytest

from cybridge.errors import InputError
from cybridge.go import load_go
from tests.go.toy import CYCLE, GAF, GENE_INFO, OBO, gaf_line, terms_of

GENES = ["11", "BBB", "THIRD"]


def test_the_second_load_parses_nothing_whatever_the_file_is_called(load, monkeypatch):
    first = load(gene_info=GENE_INFO)
    for reader in ("read_ontology", "read_catalog"):
        monkeypatch.setattr(f"cybridge.go.load.{reader}", None)
    second = load(gene_info=GENE_INFO, name="renamed.txt")
    assert terms_of(second.annotate(GENES)) == terms_of(first.annotate(GENES))
    assert second.summary() == first.summary()


def test_a_changed_file_is_read_again(load):
    load()
    assert load(GAF + gaf_line("P9", "LATER", CYCLE)).annotate(["LATER"]).matched == 1
    assert load(ontology=OBO.replace("cell cycle", "cycle")).terms.loc[CYCLE, "name"] == "cycle"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"BBB", b"CCC").replace(b"mit", b"xxx"),
    ],
    ids=["emptied", "cut short", "changed inside"],
)
def test_a_damaged_cache_is_rebuilt(load, cache, damage):
    load()
    files = {path: path.read_bytes() for path in (cache / "go").iterdir()}
    for path, data in files.items():
        path.write_bytes(damage(data))
    annotations = load().annotate(["AAA", "BBB"])
    assert annotations.matched == 1
    assert "mitosis" in set(annotations.terms["name"])
    assert all(path.read_bytes() != damage(data) for path, data in files.items())


def test_a_cache_that_cannot_be_made_or_written_does_no_harm(load, cache, monkeypatch):
    cache.write_text("a file where the folder should be")
    assert load().annotate(["AAA"]).matched == 1

    def full_disk(*args, **kwargs):
        raise OSError("No space left on device")

    cache.unlink()
    monkeypatch.setattr("numpy.savez", full_disk)
    assert load().annotate(["AAA"]).matched == 1
    assert not list((cache / "go").iterdir())


def test_two_processes_share_a_cache_while_both_rebuild_it(load, cache, tmp_path):
    load()
    script = """
import contextlib, pathlib, sys
from cybridge.go import load_go
print(flush=True), input()
for turn in range(30):
    for path in pathlib.Path("cache/go").glob("*.zip") if turn % 2 else ():
        with contextlib.suppress(OSError):
            path.unlink()
    assert load_go(ontology="ontology", annotations="annotations.txt").annotate(["AAA", "BBB"]).matched == 1
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    both = [subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, **pipes) for _ in range(2)]
    for process in both:
        process.stdout.readline()
    for process in both:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in both:
        process.communicate(timeout=120)
    assert [process.returncode for process in both] == [0, 0]
    assert {path.suffix for path in (cache / "go").iterdir()} == {".zip"}


def test_go_and_its_errors_travel_between_processes(toy, load):
    assert terms_of(pickle.loads(pickle.dumps(toy)).annotate(GENES)) == terms_of(toy.annotate(GENES))
    with pytest.raises(InputError) as caught:
        load("")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_missing_files_and_arguments(tmp_path):
    with pytest.raises(InputError, match="`ontology` and `annotations`"):
        load_go()
    with pytest.raises(InputError, match=r"Cannot read .*absent\.obo.*`ontology`"):
        load_go(ontology=tmp_path / "absent.obo", annotations=tmp_path)
    with pytest.raises(InputError, match="'human', 'mouse'"):
        load_go("unicorn")
