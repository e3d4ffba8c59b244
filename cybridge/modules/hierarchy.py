"""Nested modules from expression alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cybridge.errors import InputError
from cybridge.modules.background import find_floor
from cybridge.modules.coherence import ALPHA, Coherence
from cybridge.modules.cohorts import Cohort, InEveryCohort
from cybridge.modules.linkage import average_linkage
from cybridge.modules.nesting import Node, nest
from cybridge.modules.peaks import find_peaks
from cybridge.modules.space import DAMPING, spaces, unit
from cybridge.modules.stability import RESAMPLES, stability
from cybridge.modules.tight_groups import tight_groups
from cybridge.modules.top_level import exactly, top_level
from cybridge.pairs import Compute, standardise
from cybridge.progress import task

MIN_MODULE_SIZE = 5
LEAST_FREEDOM = 3


@dataclass(frozen=True)
class Hierarchy:
    """Modules and submodules, together called nodes.

    The top-level modules come first, the largest first. The submodules follow, the best supported first, so one may
    come before its parent. Without any module there are no nodes, and `method` says why.
    """

    parent: np.ndarray  # for each node the index of its parent, or -1
    members: tuple[np.ndarray, ...]  # for each node its rows, ascending
    support: np.ndarray  # for each node, how far it stands out from its surroundings
    stability: np.ndarray  # for each node, from 0 to 1
    background: np.ndarray  # for each row, whether it was set aside as array background
    coordinates: np.ndarray  # rows x factors, of unit length; zeros for constant rows and the floor's genes
    strength: np.ndarray  # the factors' singular values before damping, strongest first
    freedom: float
    damping: float
    resolution: float
    k: int | None
    min_module_size: int
    seed: int
    method: str


def find_hierarchy(
    values: np.ndarray,
    compute: Compute,
    *,
    freedom: float | None = None,
    gene_freedom: np.ndarray | None = None,
    damping: float | None = None,
    resolution: float | None = None,
    k: int | None = None,
    min_module_size: int | None = None,
    seed: int = 0,
    cohorts: Sequence[Cohort] = (),
) -> Hierarchy:
    """Find the modules of `values` (genes x samples, on a log scale, without gaps), and the submodules within them.

    `freedom` is the samples' degrees of freedom: one less than their number, unless covariates were regressed out or
    samples are replicates. A set of genes is tested against chance with their own `gene_freedom`, if that is given.
    `k` asks for exactly so many top-level modules, and a higher `resolution` for more and smaller ones. `seed` draws
    the resamples, and breaks ties between a gene's values. With `cohorts`, only what holds in each of them is kept.
    """
    genes, samples = values.shape
    freedom = samples - 1 if freedom is None else min(freedom, samples - 1)
    damping = DAMPING if damping is None else damping
    resolution = 1.0 if resolution is None else resolution
    least = MIN_MODULE_SIZE if min_module_size is None else min_module_size
    if freedom < LEAST_FREEDOM:
        raise InputError(
            f"Modules need samples with at least {LEAST_FREEDOM} degrees of freedom, and these have {freedom:g}. "
            "Add samples, or adjust for fewer columns."
        )
    compute.require(
        genes * (32 * samples + 4000), f"Finding modules among {genes:,} genes", "Keep fewer genes with `top`."
    )
    rng = np.random.default_rng(seed)
    level, spread = values.mean(axis=1, dtype=np.float64), values.std(axis=1, dtype=np.float64)
    used = np.flatnonzero(np.ptp(values, axis=1) > 0)
    coherence = Coherence.of(
        standardise(values[used]), freedom, rng, None if gene_freedom is None else gene_freedom[used]
    )
    background = np.zeros(genes, bool)
    if floor := find_floor(level[used], spread[used], coherence):
        background[used] = floor.genes(level[used], spread[used], coherence.rows)
        coherence, used = coherence.of_genes(~background[used]), used[~background[used]]
    if cohorts:
        coherence = InEveryCohort.among(
            coherence, [one._replace(gene_freedom=one.gene_freedom[used]) for one in cohorts], rng
        )

    nodes: list[Node] = []
    stable, strength, coordinates = np.zeros(0), np.zeros(0), np.zeros((genes, 0), np.float32)
    if len(used) >= max(least, 3):
        fine, coarse = spaces(coherence.rows, damping)
        tree = average_linkage(fine.points, compute)
        with task("Finding modules"):
            groups = tight_groups(tree, freedom, least)
            modules = top_level(coarse, coherence, find_peaks(coarse, tree, resolution), groups, resolution, least)
            if floor:
                modules, aside = floor.sift(modules, level[used], spread[used], coherence)
                background[used[aside]] = True
            if k is not None and modules:
                modules = exactly(k, modules, coarse, coherence, least)
                background[used[np.concatenate(modules)]] = False
            nodes = nest(modules, groups, fine, coherence, least)
        stable, strength = stability(fine, coarse, nodes, rng, compute), fine.strength
        coordinates = np.zeros((genes, len(strength)), np.float32)
        coordinates[used] = unit(fine.points)

    order = sorted(range(len(nodes)), key=lambda at: -np.inf if nodes[at].parent < 0 else -nodes[at].support)
    place = {old: new for new, old in enumerate(order)} | {-1: -1}
    return Hierarchy(
        parent=np.array([place[nodes[at].parent] for at in order], int),
        members=tuple(used[nodes[at].members] for at in order),
        support=np.array([nodes[at].support for at in order]),
        stability=stable[order],
        background=background,
        coordinates=coordinates,
        strength=strength,
        freedom=freedom,
        damping=damping,
        resolution=resolution,
        k=k,
        min_module_size=least,
        seed=seed,
        method=_method(coherence, len(strength), damping, least, int(background.sum()), k, bool(nodes)),
    )


def _method(
    coherence: Coherence, factors: int, damping: float, least: int, background: int, k: int | None, found: bool
) -> str:
    aside = (
        f"{background:,} dim genes that varied little and followed the array's background were set aside. "
        if background
        else ""
    )
    if not found:
        return (
            f"{aside}No set of {least} or more genes was more coherent than chance allows among "
            f"{len(coherence.rows):,} genes with {coherence.freedom:g} degrees of freedom, so there are no modules."
        )
    count = "" if k is None else f"Modules were then joined or halved to make {k}. "
    return (
        f"{aside}Genes were standardised and compared by their cosine on {factors} principal components, with the "
        f"singular values raised to the power {damping:g}. Modules were formed around the density peaks that mean "
        f"shift found. Branches of an average-linkage tree with at least {least} genes that stood out from their "
        "sibling branch became submodules, or modules of their own if they followed no larger module. Each was kept "
        f"only if the correlation between its genes' normal scores exceeded chance (p < {ALPHA:g}, corrected for all "
        f"gene sets of its size, with its genes' effective degrees of freedom), for a submodule also after its "
        f"parent's profile was regressed out. {count}Every member correlates with the eigengene of its module and "
        f"submodules at r >= {coherence.least_fit:.2f} in the undamped data. Stability is the mean Jaccard index "
        f"between a module and the genes nearest to it in {RESAMPLES} bootstrap resamples of the samples."
    )
