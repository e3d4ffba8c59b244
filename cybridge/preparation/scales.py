"""Recognise what the values are, and bring counts and linear values to a log scale."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from cybridge.model.expression import UNLOGGED, Kind

LARGEST_LOG = 30  # 2**30 is past any count or intensity.
PRIOR_COUNT = 2
GROUP_SHARE = 0.7
_POOLED_COUNTS = 50
_FEWEST_GENES_SCALED = 500


def recognise(values: np.ndarray) -> Kind:
    """The kind of values, judged from about 200,000 values in evenly spaced rows."""
    rows = values[:: max(1, min(values.size // 200_000, len(values) // 200))]
    seen = rows[np.isfinite(rows)]
    nonzero = seen[seen != 0]
    if not nonzero.size:
        return "log"
    whole = np.mean(nonzero == np.rint(nonzero))
    low, middle, high = np.quantile(nonzero, [0.001, 0.5, 0.999])
    unsigned = seen.min() >= 0
    # A mass spectrometer's intensities may be whole numbers too, but it sees nothing between 0 and its noise.
    if (low > 1e4 and middle > 1e6) or (seen.min() == 0 and low > 500):
        return "protein"
    # Estimated counts, as salmon and RSEM give, are whole wherever no read is shared between genes.
    if unsigned and (whole == 1 or (whole > 0.25 and high > LARGEST_LOG)):
        return "counts"
    if seen.min() == 0 and high > LARGEST_LOG and _are_scaled_counts(values, nonzero):
        return "counts"
    if high > LARGEST_LOG and middle > 0 and (unsigned or high > -2 * low):
        return "linear"
    # Fold changes are small numbers too, but lie evenly about their median only on a log scale.
    if seen.min() > 0 and high > 8 * middle and 1 / 4 < low * high / middle**2 < 4:
        return "linear"
    if seen.min() == 0 and _spread_grows_with_level(rows):
        return "linear"
    return "ratio" if low < 0 and abs(middle) < 0.5 * seen.std() and np.mean(nonzero < 0) > 0.3 else "log"


def _are_scaled_counts(values: np.ndarray, nonzero: np.ndarray) -> bool:
    """Whether fractions add up to libraries of reads, as tximport's scaled counts do.

    TPM and CPM add up to a million in every sample, FPKM to about that or less, and intensities have no small values.
    """
    sizes = library_sizes(values)
    return bool(np.median(sizes) > 2e6 and sizes.std() > 0.02 * sizes.mean() and np.quantile(nonzero, 0.01) < 5)


def are_natural_logs(values: np.ndarray) -> bool:
    """Whether the values are log(1 + x) to the base e, as scanpy and Seurat leave them.

    Either x adds up to one total in every sample, or it is a multiple of the sample's least value above zero.
    """
    columns = values[:, :: max(1, values.shape[1] // 20)]
    if len(columns) < 50 or columns.min() != 0 or not columns.max() < LARGEST_LOG:
        return False
    linear = np.expm1(columns[:, columns.any(axis=0)])
    totals = linear.sum(axis=0)
    return bool(totals.size and (np.ptp(totals) < 1e-3 * totals.mean() or are_multiples(linear)))


def base_of_logged_counts(values: np.ndarray) -> float | None:
    """The base, if the values are log(1 + count) of counts that were never normalised."""
    seen = values[:: max(1, values.size // 200_000)]
    if len(values) < _FEWEST_GENES_SCALED or np.nanmin(values) != 0 or not np.nanmax(values) < LARGEST_LOG:
        return None
    for base in (2, math.e, 10):
        small = base ** seen[(seen > 0) & (seen < math.log(9.5, base))] - 1
        whole = np.rint(small[np.abs(small - np.rint(small)) < 0.05])
        if len(whole) > 0.6 * len(small) and set(range(1, 7)) <= set(whole):
            return base
    return None


def are_multiples(columns: np.ndarray) -> bool:
    """Whether each column is some counts times one factor, with a count of 1 among them."""
    counts = columns / np.min(columns, axis=0, where=columns > 0, initial=np.inf)
    small = counts[(counts > 1.001) & (counts < 20)]
    return bool(small.size >= 20 and np.mean(np.abs(small - np.rint(small)) < 0.05) > 0.9)


def _spread_grows_with_level(rows: np.ndarray) -> bool:
    """Whether the highest genes vary far more than the typical one, as on a linear scale. A log evens that out."""
    seen = np.isfinite(rows) & (rows > 0)
    common = seen.sum(axis=1) >= max(3, rows.shape[1] / 2)
    if common.sum() < 50:
        return False
    level, spread = (measure(rows[common], axis=1, where=seen[common]) for measure in (np.mean, np.std))
    highest = np.median(spread[np.argsort(-level)[: max(5, len(level) // 100)]])
    return bool(highest > max(1.5, 2.5 * np.median(spread)))


def samples_needed(samples: int) -> int:
    """In how many samples a gene must be expressed: a quarter of them, at least 3 and at most 100."""
    return min(max(3, math.ceil(samples / 4)), 100)


def expressed(values: np.ndarray, kind: str, groups: Sequence[np.ndarray] = ()) -> tuple[np.ndarray, str]:
    """Which genes are expressed in enough samples, or in most of one of the `groups`, and the rule in words."""
    if kind == "counts":
        libraries = library_sizes(values)
        cutoff = min(10.0, 20e6 / max(1.0, float(np.median(libraries))))  # 20 reads in a library of median size
        above, rule = values > cutoff * libraries / 1e6, f"exceed {cutoff:.2g} counts per million"
    else:
        floor = 0.0 if kind in UNLOGGED else np.nanmin(values)
        above, rule = values > floor, f"exceed {floor:.3g}"
    needed = samples_needed(values.shape[1])
    enough, rule = np.count_nonzero(above, axis=1) >= needed, f"{rule} in fewer than {needed} samples"
    marking = np.zeros(len(values), bool)
    for group in groups:
        if (most := max(3, math.ceil(GROUP_SHARE * len(group)))) < needed:
            marking |= np.count_nonzero(above[:, group], axis=1) >= most
    if (marking & ~enough).any():
        rule += f", unless those are {GROUP_SHARE:.0%} of one group"
    return enough | marking, rule


def counted_in_pools(counts: np.ndarray) -> tuple[np.ndarray, str]:
    """The same for pools of single cells, where a gene of a rare cell type is seen in few pools, but many times."""
    needed = min(_POOLED_COUNTS, math.ceil(counts.shape[1] / 2))
    return counts.sum(axis=1) >= needed, f"have fewer than {needed} counts in all the pools"


def library_sizes(counts: np.ndarray) -> np.ndarray:
    sizes = counts.sum(axis=0)
    return np.sum(counts, axis=0, where=~np.isnan(counts)) if np.isnan(sizes).any() else sizes


def tmm_factors(counts: np.ndarray) -> np.ndarray:
    """Each sample's trimmed mean of M values against a reference sample, scaled to a product of 1.

    Robinson and Oshlack 2010, Genome Biology 11:R25, with the defaults of edgeR's calcNormFactors: the outer 30% of log
    ratios and 5% of abundances are trimmed, and the rest weighted by their inverse binomial variance.
    """
    sizes = library_sizes(counts)
    counted = (counts > 0).any(axis=1)

    def slabs() -> Iterator[np.ndarray]:
        """A few samples at a time, each as a contiguous row."""
        for start in range(0, len(sizes), 32):
            yield np.ascontiguousarray(np.fmax(counts[counted, start : start + 32], 0).T)

    quartiles = np.concatenate([np.quantile(slab, 0.75, axis=1) for slab in slabs()]) / sizes
    if np.median(quartiles) > 0:
        chosen = np.argmin(np.abs(quartiles - quartiles.mean()))
    else:
        chosen = np.argmax(np.concatenate([np.sqrt(slab).sum(axis=1) for slab in slabs()]))
    reference = counts[counted, chosen]
    samples = zip(itertools.chain.from_iterable(slabs()), sizes, strict=True)
    logs = np.array([_log_factor(sample, size, reference, sizes[chosen]) for sample, size in samples])
    return 2 ** (logs - logs.mean())


def _log_factor(sample: np.ndarray, size: float, reference: np.ndarray, reference_size: float) -> float:
    both = np.flatnonzero((sample > 0) & (reference > 0))
    if not len(both):
        return 0.0
    share, reference_share = sample[both] / size, reference[both] / reference_size
    ratio = np.log2(share / reference_share)
    kept = np.flatnonzero(_untrimmed(ratio, 0.3) & _untrimmed(np.log2(share) + np.log2(reference_share), 0.05))
    variance = (1 / share[kept] - 1) / size + (1 / reference_share[kept] - 1) / reference_size
    return float((ratio[kept] / variance).sum() / (1 / variance).sum()) if len(kept) and variance.all() else 0.0


def _untrimmed(values: np.ndarray, trim: float) -> np.ndarray:
    """Which values are left when `trim` is cut from each end. Ties stay or go together, by their mean rank."""
    ordered = np.sort(values)
    cut = int(len(values) * trim)
    low, high = ordered[cut], ordered[-cut - 1]
    low_rank, high_rank = (ordered.searchsorted([low, high]) + ordered.searchsorted([low, high], "right") + 1) / 2
    above = values >= low if low_rank >= cut + 1 else values > low
    return above & (values <= high if high_rank <= len(values) - cut else values < high)


def normalize(counts: np.ndarray, log: bool, equally_deep: bool = False) -> str:
    """Turn counts into counts per million in place, or their log2 as edgeR's cpm(log=TRUE) gives it."""
    sizes = library_sizes(counts)
    # TMM sees only genes counted in both samples, which in sparse data are a biased few.
    sparse = np.count_nonzero(counts) < counts.size / 2
    if equally_deep:
        sizes[:] = sizes.mean()
    elif not sparse:
        sizes *= tmm_factors(counts)
    mean = sizes.mean()
    counts *= mean / sizes
    if log:
        # Adding the prior after scaling leaves all zeros exactly tied, whatever their library's size.
        counts += PRIOR_COUNT
        counts *= 1e6 / (mean + 2 * PRIOR_COUNT)
        np.log2(counts, out=counts)
    else:
        counts *= 1e6 / mean
    by = " by library size alone, since most counts are zero" if sparse else " by library size and TMM factor"
    return f"Scaled to counts per million{'' if equally_deep else by}" + (
        f", and took log2 with a prior count of {PRIOR_COUNT}." if log else "."
    )


def unequal_scales(values: np.ndarray) -> np.ndarray | None:
    """Each sample's median ratio to the genes' geometric means, if the samples' scales differ enough to link genes.

    That is, if it accounts for over a twentieth of the variance of the median gene's logs. In a small panel of genes,
    a difference in scale cannot be told from their regulation.
    """
    rows = values[(values > 0).mean(axis=1) >= 0.9]
    if len(rows) < _FEWEST_GENES_SCALED:
        return None
    logs = np.ma.log2(np.ma.masked_invalid(rows, copy=False))
    logs -= logs.mean(axis=1)[:, None]
    shifts = np.ma.median(logs, axis=0).filled(0)
    return 2 ** (shifts - shifts.mean()) if shifts.var() > np.median(logs.var(axis=1).filled(0)) / 20 else None
