"""Top-level modules: the genes around each peak, with tight groups kept whole or set apart."""

from collections.abc import Callable

import numpy as np

from cybridge.errors import InputError
from cybridge.modules.coherence import Coherence
from cybridge.modules.space import Space
from cybridge.modules.tight_groups import Group

ROUNDS = 6  # of giving each gene to its nearest module
LARGEST_SHARE = 0.16  # of the genes, at a resolution of 1
NEVER_LARGE = 400  # genes
UNRELATED = 0.5  # eigengenes that correlate less than this
ALIKE = 0.65  # eigengenes that correlate at least this much
CLOSE = 0.75  # closely alike
MOST = 0.8  # of a tight group's genes, which must follow a module for the group to belong to it
FEW = 0.2  # of its genes: if fewer follow the module, the group stands alone even if it is not clear
WHOLE_CONTRAST = 2.75  # from here on a tight group is kept whole, and takes its genes from other modules
CLEAR_CONTRAST = 3.9  # from here on it is clear, and may leave a module that its genes follow loosely
LARGE_GROUP = 100  # a group of more genes upsets many modules, and is moved only if it is clear


def top_level(
    space: Space, coherence: Coherence, peaks: np.ndarray, groups: list[Group], resolution: float, least: int
) -> list[np.ndarray]:
    """Disjoint sets of `least` genes or more that beat chance, largest first."""
    modules = _sets((space.points @ peaks.T).argmax(axis=1))
    needed = _fits_to_join([coherence.profile(own) for own in modules], coherence)
    modules = [coherence.followers(own, fit) for own, fit in zip(modules, needed, strict=True)]
    modules = _join_alike([own for own in modules if len(own)], coherence, NEVER_LARGE / resolution)
    modules = _tested(modules, coherence, least)
    for _ in range(ROUNDS):
        modules = _sets(_assign(modules, space, coherence))
    most = max(LARGEST_SHARE * len(space.points), NEVER_LARGE) / resolution
    modules = _split(modules, space, coherence, least, lambda one, other: len(one) + len(other) > most)
    modules = _place_groups(modules, groups, coherence, least)
    modules = _split(modules, space, coherence, least, lambda a, b: _correlation(a, b, coherence) < UNRELATED)
    modules = [coherence.followers(own) for own in modules]
    return _largest_first(_tested(modules, coherence, least))


def exactly(k: int, modules: list[np.ndarray], space: Space, coherence: Coherence, least: int) -> list[np.ndarray]:
    """`k` modules from `modules`, which come largest first: the largest take in the rest, or are halved."""
    if len(modules) > k:
        labels = _labels(modules[:k], _assign(modules[:k], space, coherence))
        grown = [coherence.followers(members) for members in _sets(labels)]
        modules = [max(pair, key=len) for pair in zip(grown, modules[:k], strict=True)]
    whole: list[np.ndarray] = []
    while modules and len(modules) + len(whole) < k:
        largest, *modules = _largest_first(modules)
        parts = [coherence.followers(half) for half in halves(largest, space)]
        if min(map(len, parts)) >= least:
            modules += parts
        else:
            whole.append(largest)
    if not modules:
        raise InputError(
            f"The genes that vary together make only {len(whole):,} modules of {least:,} genes or more, "
            f"and `k` asks for {k:,}. Lower `k`, or leave it out."
        )
    return _largest_first(modules + whole)


def _sets(labels: np.ndarray) -> list[np.ndarray]:
    return [np.flatnonzero(labels == label) for label in np.unique(labels[labels >= 0])]


def _labels(modules: list[np.ndarray], others: np.ndarray) -> np.ndarray:
    """`others`, with each module's genes set to its index."""
    for label, members in enumerate(modules):
        others[members] = label
    return others


def _largest_first(modules: list[np.ndarray]) -> list[np.ndarray]:
    return sorted(modules, key=lambda members: (-len(members), members[0]))


def _tested(modules: list[np.ndarray], coherence: Coherence, least: int) -> list[np.ndarray]:
    return [members for members in modules if len(members) >= least and coherence.beats_chance(members)]


