"""How well modules that were found in some samples hold together in others.

The Z summary and the median rank are those of Langfelder et al. 2011 (PLoS CB 7:e1001057), for a signed network. They
compare a module with itself when its genes are swapped for random ones in the other samples. Any set of genes passes
that test between two cohorts of one tissue, so a verdict also asks that the module be more coherent than random sets.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cybridge.modules.eigengenes import leading_components
from cybridge.modules.space import unit
from cybridge.pairs import Compute, standardise
from cybridge.progress import task
from cybridge.stats import adjust

FEWEST_GENES = 4
MOST_GENES = 1000  # of a larger module, a random sample of this many is scored
SIGNIFICANT = 0.01  # the adjusted p of being more coherent than random sets
# What each verdict also takes: a Z summary, a density, and a share of the density where the module was found.
VERDICTS = {"strong": (10, 0.2, 0.5), "moderate": (2, 0.1, 0.25)}
UNTESTED = "too few genes"
FIGURES = [
    *("density", "connectivity", "z_summary", "verdict", "own_density"),
    *("z_density", "z_connectivity", "median_rank", "p_adjusted"),
]
_DENSITY = ["explained", "mean_kme", "mean_correlation", "mean_adjacency"]
_CONNECTIVITY = ["connectivity", "cor_kme", "cor_correlation"]
_COHERENCE = ["log_sum", "logit_explained"]
_STATISTICS = [*_DENSITY, *_CONNECTIVITY, *_COHERENCE]
_AT_ONCE = 2**22  # correlations in one batch of permutations


class _Sets(NamedTuple):
    """Gene sets of one size, along the first axis. Correlations and adjacencies are 0 on the diagonal."""

    correlation: np.ndarray
    kim: np.ndarray
    kme: np.ndarray


class _Patterns(NamedTuple):
    """Modules of one size where they were found, as what to multiply the figures of other sets with."""

    pairs: np.ndarray  # the signs of the correlations, and then the standardised correlations
    kim: np.ndarray
    kme: np.ndarray


def preservation(
    modules: Mapping[Any, np.ndarray],
    found_in: np.ndarray,
    other: np.ndarray,
    permutations: int,
    rng: np.random.Generator,
    compute: Compute,
) -> pd.DataFrame:
    """The `FIGURES` of each module, given as its rows of two matrices that have the same genes in the same order.

    `density` is the mean correlation of its genes in the `other` samples, and `own_density` that where it was found.
    Genes that oppose the module there count with their sign turned. `connectivity` is the correlation, between the two,
    of each gene's summed adjacency to the rest. Ids with a dot are submodules, which are ranked among themselves.
    """
    here, there = standardise(found_in).astype(np.float32), standardise(other).astype(np.float32)
    by_size: dict[int, dict[Any, np.ndarray]] = defaultdict(dict)
    for one, rows in modules.items():
        if len(rows) >= FEWEST_GENES:
            rows = rng.choice(rows, MOST_GENES, replace=False) if len(rows) > MOST_GENES else rows
            by_size[len(rows)][one] = rows
    table = pd.DataFrame(index=pd.Index(list(modules), dtype=object), columns=FIGURES, dtype=float)
    if not by_size:
        return table.assign(verdict=UNTESTED)
    patterns, observed, densities, ids = {}, [], [], []
    for size, group in sorted(by_size.items()):
        own, moved = (_exact(rows[np.array(list(group.values()))]) for rows in (here, there))
        patterns[size], signs = _patterns(own), np.where(own.kme < 0, -1, 1).astype(np.float32)
        observed.append(np.einsum("iis->is", _statistics(moved, patterns[size])))
        densities.append(np.transpose([_density(sets, signs) for sets in (moved, own)]))
        ids += list(group)
    index, largest = pd.Index(ids, dtype=object), max(patterns)
    draws = np.array([rng.choice(len(there), largest, replace=False) for _ in range(permutations)])
    batches = np.array_split(draws, min(permutations, 4 + draws.size * max(largest, there.shape[1]) // _AT_ONCE))
    chance = []
    with task("Comparing with random gene sets", len(batches)) as advance:
        for figures in compute.here().map(_of_random_sets, (there, patterns), batches):
            chance.append(figures)
            advance()
    seen, random = pd.DataFrame(np.concatenate(observed), index, _STATISTICS), np.concatenate(chance)
    spread = random.std(axis=0, ddof=1)
    z = (seen - random.mean(axis=0)) / np.where(spread > 1e-5, spread, np.nan)
    scored = pd.DataFrame(np.concatenate(densities), index, ["density", "own_density"], float)
    return _judged(scored.join(_summaries(seen, z, permutations))).reindex_like(table).fillna({"verdict": UNTESTED})


def _summaries(seen: pd.DataFrame, z: pd.DataFrame, permutations: int) -> pd.DataFrame:
    from scipy.special import stdtr

    ranks = seen.groupby(["." in str(one) for one in seen.index]).rank(ascending=False)
    z_density, z_connectivity = z[_DENSITY].median(axis=1), z[_CONNECTIVITY].median(axis=1)
    p = len(_COHERENCE) * stdtr(permutations - 1, -z[_COHERENCE].max(axis=1) / np.sqrt(1 + 1 / permutations))
    return pd.DataFrame(
        {
            "connectivity": seen["connectivity"],
            "z_summary": (z_density + z_connectivity) / 2,
            "z_density": z_density,
            "z_connectivity": z_connectivity,
            "median_rank": ranks[_DENSITY + _CONNECTIVITY].median(axis=1),
            "p_adjusted": adjust(p.clip(upper=1)),
        }
    )


def _judged(table: pd.DataFrame) -> pd.DataFrame:
    coherent = table.p_adjusted <= SIGNIFICANT
    met = [
        coherent & (table.z_summary > z) & (table.density >= density) & (table.density >= share * table.own_density)
        for z, density, share in VERDICTS.values()
    ]
    return table.assign(verdict=np.select(met, list(VERDICTS), "none"))


def _correlations(rows: np.ndarray) -> np.ndarray:
    products = rows @ rows.mT
    np.einsum("ijj->ij", products)[:] = 0
    return products


def _adjacencies(correlation: np.ndarray) -> np.ndarray:
    """WGCNA's signed adjacency, ((1 + r) / 2) ^ 12."""
    adjacency = np.maximum(correlation, -0.99)  # Lower ones would end as subnormal numbers, which are slow.
    adjacency += 1
    adjacency /= 2
    adjacency *= adjacency * adjacency
    np.square(np.square(adjacency, out=adjacency), out=adjacency)
    np.einsum("ijj->ij", adjacency)[:] = 0
    return adjacency


