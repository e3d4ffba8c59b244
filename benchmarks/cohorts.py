"""Write the tables of docs/validation.md on pairs of cohorts: `python -m benchmarks.cohorts`."""

import gzip
import warnings

import numpy as np
import pandas as pd

import cybridge as cb
from benchmarks.common import BENCHMARK, ROOT, publish, table
from cybridge.analyses import module_study
from cybridge.modules.preservation import VERDICTS, preservation
from cybridge.options.base import ComputeOptions
from cybridge.pairs import Compute

PAGE = "validation.md"
PAIRS = {
    "Mouse liver": ("mouse_liver_female", "mouse_liver_male"),
    "Tuberculosis, blood": ("human_blood_tb_india", "human_blood_tb_hiv"),
    "Melanoma": ("human_melanoma_liu", "human_melanoma_gide"),
    "Fatty liver": ("human_liver_govaere", "human_liver_hoang"),
}
RANDOM_SIZES = [5, 8, 15, 40, 100, 300] * 150


def prepared(name: str) -> cb.Expression:
    return cb.prepare(cb.read_expression(BENCHMARK / "expression" / f"{name}.tsv.gz"))


def wgcnas_mouse_modules() -> dict[str, list[str]]:
    lines = gzip.decompress((BENCHMARK / "peers" / "mouse_female.gmt.gz").read_bytes()).decode().splitlines()
    rows = (line.split("\t") for line in lines if line.startswith("wgcna."))
    return {row[0].removeprefix("wgcna."): row[2:] for row in rows}


def beside_wgcna() -> None:
    female, male = map(prepared, PAIRS["Mouse liver"])
    ours = cb.project(module_study(female, modules=wgcnas_mouse_modules()), male).preservation.table.set_index("module")
    theirs = pd.read_csv(ROOT / "tests" / "modules" / "wgcna" / "preservation.tsv", sep="\t", index_col=0)
    theirs, rows = theirs.loc[ours.index], []
    for title, own, other in (
        ("Z summary", "z_summary", "Zsummary.pres"),
        ("Z density", "z_density", "Zdensity.pres"),
        ("Z connectivity", "z_connectivity", "Zconnectivity.pres"),
        ("Median rank", "median_rank", "medianRank.pres"),
        ("cor.kIM", "connectivity", "cor.kIM"),
    ):
        a, b = ours[own].to_numpy(), theirs[other].to_numpy()
        rows.append([title, f"{np.corrcoef(a, b)[0, 1]:.3f}", f"{np.median(a / b):.2f}", f"{np.abs(a - b).max():.1f}"])
    publish(PAGE, "preservation", table(["Figure", "Correlation", "Median ratio", "Largest difference"], rows))


def preserved(figures: pd.DataFrame) -> str:
    return f"{figures['verdict'].isin(list(VERDICTS)).sum():,} of {len(figures):,}"


def pairs() -> None:
    rng, rows = np.random.default_rng(0), []
    for title, names in PAIRS.items():
        first, second = map(prepared, names)
        found, values = module_study(first), second.values
        shuffled = cb.prepare(
            pd.DataFrame(rng.permuted(values, axis=1), values.index, values.columns), data_kind="ratio"
        )
        real, unreal = (cb.project(found, other).preservation for other in (second, shuffled))
        genes = first.values.index.intersection(values.index)
        sets = dict(enumerate(rng.choice(len(genes), size, replace=False) for size in RANDOM_SIZES))
        with Compute.open(ComputeOptions()) as compute:
            random = preservation(
                sets, first.values.loc[genes].to_numpy(), values.loc[genes].to_numpy(), 100, rng, compute
            )
        both, neither = (cb.consensus([first, other]) for other in (second, shuffled))
        rows.append(
            [
                f"{title} ({first.values.shape[1]} and {values.shape[1]})",
                *map(preserved, (real.table, real.submodule_table, random)),
                f"{(random['z_summary'] > 2).mean():.0%}",
                preserved(pd.concat([unreal.table, unreal.submodule_table])),
                f"{len(both.module_table)} ({both.genes['module'].notna().mean():.0%})",
                len(neither.module_table),
            ]
        )
    header = ["Pair (samples)", "Modules preserved", "Submodules", "Random sets", "Random sets with Z over 2"]
    header += ["Preserved, shuffled", "Consensus modules (genes in them)", "Consensus, shuffled"]
    publish(PAGE, "cohorts", table(header, rows))


if __name__ == "__main__":
    warnings.simplefilter("ignore", cb.CybridgeWarning)
    beside_wgcna()
    pairs()