def _fits_to_join(profiles: list[np.ndarray], coherence: Coherence) -> list[float]:
    batches = (profiles[start : start + 64] for start in range(0, len(profiles), 64))
    return [coherence.fit_to_join(fit) for batch in batches for fit in coherence.fits(batch)]


def _join_alike(modules: list[np.ndarray], coherence: Coherence, small: float) -> list[np.ndarray]:
    """Join each module to the most similar larger one, if chance could have drawn the line between them.

    Two that are closely alike and together `small` are joined in any case, so that one can be the other's submodule.
    """
    kept: list[np.ndarray] = []
    profiles: list[np.ndarray] = []
    for members in _largest_first(modules):
        profile = coherence.profile(members)
        similarity = np.reshape(profiles, (len(kept), len(profile))) @ profile
        if kept and similarity.max() >= ALIKE:
            nearest = similarity.argmax()
            both = np.union1d(kept[nearest], members)
            if (similarity.max() >= CLOSE and len(both) <= small) or not coherence.within(both).set_apart(members):
                kept[nearest], profiles[nearest] = both, coherence.profile(both)
                continue
        kept.append(members)
        profiles.append(profile)
    return kept


def _assign(modules: list[np.ndarray], space: Space, coherence: Coherence) -> np.ndarray:
    """For each gene the nearest of the modules that it follows, or -1."""
    if not modules:
        return np.full(len(space.points), -1)
    fits = coherence.fits([coherence.profile(members) for members in modules])
    follows = np.array([fit >= coherence.fit_to_join(fit) for fit in fits]).T
    nearest = np.where(follows, space.points @ space.centres(modules).T, -np.inf).argmax(axis=1)
    return np.where(follows.any(axis=1), nearest, -1)


def _split(
    modules: list[np.ndarray],
    space: Space,
    coherence: Coherence,
    least: int,
    wanted: Callable[[np.ndarray, np.ndarray], bool],
) -> list[np.ndarray]:
    """Halve each module for as long as that is `wanted` of its halves, and they differ by more than chance."""
    kept, waiting = [], list(modules)
    while waiting:
        members = waiting.pop()
        one, other = sorted(halves(members, space), key=len) if len(members) >= 2 * least else (members[:0], members)
        if len(one) >= least and wanted(one, other) and coherence.within(members).set_apart(one):
            waiting += [one, other]
        else:
            kept.append(members)
    return kept


def _correlation(one: np.ndarray, other: np.ndarray, coherence: Coherence) -> float:
    return float(coherence.profile(one) @ coherence.profile(other))


def halves(members: np.ndarray, space: Space) -> list[np.ndarray]:
    """The genes on either side of the module's longest axis."""
    points = space.points[members].astype(np.float64)
    points -= points.mean(axis=0)
    position = (points @ np.linalg.eigh(points.T @ points)[1][:, -1]).round(3)
    side = position * position[np.abs(position).argmax()] > 0
    return [members[side], members[~side]]


def _place_groups(modules: list[np.ndarray], groups: list[Group], coherence: Coherence, least: int) -> list[np.ndarray]:
    """Move each tight group whole into the module that it belongs to, or make it a module of its own."""
    labels = _labels(modules, np.full(len(coherence.rows), -1))
    profiles = [coherence.profile(members) for members in modules]
    fits = _fits_to_join(profiles, coherence)
    groups = [
        own for own in groups if own.contrast >= (WHOLE_CONTRAST if len(own.members) <= LARGE_GROUP else CLEAR_CONTRAST)
    ]
    theirs = [coherence.profile(group.members) for group in groups]
    for (members, contrast), profile, fit in zip(groups, theirs, _fits_to_join(theirs, coherence), strict=True):
        homes = labels[members]
        if homes.max() >= 0:
            home = np.bincount(homes[homes >= 0]).argmax()
            follows = coherence.rows[members] @ profiles[home] >= fits[home]
            belongs = follows.mean() >= MOST and profile @ profiles[home] >= ALIKE
            if belongs or (contrast < CLEAR_CONTRAST and follows.mean() >= FEW):
                labels[members[follows]] = home
                continue
        own = coherence.followers(members, fit)
        if len(own) >= max(least, len(members) / 2) and coherence.beats_chance(own):
            labels[own] = len(profiles)
            profiles.append(profile)
            fits.append(fit)
    return _sets(labels)