def _exact(rows: np.ndarray) -> _Sets:
    """From sets x genes x samples."""
    correlation = _correlations(rows)
    kme = np.array([genes @ unit(leading_components(genes.astype(float), 1)[0]) for genes in rows])
    return _Sets(correlation, _adjacencies(correlation).sum(axis=2), _following_the_mean(kme))


def _following_the_mean(kme: np.ndarray) -> np.ndarray:
    return kme * np.where(kme.sum(axis=1, keepdims=True) < 0, -1, 1)


def _of_random_sets(shared: tuple[np.ndarray, dict[int, _Patterns]], draws: np.ndarray) -> np.ndarray:
    """Draws x modules x statistics. The first genes of one draw serve as the random set of every smaller size."""
    rows, patterns = shared
    correlation = _correlations(rows[draws])
    adjacency, kme, figures = _adjacencies(correlation), np.ones((len(draws), 1), np.float32), []
    for size, modules in patterns.items():
        own = np.ascontiguousarray(correlation[:, :size, :size])
        kme = _membership(own, kme)
        sets = _Sets(own, adjacency[:, :size, :size].sum(axis=2), _following_the_mean(kme))
        figures.append(_statistics(sets, modules))
    return np.concatenate(figures, axis=1)


def _membership(correlation: np.ndarray, fewer: np.ndarray) -> np.ndarray:
    """The genes' kME by power iteration, from that of their first few. Rough will do for a mean and a spread."""
    vector = np.zeros(correlation.shape[:2], np.float32)
    vector[:, : fewer.shape[1]] = fewer
    before, strength = 0.0, np.linalg.norm(vector, axis=1, keepdims=True)
    for _ in range(100):
        vector /= strength
        vector += (correlation @ vector[:, :, None])[:, :, 0]
        strength = np.linalg.norm(vector, axis=1, keepdims=True).clip(1e-6)
        if strength.mean() < before * 1.001:
            break
        before = strength.mean()
    return vector / np.sqrt(strength)


def _patterns(modules: _Sets) -> _Patterns:
    size = modules.kme.shape[1]
    pairs = modules.correlation.reshape(-1, size * size)
    centred = pairs - pairs.sum(axis=1, keepdims=True) / (size * (size - 1))
    centred[:, :: size + 1] = 0
    return _Patterns(np.vstack([np.sign(pairs), unit(centred)], dtype=np.float32), modules.kim, modules.kme)


def _statistics(sets: _Sets, modules: _Patterns) -> np.ndarray:
    """Sets x modules x `_STATISTICS`: the figures of each set, were it each module in the other samples."""
    size = sets.kme.shape[1]
    pairs, count = sets.correlation.reshape(-1, size * size), size * (size - 1)
    signed, matched = np.hsplit(pairs @ modules.pairs.T, 2)
    total, squares = pairs.sum(axis=1, keepdims=True), np.vecdot(pairs, pairs)[:, None]
    explained = np.mean(sets.kme**2, axis=1, keepdims=True).clip(1e-6, 1 - 1e-6)
    figures = (
        explained,
        np.abs(sets.kme @ np.sign(modules.kme).T) / size,
        signed / count,
        sets.kim.sum(axis=1, keepdims=True) / count,
        standardise(sets.kim) @ standardise(modules.kim).T,
        np.abs(standardise(sets.kme) @ standardise(modules.kme).T),
        matched / np.sqrt((squares - total**2 / count).clip(1e-12)),
        np.log((1 + total / size).clip(1e-6)),
        np.log(explained / (1 - explained)),
    )
    return np.stack(np.broadcast_arrays(*figures), axis=-1)


def _density(sets: _Sets, signs: np.ndarray) -> np.ndarray:
    size = signs.shape[1]
    return np.vecdot((sets.correlation @ signs[:, :, None])[:, :, 0], signs) / (size * (size - 1))
