"""How well modules found in one condition hold together in another."""

import numpy as np
import pandas as pd

from cybridge.pairs import standardise

RANDOM_SETS = 50
COLUMNS = ["module", "size", "density", "connectivity", "z_summary"]


def preservation(labels: pd.Series, found_in: np.ndarray, other: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
    """Score each module against random gene sets of its size, after Langfelder et al. 2011 (PLoS CB 7:e1001057).

    `density` is the mean correlation of its genes in the other condition. `connectivity` is the correlation,
    between the conditions, of each gene's summed correlation with the rest. `z_summary` is the mean of their Z-scores:
    over 10 is strong evidence, and under 2 none.
    """
    here, there = standardise(found_in).astype(np.float32), standardise(other).astype(np.float32)
    rows = []
    for module, genes in sorted(labels.to_frame("module").groupby("module").indices.items()):
        draws = (rng.choice(len(here), len(genes), replace=False) for _ in range(RANDOM_SETS))
        with np.errstate(divide="ignore", invalid="ignore"):
            own = _cohesion(here[genes], there[genes])
            chance = np.array([_cohesion(here[draw], there[draw]) for draw in draws])
            z = np.mean((own - chance.mean(axis=0)) / chance.std(axis=0, ddof=1))
        rows.append((module, len(genes), *own, z if len(genes) < len(here) else np.nan))
    table = pd.DataFrame(rows, columns=COLUMNS)
    return table.assign(verdict=np.select([table.z_summary > 10, table.z_summary > 2], ["strong", "moderate"], "none"))


def _cohesion(here: np.ndarray, there: np.ndarray) -> np.ndarray:
    sums = np.array([rows @ rows.sum(axis=0) - rows.any(axis=1) for rows in (here, there)], float)
    unit = standardise(sums)
    return np.array([sums[1].mean() / (len(here) - 1), unit[0] @ unit[1]])
