"""How well modules found in one condition hold together in another."""

import numpy as np
import pandas as pd

from cybridge.modules.eigengenes import leading_components
from cybridge.pairs import standardise

RANDOM_SETS = 50
COLUMNS = ["module", "size", "density", "connectivity", "z_summary"]
# What each verdict takes: a Z summary, a density, and a share of the density where the module was found.
VERDICTS = {"strong": (10, 0.2, 0.5), "moderate": (2, 0.1, 0.25)}


def preservation(labels: pd.Series, found_in: np.ndarray, other: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
    """Score each module against random gene sets of its size, after Langfelder et al. 2011 (PLoS CB 7:e1001057).

    `density` is the mean correlation of its genes in the other condition, and `own_density` that where it was found.
    Genes that oppose the module there count with their sign turned. `connectivity` is the correlation, between the
    conditions, of each gene's summed correlation with the rest. `z_summary` is the mean of the two Z-scores. It grows
    with the module's size however faint the trace that is left, so a verdict takes density as well.
    """
    here, there = standardise(found_in).astype(np.float32), standardise(other).astype(np.float32)
    rows = []
    for module, genes in sorted(labels.to_frame("module").groupby("module").indices.items()):
        draws = [rng.choice(len(here), len(genes), replace=False) for _ in range(RANDOM_SETS)]
        follows = here[genes] @ leading_components(here[genes].astype(float), 1)[0]
        signs = np.where(follows < 0, -1, 1).astype(np.float32)
        with np.errstate(divide="ignore", invalid="ignore"):
            own, *chance = (_cohesion(here[draw], there[draw], signs) for draw in (genes, *draws))
            z = np.mean(((own - np.mean(chance, axis=0)) / np.std(chance, axis=0, ddof=1))[1:])
        rows.append((module, len(genes), *own[1:], z if len(genes) < len(here) else np.nan, own[0]))
    table = pd.DataFrame(rows, columns=[*COLUMNS, "own_density"])
    met = [
        (table.z_summary > z) & (table.density >= density) & (table.density >= share * table.own_density)
        for z, density, share in VERDICTS.values()
    ]
    table.insert(len(COLUMNS), "verdict", np.select(met, list(VERDICTS), "none"))
    return table


def _cohesion(here: np.ndarray, there: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """The density here and there, and the connectivity."""
    sums = np.array(
        [signs * (rows @ (signs @ rows)) - np.einsum("ij,ij->i", rows, rows) for rows in (here, there)], float
    )
    unit = standardise(sums)
    return np.array([*sums.mean(axis=1) / (len(here) - 1), unit[0] @ unit[1]])
