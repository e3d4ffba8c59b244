"""Tests on the plain, undamped data: whether a gene follows a module, and whether a module is more than chance."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cybridge.modules.space import unit

LEAST_FIT = 0.3  # a member's correlation with the eigengene, however many the samples
FIT_P = 0.01  # raises that where samples are few
FIT_FDR = 0.025  # one-sided, among all the genes that could join a top-level module
ALPHA = 0.001  # for a module or submodule


@dataclass(frozen=True)
class Coherence:
    """`rows` are the standardised genes, and `scores` their normal scores, in which no one sample counts for much."""

    rows: np.ndarray
    scores: np.ndarray
    freedom: float
    gene_freedom: np.ndarray

    @classmethod
    def of(
        cls, rows: np.ndarray, freedom: float, rng: np.random.Generator, gene_freedom: np.ndarray | None = None
    ) -> "Coherence":
        scores = np.empty(rows.shape, np.float32)
        for start in range(0, len(rows), 256):
            block = rows[start : start + 256]
            # Ties are broken at random, or genes that are mostly zero would agree on the order of their zeros.
            scores[start : start + 256] = _normal_scores(block + 1e-9 * rng.random(block.shape))
        return cls(rows, scores, freedom, np.full(len(rows), freedom) if gene_freedom is None else gene_freedom)

    def of_genes(self, chosen: np.ndarray) -> "Coherence":
        return Coherence(self.rows[chosen], self.scores[chosen], self.freedom, self.gene_freedom[chosen])

    def profile(self, members: np.ndarray) -> np.ndarray:
        return _eigengene(self.rows.take(members, axis=0))

    @cached_property
    def least_fit(self) -> float:
        """The correlation with its eigengene that every member has."""
        return max(LEAST_FIT, float(self._correlation_at(np.array(FIT_P))))

    def fits(self, profiles: list[np.ndarray]) -> np.ndarray:
        """Profiles x genes: their correlations."""
        return np.asarray(np.reshape(profiles, (len(profiles), self.rows.shape[1])) @ self.rows.T)

    def fit_to_join(self, fit: np.ndarray) -> float:
        """Given all genes' `fit` to a profile, the least that few genes reach by chance (Benjamini-Hochberg)."""
        counts, needed = self._steps
        fit = np.sort(fit.compress(fit >= self.least_fit))
        reached = len(fit) - np.searchsorted(fit, needed) >= counts
        return float(needed[reached].min(initial=needed[0]))

    @cached_property
    def _steps(self) -> tuple[np.ndarray, np.ndarray]:
        """Numbers of genes, and the correlation that so many must reach."""
        counts = np.unique(np.geomspace(1, len(self.rows), 200).round())
        return counts, np.maximum(self._correlation_at(FIT_FDR * counts / len(self.rows)), self.least_fit)

    def _correlation_at(self, p: np.ndarray) -> np.ndarray:
        """The correlation that an unrelated gene exceeds with probability `p`."""
        from scipy.special import betaincinv

        half = (self.freedom - 1) / 2
        return np.asarray(1 - 2 * betaincinv(half, half, p))

    def followers(self, members: np.ndarray, least_fit: float = 0.0) -> np.ndarray:
        """What is left of `members` when each follows the eigengene of the others that are left."""
        while len(members):
            rows = self.rows.take(members, axis=0)
            fit = rows @ _eigengene(rows)
            # Each gene's own part is taken out of the eigengene, or in a small group any gene would seem to follow.
            total = fit @ fit
            fit = fit * (total - 1) / np.sqrt(np.maximum(total**2 - (2 * total - 1) * fit**2, 1e-12))
            follows = fit >= max(least_fit, self.least_fit)
            if follows.all():
                break
            members = members[follows]
        return members

    def beats_chance(self, members: np.ndarray) -> bool:
        """Whether unrelated genes would hardly hold any set of this size that is as coherent."""
        return _beats_chance(self.scores[members].astype(np.float64), len(self.rows), self.gene_freedom[members])

    def within(self, module: np.ndarray) -> "Residuals":
        profile = self.profile(module)
        scores = _normal_scores(_regress_out(profile, self.rows[module]).round(12))
        return Residuals(module, unit(_regress_out(profile, scores)), self.gene_freedom[module] - 1)


