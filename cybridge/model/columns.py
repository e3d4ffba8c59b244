"""Recognising the columns of a sample sheet that hold the subjects, the batches, the time points and survival."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.wording import listed, setting

MOST_LEVELS = 12  # Text with more levels than this names things; it does not group them.
FEWEST_IDS = 4
FEWEST_NAMES = 6

# Columns of a sample sheet whose numbers only label things.
CODE = re.compile(r"batch|lane|plate|chip|slide|flowcell|subject|patient|donor|(\b|_)(run|site|id)(\b|_)", re.I)

# Each other pattern is for a column's name as `_words` gives it.
_SUBJECT = re.compile(
    r"((source|orig|original|study) )?(subj|subject|patient|pt|donor|individual|indiv|participant|volunteer|person"
    r"|animal|mouse|rat|pair)s? ?(id|no|nr|num|number|code|name|barcode)?( ch1)?"
)
_UNIT = r"(hours?|hrs?|h|days?|weeks?|wks?|months?|years?|minutes?|mins?)"
_TIME = re.compile(rf"(time ?(point)?|tp|visit|zt|hpi|dpi|hpf|dpf|{_UNIT})( (in )?{_UNIT}| (post|after|since) .*)?")
_NO_SUBJECT = re.compile(
    r"\b(batch|lane|plate|chip|slide|flowcell|run|pool|well|site|cent(er|re)|lab|platform|date|rep|replicate|group"
    r"|condition|treatment|drug|dose|class|label|status|state|disease|diagnosis|outcome|stage|grade|score|age|tissue"
    r"|organ|region|(cell|sub|geno|pheno)?type|cluster|leiden|louvain|annotation|ident|description|title|note|comment"
    r"|time|timepoint|hour|day|week|month|year|visit|zt)(s|es)?\b"
)
_MEASURE = re.compile(r"[<>~]?\s*-?\d+([.,]\d+\s*\D*|\s*%)|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}.*")
_OUTCOME = re.compile(r"\b(os|pfs|dfs|rfs|efs|dss|pfi|dfi|dmfs)\b")
_SURVIVAL = re.compile(r"\b(survival|surv|futime|fustat|follow ?up)\b")
_DURATION = re.compile(rf"\b(time|futime|survival|follow ?up|{_UNIT})\b")
_EVENT = re.compile(r"\b(event|status|fustat|death|dead|died|deceased|relapse|recurrence|progression)\b")
_HAPPENED = re.compile(r"1(\.0|:.*)?|true|yes|y|dead|deceased|died|death|event|relapsed?|recurred|progressed")
_CENSORED = re.compile(r"0(\.0|:.*)?|false|no|n|alive|living|censored")


def _words(name: object) -> str:
    """A name in lower case, with a space wherever a word ends: `PatientID` and `patient.id` give `patient id`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)[:200]).lower()))


def is_categorical(column: pd.Series) -> bool:
    """Batches are often numbered. Levels remove all that a line would, so a few whole numbers count as levels."""
    if not pd.api.types.is_numeric_dtype(column):
        return True
    whole = bool((column.dropna().astype(float) % 1 == 0).all())
    return whole and (column.nunique() <= min(10, len(column) / 3) or bool(CODE.search(str(column.name))))


def find_subject(sheet: pd.DataFrame, taken: Collection[str], traits: Collection[str] = ()) -> str | None:
    """The column that tells which samples came from one individual, if any repeats.

    It is none of those `taken`, and one of the `traits` only if its name says so.
    """
    named = [name for name in sheet if _SUBJECT.fullmatch(_words(name)) and sheet[name].nunique() > 1]
    free = [name for name in named or sheet if name not in taken and 1 < sheet[name].nunique() < sheet[name].count()]
    verdicts = {name: "yes" if named else "no" if name in traits else _holds_ids(sheet, name) for name in free}
    likely = [name for name in free if verdicts[name] == "yes"]
    # Biopsies lie within patients, and it is the patients that are independent.
    for name in likely:
        if all(_fixed_within(sheet[name], sheet[other]) for other in likely):
            return name
    if doubtful := likely or [name for name in free if verdicts[name] == "maybe"]:
        raise InputError(
            f"The sample sheet leaves open whether samples that share a value in {listed(map(repr, doubtful))} came "
            f"from one individual, and every p-value depends on it. If so, name the column, as in "
            f"{setting('subject', doubtful[0])}. If not, pass `independent=True`."
        )
    return None


