"""Names for modules that are given, so that only the evidence varies."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import cybridge as cb
from cybridge.model import Genes
from cybridge.modules import enrich_modules
from tests.modules.planted import flat_annotations

GENES = pd.Index([f"g{row:04}" for row in range(3000)], name="gene")


@pytest.fixture(scope="module")
def modules():
    """Module 1 has rows 0 to 99, with 1.a in 0 to 19 and 1.b in 20 to 39. Module 2 has 100 to 119. Hubs come first."""
    rng = np.random.default_rng(0)
    values = rng.normal(size=(len(GENES), 400))
    values[:100] += np.outer(np.geomspace(8, 0.5, 100), rng.normal(size=400))
    values[100:120] += np.outer(np.geomspace(8, 0.5, 20), rng.normal(size=400))
    expression = cb.prepare(pd.DataFrame(values, GENES))
    given = replace(
        cb.sgc(expression.values[:120]),
        identity=expression.identity,
        labels=pd.Series(np.repeat([1, 2], [100, 20]), GENES[:120], "Int64").reindex(GENES),
        submodules=pd.Series(np.repeat(["1.a", "1.b"], 20), GENES[:40]).reindex(GENES),
        evidence=pd.DataFrame({"support": 1.0, "stability": 1.0}, ["1", "2", "1.a", "1.b"]),
        trained=pd.Series(False, GENES),
    )
    return given.summarised_in(expression)


def names(modules, *terms, locations=None):
    membership = np.array([np.isin(np.arange(len(GENES)), rows) for rows in (*terms, range(len(GENES)))]).T
    annotations = flat_annotations(GENES, membership)
    if locations:
        bands = pd.Series([f"{row % 22 + 1}p{row % 5 + 11}.1" for row in range(len(GENES))], GENES)
        for band, rows in locations.items():
            bands.iloc[list(rows)] = band
        annotations = replace(annotations, locations=bands)
    return replace(modules, naming=enrich_modules(modules, annotations).naming).table["name"]


def hubs(modules, one, count=3):
    return ", ".join(modules.table["hubs"][one][:count])


def test_a_term_names_a_module_only_if_it_is_strong_and_covers_the_core(modules):
    assert names(modules, range(100, 110))["2"] == "term 1"
    for weak in ([100, 101, 102], range(112, 120), [*range(100, 120), *range(1000, 2000)]):
        assert names(modules, weak)["2"] == hubs(modules, "2")


def test_the_probes_of_one_gene_count_once(modules):
    probes = np.isin(np.arange(len(GENES)), range(100, 107))
    symbols = GENES.where(~probes, "ONE")
    membership = np.isin(np.arange(len(GENES)), [100, *range(116, 120)])[:, None]
    annotations = replace(flat_annotations(GENES, membership), counted_as=np.where(probes, 100, np.arange(len(GENES))))
    named = replace(modules, identity=Genes.of(GENES, symbols), naming=enrich_modules(modules, annotations).naming)
    first, *others = named.table["name"]["2"].split(", ")
    assert (first, len(others), "ONE" in others) == ("ONE", 2, False)


def test_a_submodule_is_told_from_its_parent_and_its_sibling(modules):
    found = names(modules, range(100), range(20, 36))
    assert found[["1", "1.a", "1.b"]].tolist() == ["term 1", f"term 1 ({hubs(modules, '1.a', 2)})", "term 2"]


def test_two_modules_never_share_a_name(modules):
    found = names(modules, [*range(80), *range(100, 112)])
    assert found["1"] == "term 1" and found.is_unique


def test_genes_of_one_region_are_called_that_unless_a_function_explains_them(modules):
    assert names(modules, locations={"Y": range(100, 112)})["2"] == "chromosome Y"
    assert names(modules, locations={"17q12": range(100, 118)})["2"] == "chromosome 17q12"
    assert (
        names(modules, locations={"17q12": range(100, 120, 2), "17q21.3": range(101, 120, 2)})["2"] == "chromosome 17q"
    )
    assert names(modules, range(100, 118), locations={"6p22.2": range(100, 118)})["2"] == "term 1"


def test_gene_info_gives_the_locations(shared):
    files = {"ontology": "go-basic.obo.gz", "annotations": "human.gaf.gz", "gene_info": "human.gene_info.gz"}
    go = cb.load_go(**{role: shared / "data" / "go" / name for role, name in files.items()})
    locations = go.annotate(["ERBB2", "DDX3Y", "4535", "CD99"]).locations
    assert locations.fillna("").tolist() == ["17q12", "Y", "MT", ""]