@dataclass(frozen=True)
class Residuals:
    """The normal scores of what a module's eigengene leaves unexplained. In a homogeneous module they are noise."""

    module: np.ndarray
    scores: np.ndarray
    gene_freedom: np.ndarray

    def set_apart(self, members: np.ndarray) -> bool:
        """Whether `members` differ from the rest of the module more than any set of their size would by chance."""
        if not 1 < len(members) < len(self.module):
            return False
        places = np.searchsorted(self.module, members)
        own = self.scores[places]
        rest = (self._total - own.sum(axis=0)) / (len(self.module) - len(members))
        return _beats_chance(own, len(self.module), self.gene_freedom[places], rest)

    @cached_property
    def _total(self) -> np.ndarray:
        return np.asarray(self.scores.sum(axis=0))


def _beats_chance(rows: np.ndarray, among: int, gene_freedom: np.ndarray, rest: np.ndarray | None = None) -> bool:
    """Whether the mean of unit `rows` is further from zero, or from the mean of the `rest`, than chance allows.

    The rows were chosen from `among` genes. Either of two bounds on p may decide. Both hold for all sets of this size
    at once, so it does not matter how this one was found.
    """
    # Genes that vary mostly between subjects, or that have many gaps, agree more often by chance than the others.
    freedom = round(float(1 / np.mean(1 / np.maximum(gene_freedom, 1))), 6)
    size, mean = len(rows), rows.mean(axis=0)
    between = size * (mean @ mean) if rest is None else size * (1 - size / among) * ((mean - rest) @ (mean - rest))
    scatter = size * (1 - mean @ mean) / (size - 1)
    if between <= scatter:
        return False
    # The intraclass correlation. Few samples can be ranked in few ways, which limits what full agreement is worth.
    most = 1 - math.exp(-2 * math.lgamma(freedom + 2) / freedom)
    r = min((between - scatter) / (between + (size - 1) * scatter), most)
    # The likelihood ratio bounds one set's p (Chernoff), which is multiplied by the number of sets (Bonferroni).
    ratio = -freedom / 2 * (math.log1p((size - 1) * r) + (size - 1) * math.log1p(-r))
    sets = math.lgamma(among + 1) - math.lgamma(size + 1) - math.lgamma(among - size + 1)
    # No set explains more than the first principal component, whose size in noise is known (Davidson and Szarek).
    excess = max(math.sqrt(between * freedom) - math.sqrt(among) - math.sqrt(freedom), 0)
    return bool(max(ratio - sets, excess**2 / 2) >= -math.log(ALPHA))


def _eigengene(rows: np.ndarray) -> np.ndarray:
    """The first principal component of standardised `rows`, by power iteration from their mean."""
    profile = unit(rows.sum(axis=0))
    for _ in range(200):
        before, profile = profile, rows.dot(profile).dot(rows)  # For so few numbers `@` takes twice as long.
        profile /= max(math.sqrt(profile.dot(profile)), 1e-12)
        if profile.dot(before) > 1 - 1e-8:
            break
    return profile


def _regress_out(profile: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows - (rows @ profile)[:, None] * profile)


def _normal_scores(rows: np.ndarray) -> np.ndarray:
    """Each value replaced by the normal quantile of its rank in its row, in rows of unit length."""
    from scipy.special import ndtri

    quantiles = unit(ndtri((np.arange(rows.shape[1]) + 0.5) / rows.shape[1]))
    # The quick sort is several times faster, but each processor orders ties in its own way.
    order, scores = np.argsort(rows, axis=1), np.empty(rows.shape)
    starts = np.arange(len(rows))[:, None] * rows.shape[1]
    tied = (np.diff(rows.take(order + starts)) == 0).any(axis=1)
    order[tied] = np.argsort(rows[tied], axis=1, kind="stable")
    scores.ravel()[order + starts] = quantiles
    return scores