def _holds_ids(sheet: pd.DataFrame, name: str) -> str:
    """Whether a column with repeats, whose name says nothing, identifies individuals: yes, maybe or no."""
    column = sheet[name].dropna()
    sizes = column.value_counts()
    if len(sizes) < FEWEST_IDS or _NO_SUBJECT.search(_words(name)) or len(column) < 0.8 * len(sheet):
        return "no"
    others = [other for key, other in sheet.loc[column.index].items() if key != name]
    mostly_repeated = sizes[sizes > 1].sum() >= len(column) / 2
    describes = any(_describes(other, column) for other in others)
    orders = describes or any(_once_each(other, column) for other in others)
    even = sizes.mode().max() > 1 and (sizes == sizes.mode().max()).mean() >= 0.7
    many = len(sizes) > MOST_LEVELS
    if pd.api.types.is_numeric_dtype(column):
        # Scores and counts repeat too, but unevenly, and they do not order the other columns.
        numbered = even and (many or (orders and column.max() - column.min() < 2 * len(sizes)))
        known_by = many and any(_describes(other, column, ranges=False) for other in others)
        if (column % 1).any() or not (mostly_repeated and (numbered or known_by)):
            return "no"
        return "yes" if len(sizes) >= FEWEST_NAMES else "maybe"
    texts = sizes.index.astype(str).to_series()
    if texts.str.fullmatch(_MEASURE).mean() > 0.5:
        return "no"
    numbered = texts.str.fullmatch(r"\D*\d+").all() and texts.str.replace(r"\d+", "", regex=True).nunique() == 1
    if (many and (numbered or mostly_repeated)) or (numbered and len(sizes) >= FEWEST_NAMES and (even or orders)):
        return "yes"
    return "maybe" if orders and mostly_repeated and (numbered or len(sizes) >= FEWEST_NAMES) else "no"


def _fixed_within(column: pd.Series, groups: pd.Series) -> bool:
    return bool(column.groupby(groups).nunique().max() <= 1)


def _describes(column: pd.Series, ids: pd.Series, ranges: bool = True) -> bool:
    """Whether `column` has one value for each of `ids`, as a person has one sex, and not by luck.

    Without `ranges`, it does not count if it only cuts numbers into ranges, as an age group does.
    """
    known = ids[column.notna()]
    luck = (column.value_counts(normalize=True) ** 2).sum() ** (len(known) - known.nunique())
    if not (luck < 0.02 and column.nunique() < ids.nunique() and _fixed_within(column, ids)):
        return False
    in_order = column.groupby(ids).first().dropna()
    return ranges or (in_order != in_order.shift()).sum() > 2 * in_order.nunique()


def _once_each(column: pd.Series, ids: pd.Series) -> bool:
    """Whether each of `ids` has each level of `column` once, as a patient has a tumour and a normal sample."""
    complete = 1 < column.nunique() <= len(ids) / ids.nunique() / 0.8
    return complete and not pd.concat([ids, column], axis=1).duplicated().any()


def time_points(column: pd.Series) -> pd.Series | None:
    """The column as numbers, also where they are written as `6h` or `day 3`. None if it does not hold such numbers."""
    if pd.api.types.is_numeric_dtype(column):
        return column.astype(float)
    parts = column.dropna().astype(str).str.extract(r"^([^\d-]*)(-?\d+(?:\.\d+)?)(\D*)$")
    if parts[1].isna().any() or (parts[0] + "|" + parts[2]).nunique() != 1:
        return None
    return parts[1].astype(float).reindex(column.index)


def find_time(sheet: pd.DataFrame) -> str | None:
    """The first column that is named like a time, and in which samples share time points."""
    named = (name for name in sheet if _TIME.fullmatch(_words(name)))
    return next((name for name in named if 1 < sheet[name].nunique() <= sheet[name].count() / 3), None)


def events(column: pd.Series) -> pd.Series | None:
    """1 where the event happened and 0 where follow-up ended without it. None if the column does not say that."""
    texts = column.dropna().astype(str).str.lower()
    happened = texts.str.fullmatch(_HAPPENED)
    readable = happened.any() and (happened | texts.str.fullmatch(_CENSORED)).all()
    return happened.astype(float).reindex(column.index) if readable else None


def durations(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column) and bool(np.all(column.dropna() >= 0))


def find_survival(sheet: pd.DataFrame) -> tuple[str, ...]:
    """Pairs of a time and an event column, one after another, as `OS.time` and `OS` or `futime` and `fustat`."""
    words = {name: _words(name) for name in sheet}
    outcome = {name: found[0] if (found := _OUTCOME.search(text)) else "os" for name, text in words.items()}
    pairs: list[str] = []
    for time, text in words.items():
        said = _OUTCOME.search(text) or _SURVIVAL.search(text)
        varied = sheet[time].nunique() > max(2, 0 if said else sheet[time].count() / 3)
        if not (varied and durations(sheet[time]) and (_DURATION.search(text) or _OUTCOME.fullmatch(text))):
            continue
        # A bare "status" beside "days" may be anything, and "censored" is 1 for the event in some sheets.
        fitting = [
            name
            for name, own in words.items()
            if outcome[name] == outcome[time]
            and (_EVENT.search(own) or _OUTCOME.fullmatch(own))
            and (said or own == "event" or (text, own) == ("time", "status"))
            and events(sheet[name]) is not None
        ]
        labelled = [name for name in fitting if _OUTCOME.search(words[name]) or _SURVIVAL.search(words[name])]
        plain = [name for name in fitting if re.fullmatch(r"event|(vital )?status|death|dead|died", words[name])]
        if len(found_events := labelled or plain) == 1 and found_events[0] not in pairs:
            pairs += [time, found_events[0]]
    return tuple(pairs)
