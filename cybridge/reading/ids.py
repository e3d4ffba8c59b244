"""What ids say about themselves: gene or sample, or a name that a spreadsheet made a date."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from cybridge import progress
from cybridge.reading.tables.numbers import NO_NUMBER
from cybridge.wording import count, listed

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])(?:ch|t|s|il|ember|ober)?\.?"
DATE = re.compile(
    rf"\d\d?[-/. ] ?{_MONTH}(?:[-/. ]\d{{2,4}})?|{_MONTH}[-/ ]\d\d|\d\d?[/.]\d\d?[/.]\d\d(?:\d\d)?"
    r"|\d{4}[-/]\d\d?[-/]\d\d?(?:[ T]00:00:00)?",
    re.I,
)
_NO_NAME = {*NO_NUMBER, "0", "0.0", "unknown"}
_EXPONENT = re.compile(r"\d[.,]\d+E\+\d+")
_GENE = re.compile(
    r"ENS[A-Z]{0,4}[GT]\d{11}|Y[A-P][LR]\d{3}[WC]|AT[1-5CM]G\d{5}|FBgn\d{7}|WBGene\d{8}|[NX][MR]_\d{6}|ILMN_\d{6}"
    r"|A_\d\d_P\d+|\S+_at$|(?:hsa|mmu)-(?:mi[Rr]|let)-|\S+\|\d+$"
)
_TRANSCRIPT = re.compile(r"ENS[A-Z]{0,4}T\d{11}|[NX][MR]_\d{6}|FBtr\d{7}|AT[1-5CM]G\d{5}\.\d|TRINITY_\w+_i\d")
_SAMPLE = re.compile(r"GSM\d{3}|[SED]R[RXS]\d{5}|SAM[NED]A?\d{5}|TCGA[-.]\w\w[-.]|GTEX[-.]\w|ACH-\d{6}|[ACGT]{12,}")
# Gene families and famous genes that nobody names a sample after. A few samples are named after a knocked-out gene.
_SYMBOL = re.compile(
    r"(M?RP[LS]|ZNF|ZFP|SLC|TMEM|CCDC|ANKRD|NDUF[ABSV]|EIF|PSM[ABCD]|COL|KRT|CYP|ABC[A-G]|ATP|DDX|RAB|FAM|CXCL|CCL|IFIT?"
    r"|TRIM|USP|UBE|MAPK?|CDK|WDR|RNF|KIF|ADAM|ADAMTS|ALDH|AKR|ANXA|ARHGAP|ACOT|LINC|GPR|HSP[AB]|DNAJ[ABC]|TUB[AB])\d\w*"
    r"|(GAPDH|ACTB|TP53|TRP53|MYC|EGFR|BRCA1|BRCA2|PTEN|KRAS|A1BG|A2M|AAAS|AACS|AAMP|AATF|B2M|XIST|STAT1|AKT1|VIM|TNF|IL6)",
    re.I,
)


def samples_are_rows(rows: Sequence[str], columns: Sequence[str]) -> bool:
    """Whether the ids make it certain: they say so on one side, and neither side says otherwise."""
    said = _mostly(_GENE, columns) or _mostly(_SAMPLE, rows) or _families(columns) >= 5
    return said and not _genes_are_rows(rows, columns)


def are_transcripts(ids: pd.Index) -> bool:
    return _mostly(_TRANSCRIPT, ids[:1000].tolist()) or bool(re.match(r"target_id|transcript.?id|tx$", str(ids.name)))


def like_genes(name: str) -> bool:
    return _GENE.match(name[:60]) is not None


def _genes_are_rows(rows: Sequence[str], columns: Sequence[str]) -> bool:
    return _mostly(_GENE, rows) or _mostly(_SAMPLE, columns) or _families(rows) > max(1, _families(columns) / 10)


def _mostly(pattern: re.Pattern[str], names: Sequence[str]) -> bool:
    return sum(pattern.match(name[:60]) is not None for name in names[:1000]) > len(names[:1000]) / 2


def _families(names: Sequence[str]) -> int:
    return len({(found[1] or found[2]).upper() for name in names if (found := _SYMBOL.fullmatch(name))})


def id_warnings(genes: list[str], samples: list[str], oriented: bool) -> Iterator[str]:
    """Warnings about the ids of a matrix. `oriented` says that the user or the format settled which side is which."""
    yield from _spreadsheet_damage(genes)
    if garbled := [name for name in genes + samples if "\ufffd" in name]:
        yield f"Some names have letters that are not UTF-8 ({listed(garbled, 3)}). Save the file as CSV UTF-8."
    if not oriented and len(samples) > max(100, 2 * len(genes)) and not _genes_are_rows(genes, samples):
        yield f"Samples far outnumber genes. If the rows ({listed(genes, 2)}) are samples, pass `transpose=True`."


def warn_of_dates(genes: Sequence[str], file: str) -> None:
    for text in _spreadsheet_damage(genes):
        progress.warn(f"{file}: {text}")


def _spreadsheet_damage(ids: Sequence[str]) -> Iterator[str]:
    """Names such as SEPT2 and 2310009E13 become dates and numbers in a spreadsheet, and dates may become day counts."""
    damaged = [one for one in ids if not one.isalnum() and (DATE.fullmatch(one) or _EXPONENT.fullmatch(one))]
    numbers = [one for one in ids if one.isdecimal()]
    if len(numbers) < min(40, len(ids) / 4):
        damaged += [one for one in numbers if len(one) == 5 and "36000" < one < "48000"]
    if damaged:
        yield (
            f"A spreadsheet seems to have turned {count(len(damaged), 'gene name')} into dates or numbers "
            f"({listed(damaged)}). They are kept as typed and will match no gene; restore them from the original file."
        )


def placeholders(names: Sequence[str], least: int) -> set[str]:
    """What a lookup left for the genes without a name, `least` times or more. The fly has the genes nan and na."""
    times = Counter(name for name in names if len(name) < 10 and name.lower() in _NO_NAME)
    return {name for name in times if times[name] >= (6 if name in ("nan", "na") else least)}


def numbered(names: Iterable[str]) -> list[str]:
    """The names, with #2, #3... after each repeat."""
    names = list(names)
    taken, repeats, unique = set(names), dict[str, int](), []
    for name in names:
        repeats[name] = repeats.get(name, 0) + 1
        while repeats[name] > 1 and f"{name}#{repeats[name]}" in taken:
            repeats[name] += 1
        unique.append(name if repeats[name] == 1 else f"{name}#{repeats[name]}")
    return unique
