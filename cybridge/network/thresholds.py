"""Choosing thresholds from the data, and the sweep that shows what others would give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cybridge.network.chance import Chance
from cybridge.network.measures import MEASURES, Measures, Pairs
from cybridge.network.shortlist import copies, shortlist
from cybridge.network.vote import VoteThresholds, vote
from cybridge.pairs import Compute

TARGET_FDR = 0.05  # the false discovery rate: the share of edges that chance alone would give
MAX_FDR = 0.5
PAIRS_PER_GENE = 2
SHORTLIST_PER_GENE = 8
BETA_QUANTILE = 0.1
_STEP = 2**0.5
_STEPS_LOOSER = 2
_STEPS_TIGHTER = 6


class Setting(NamedTuple):
    """A row of the sweep: what a rule admits, before pruning, and how many edges of that kind chance gives."""

    rule: VoteThresholds
    genes: int
    edges: int
    by_chance: float

    @property
    def chance_share(self) -> float:
        return min(1.0, self.by_chance / self.edges) if self.edges else 0.0


@dataclass(frozen=True)
class Voted:
    """The edges under the `chosen` setting, which is one of `sweep`. That runs from loose to tight."""

    pairs: Pairs
    chosen: Setting
    sweep: list[Setting]


def vote_as_told(measures: Measures, rule: VoteThresholds, chance: Callable[..., Chance], compute: Compute) -> Voted:
    """Vote under `rule`. The sweep has only tighter settings, which need no second vote."""
    pairs = vote(measures, rule, compute)
    rules = [rule]
    for step in range(1, _STEPS_TIGHTER):
        spearman, kendall, nmi = (
            max(old, round(old + (1 - old) * step / _STEPS_TIGHTER, 4))
            for old in (rule.spearman, rule.kendall, rule.nmi)
        )
        rules.append(replace(rule, spearman=spearman, kendall=kendall, nmi=nmi))
    sweep = _sweep(pairs, list(dict.fromkeys(rules)), chance(rule), measures.genes)
    return Voted(pairs, sweep[0], sweep)


def vote_as_the_data_allow(
    measures: Measures, alone: str | None, chance: Callable[..., Chance], compute: Compute
) -> Voted:
    """Let each measure admit the same number of pairs, and as many as leaves few chance edges.

    If every setting is mostly chance, the thresholds are 1 and there is no edge.
    """
    pairs, floor = shortlist(measures, SHORTLIST_PER_GENE * measures.genes, compute)
    ranked = _ranked(pairs, measures.samples)
    wanted = PAIRS_PER_GENE * measures.genes
    counts = wanted * _STEP ** np.arange(_STEPS_LOOSER, -np.log(wanted) / np.log(_STEP), -1)
    ladder = [VoteThresholds(*_admitting(ranked, round(count)), alone, floor) for count in counts]
    rules = list(dict.fromkeys(ladder))
    start = rules.index(ladder[_STEPS_LOOSER])

    estimate = chance(rules[0])
    sweep = _sweep(pairs, rules, estimate, measures.genes)
    chosen = _choose(sweep[start:], estimate.scale, measures.genes)
    if chosen is not sweep[start] and estimate.scale > 1:
        estimate = chance(rules[0], thorough=True)
        sweep = _sweep(pairs, rules, estimate, measures.genes)
        chosen = _choose(sweep[start:], estimate.scale, measures.genes)
    if chosen is None:
        chosen = Setting(VoteThresholds(1.0, 1.0, 1.0, alone), 0, 0, 0.0)
        sweep.append(chosen)
    shown = [one for one in sweep if one is chosen or one.edges >= chosen.edges / 30]
    return Voted(pairs.take(chosen.rule.admits(pairs)), chosen, shown)


def complete(
    given: dict[str, float], values: np.ndarray, factors: np.ndarray, bins: str, seed: int, compute: Compute
) -> dict[str, float]:
    """All three thresholds: those not `given` admit as many pairs as the given ones do."""
    random = np.random.default_rng(seed)
    while True:
        measures = Measures(values, bins, compute, factors)
        size = SHORTLIST_PER_GENE * measures.genes
        pairs, floor = shortlist(measures, size, compute)
        ranked = _ranked(pairs, measures.samples)
        count = round(np.mean([np.sum(ranked[MEASURES.index(name)] > value) for name, value in given.items()]))
        reached = floor <= given["spearman"] if "spearman" in given else count < pairs.size / 3
        if reached or measures.pairs <= size:
            return dict(zip(MEASURES, _admitting(ranked, count), strict=True)) | given
        fewer = random.permutation(len(values))[: len(values) // 3]  # fewer genes reach down to weaker pairs
        values, factors = values[fewer], factors[fewer]


def beta_for(weights: np.ndarray) -> float:
    """A beta that lets hubs regain all but the weakest edges."""
    return _round_down(np.quantile(weights, BETA_QUANTILE)) if len(weights) else 1.0


def _ranked(pairs: Pairs, samples: int) -> list[np.ndarray]:
    """Each measure's scaled values from the largest down, leaving out copies."""
    counted = ~copies(pairs.spearman, samples)
    return [np.sort(values[counted])[::-1] for values in pairs.scaled()]


def _admitting(ranked: list[np.ndarray], count: int) -> tuple[float, float, float]:
    """The thresholds under which each measure admits about `count` pairs."""
    spearman, kendall, nmi = (_round_down(one[min(count, len(one) - 1)] if len(one) else 1) for one in ranked)
    return spearman, kendall, nmi


def _round_down(value: float) -> float:
    """The largest number of four decimals that `value` exceeds."""
    return max(0.0, float(np.ceil(round(value * 1e4, 6)) - 1) / 1e4)


def _sweep(pairs: Pairs, rules: Sequence[VoteThresholds], chance: Chance, genes: int) -> list[Setting]:
    settings = []
    for rule in rules:
        pairs = pairs.take(rule.admits(pairs))
        linked = np.zeros(genes, bool)
        linked[pairs.first] = linked[pairs.second] = True
        settings.append(Setting(rule, int(linked.sum()), pairs.size, chance.edges(rule)))
    return settings


def _choose(settings: list[Setting], resolution: float, genes: int) -> Setting | None:
    """The loosest setting within `TARGET_FDR`, or else that of lowest FDR, up to `MAX_FDR`, that leaves a network."""

    def fdr(setting: Setting) -> float:  # one more chance edge than was seen, since none seen does not mean none
        return (setting.by_chance + resolution) / max(setting.edges, 1e-9)

    passing = next((one for one in settings if fdr(one) <= TARGET_FDR), None)
    if passing and passing.edges >= genes / 10:
        return passing
    # A few edges within the target give way only to a network that is not much worse.
    limit = MAX_FDR if passing is None else 4 * TARGET_FDR
    for least in (genes / 2, genes / 10):
        lowest = min((one for one in settings if one.edges >= max(least, 10)), key=fdr, default=None)
        if lowest and fdr(lowest) < limit * (1 - 2 / lowest.edges**0.5):  # the count may be a lucky one
            return lowest
    return passing
