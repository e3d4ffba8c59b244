"""Folders that release 0.1.0 wrote from simulated data, less their reports and views. Never make them again."""

import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import cybridge as cb
from cybridge.cli import main
from tests.store.test_saving import assert_same, read

COMMANDS = ["run", "network", "modules", "enrich", "evaluate", "compare"]
SAVED_ALONE = ["engnet", "sgc", "terms"]


def unpack(folder):
    zipfile.ZipFile(Path(__file__).with_name("format-1-commands.zip")).extractall(folder)
    zipfile.ZipFile(Path(__file__).with_name("format-1.zip")).extractall(folder / "compare")
    return folder


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("format-1"))


@pytest.mark.parametrize("name", COMMANDS + SAVED_ALONE)
def test_a_folder_opens_whole_and_saves_in_todays_format(old, tmp_path, name):
    study, manifest = cb.load(old / name), json.loads((old / name / "manifest.json").read_bytes())
    assert (study.title, list(study.warnings)) == (manifest["title"], manifest["warnings"])
    assert study.id == json.loads((old / name / "arrays" / "study.json").read_bytes())["fields"]["id"]
    cb.save(study, tmp_path)
    assert_same(cb.load(tmp_path), study)
    for path in [*(old / name).glob("*.tsv"), *(old / name).glob("*.gz")]:
        before, now = read(path), read(tmp_path / path.name).replace("%7C", "|", regex=True)
        if path.name == "modules.tsv":  # A module that had no name is now named by its hubs.
            now["name"] = now["name"].where(before["name"] != "", "")
        pd.testing.assert_frame_equal(now[before.columns], before)


def test_the_identity_and_the_design_are_rebuilt(old):
    study = cb.load(old / "run")
    assert (study.expression.design.subject, list(study.samples)) == ("person", ["state", "age", "person"])
    assert study.network.identity.symbols["G1"] == "Sym1"
    assert study.params["traits"] == ("state", "age")
    assert cb.load(old / "network").network.identity.kind == "probe"
    assert cb.load(old / "compare").expression.design.condition is not None


def test_an_analysis_is_repeated_in_its_old_folder_without_a_flag(tmp_path):
    unpack(tmp_path)
    assert main(["network", str(tmp_path / "matrix.tsv"), "-o", str(tmp_path / "network")]) == 2
    assert main(["network", str(tmp_path / "probes.tsv"), "-o", str(tmp_path / "network")]) == 0
    assert not list((tmp_path / "network" / "arrays").glob("study.*"))
    assert cb.load(tmp_path / "network").network.edges.size
