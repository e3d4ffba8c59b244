"""Choose one measure from a table with several for each sample: counts and TPM of one sample are not two samples."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from cybridge.reading.repeats import sameness
from cybridge.reading.tables.headings import Names, key


class _Ranking:
    """Measures as they stand within a column's name, with the best for co-expression first. A space is any gap."""

    def __init__(self, *phrases: str) -> None:
        gapped = [one.replace(" ", r"[\W_]*") for one in phrases]
        *self._phrases, self._any = (rf"(?i)(?<![a-z])(?:{one})(?![a-z])" for one in (*gapped, "|".join(gapped)))

    def split(self, name: str) -> "_Part | None":
        if len(name) > 300 or not re.search(self._any, name):
            return None
        found = [(rank, match) for rank, phrase in enumerate(self._phrases) if (match := re.search(phrase, name))]
        rank, match = max(found, key=lambda one: len(one[1][0]))
        return _Part(rank, match[0], key(name[: match.start()] + name[match.end() :]))


@dataclass(frozen=True)
class _Part:
    """A column's name, taken apart."""

    rank: float
    measure: str
    sample: str


@dataclass(frozen=True)
class Choice:
    """The `columns` of one `measure`, and the `others` that were passed over."""

    columns: list[int]
    measure: str = ""
    others: Sequence[str] = ()


_OF_GENES = _Ranking(
    "((raw|read|total|expected|est) )?counts?", "raw", "norm(ali[sz]ed)? counts?", "tpm", "fpkm", "rpkm", "cpm",
    "abundance", "norm(ali[sz]ed)?", "vst", "rlog", "((eff|effective) )?length", "(?-i:cov)",
    "count (variance|(uncertainty|dispersion) var)",
)  # fmt: skip
_PLAIN = 1.5  # A sample's bare name ranks after its counts, and before all that is derived from them.
_OF_PROTEINS = _Ranking(
    "(max)?lfq( intensity)?", "reporter intensity corrected", "ratio h l normalized", "abundances? normali[sz]ed",
    "pg quantity", "pg ms2quantity", "pg ms1quantity", "log ratio", "unshared log ratio", "ibaq", "razor intensity",
    "abundances?|intensity|^area|area$", "reporter intensity", "abundances scaled", "raw abundance",
    "(maxlfq )?total intensity", "(maxlfq )?unique intensity", "(razor )?spectral count",
    "(total|unique|combined) spectral count", "ibaq peptides|reporter intensity count",
    "abundances? (grouped|count|ratio)",
)  # fmt: skip
# What only a search of mass spectra writes. A table of RNA may have a protein_id too.
_MASS_SPECTRA = re.compile(
    r"(?<![a-z])((max)?lfq|ibaq|reporter.intensity|(peptides|psms)(?!\W?_?\d+$)|fasta.headers|spectral.count"
    r"|protein.?(groups?|ids|probability)|pg.(ms\d)?quantity|unshared.log.ratio|abundances?\W+(normali[sz]ed\W+)?f\d+)"
    r"(?![a-z])",
    re.I | re.M,
)
# The columns of a table about one sample, which have no sample in their names.
_OF_ONE_SAMPLE = Names(
    r"numreads|estcounts|expectedcount|unstranded|rawfrags|(raw|read)?counts?|rawreads",
    r"tpm[a-z]*",
    r"[fr]pkm[a-z]*|cpm|readspermillion[a-z]*",
    r"stranded(first|second)|coverage|isopct|scaledestimate|normali[sz]ed(counts?)?|(in|ex)ternalscaledfrags"
    r"|[a-z]*posterior[a-z]*",
)
# Measures that may also be conditions: normal tissue, a coronavirus, a drug.
_OR_CONDITION = Names(r"raw|norm|cov|cpm")


def are_proteins(names: Sequence[str]) -> bool:
    return _MASS_SPECTRA.search("\n".join(names)) is not None


