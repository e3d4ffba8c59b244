"""Cohorts with planted modules."""

import numpy as np
import pandas as pd

GENES = pd.Index([f"G{number:03}" for number in range(400)])
BLOCKS = {"first": GENES[:60], "second": GENES[60:110], "third": GENES[110:150]}
NESTED = GENES[:12]


def cohort(seed, samples=50, blocks=tuple(BLOCKS), nested=True):
    """A matrix of log values, and a sheet whose `weight` follows the second block."""
    rng, loading = np.random.default_rng(seed), np.random.default_rng(0).uniform(1, 2, (len(GENES), 1))
    values = pd.DataFrame(rng.normal(size=(len(GENES), samples)), GENES).add_prefix("s")
    factors = dict(zip(BLOCKS, rng.normal(size=(3, samples)), strict=True))
    for name in blocks:
        values.loc[BLOCKS[name]] += loading[GENES.isin(BLOCKS[name])] * factors[name]
    values.loc[NESTED] += nested * 1.3 * rng.normal(size=samples)
    weight = 30 + 3 * factors["second"] + rng.normal(size=samples)
    return values + 8, pd.DataFrame({"weight": weight, "sex": rng.choice(["f", "m"], samples)}, values.columns)


def members(study):
    return {str(one): set(genes) for one, genes in study.modules.members().items()}


def holder(study, genes):
    """The module or submodule that is most like `genes`, if any is much like them."""
    likeness = {one: len(own & set(genes)) / len(own | set(genes)) for one, own in members(study).items()}
    return max(likeness, key=likeness.get) if max(likeness.values(), default=0) > 0.75 else None