def are_counts(measure: str) -> bool:
    return _OF_ONE_SAMPLE.rank(measure) == 0


def one_measure(
    names: dict[int, str],
    proteins: bool = False,
    insisted: Collection[int] = (),
    rows: Callable[[], np.ndarray] | None = None,
) -> Choice:
    """Of columns and their `names`, those of the best measure, or of the measures that the user `insisted` on.

    Some `rows` of values tell whether P1_norm is P1 once more, or another sample.
    """
    parts = {at: (_OF_PROTEINS if proteins else _OF_GENES).split(name) for at, name in names.items()}
    if proteins:
        return _of_proteins({at: part for at, part in parts.items() if part}, insisted) or Choice(list(names))
    if (choice := by_label(names, insisted, alone=True)) or not any(parts.values()):
        return choice or Choice(list(names))
    named = {at: part or _Part(_PLAIN, "", key(names[at])) for at, part in parts.items()}
    pairs = {(part.sample, part.rank) for part in named.values()}
    measures = Counter(sample for sample, _ in pairs)
    sizes = Counter(rank for sample, rank in pairs if measures[sample] > 1)
    if not sizes:
        return Choice(list(names))
    measured = {
        at: part for at, part in named.items() if part.rank in sizes and (part.measure or measures[part.sample] > 1)
    }
    choice = _choose(measured, min(sizes, key=lambda rank: (-sizes[rank], rank)), insisted)
    taken = {measured[at].sample: at for at in choice.columns}
    twins = {at: taken[part.sample] for at, part in measured.items() if taken.get(part.sample, at) != at}
    if rows and twins and all(measured[at].measure in _OR_CONDITION for at in twins):
        values = rows()
        if sameness(values[:, list(twins)], values[:, list(twins.values())]) < 0.7:
            return Choice(list(names))
    return Choice([at for at in names if at in choice.columns or at not in measured], choice.measure, choice.others)


def by_label(labels: dict[int, str], insisted: Collection[int] = (), alone: bool = False) -> Choice | None:
    """The same where the `labels` are nothing but measures: a second header row, or the header of a sample `alone`."""
    ranks = {at: rank for at, label in labels.items() if (rank := _OF_ONE_SAMPLE.rank(label)) is not None}
    if len(ranks) < len(labels) or not labels or (alone and len(set(labels.values())) < len(labels)):
        return None
    best = labels[min(ranks, key=lambda at: ranks[at])]
    wanted = {label for at, label in labels.items() if at in insisted} or {best}
    others = [label for label in dict.fromkeys(labels.values()) if label not in wanted]
    return Choice([at for at, label in labels.items() if label in wanted], min(wanted), others)


def _of_proteins(parts: dict[int, _Part], insisted: Collection[int]) -> Choice | None:
    """All that is not the measure describes the proteins. MaxQuant adds each measure's total, and each channel's."""
    channels = {at for at, part in parts.items() if part.measure.lower().startswith("reporter")}
    if totals := {at for at in channels if parts[at].sample.isdecimal()}:
        parts = {at: part for at, part in parts.items() if at not in totals or totals == channels}
    if parts and not any(part.sample for part in parts.values()):  # The samples are named in a column.
        return _choose(parts, min(part.rank for part in parts.values()), insisted)
    parts = {at: part for at, part in parts.items() if part.sample}
    ranks = [rank for rank, size in Counter(part.rank for part in parts.values()).items() if size > 1]
    return _choose(parts, min(ranks), insisted) if ranks else None


def _choose(parts: dict[int, _Part], best: float, insisted: Collection[int]) -> Choice:
    wanted = {part.rank for at, part in parts.items() if at in insisted} or {best}
    labels = {part.rank: part.measure or "the plain columns" for part in parts.values()}
    others = [labels[rank] for rank in sorted(labels) if rank not in wanted]
    return Choice([at for at, part in parts.items() if part.rank in wanted], labels[min(wanted)], others)
