"""How modules and genes relate to the columns of a sample sheet."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model import Design, Layout
from cybridge.model.result import Result, result
from cybridge.modules.eigengenes import Eigengenes
from cybridge.pairs import standardise
from cybridge.progress import note
from cybridge.stats import adjust
from cybridge.stats.t_tests import subject_means, two_sided_t

MOST_LEVELS = 12
FEWEST_UNITS = 3
STATISTICS = ["effect", "p", "p_adjusted"]


@result
class Traits(Result):
    """`associations` has a row for each module and trait, and `significance` for each gene and trait."""

    heading: ClassVar[str] = "Traits"
    layout: ClassVar[Layout] = {
        **Result.layout,
        "associations": pd.DataFrame,
        "significance": pd.DataFrame,
        "method": str,
    }

    associations: pd.DataFrame
    significance: pd.DataFrame
    method: str

    def summary(self) -> str:
        found = (self.associations.p_adjusted < 0.05).sum()
        return f"{found} of {len(self.associations)} module-trait associations have an adjusted p under 0.05."

    def description(self) -> list[str]:
        return [self.summary(), self.method]

    def methods(self) -> str:
        return self.method

    def tables(self) -> dict[str, pd.DataFrame]:
        return {"module_traits.tsv": self.associations, "gene_significance.tsv": self.significance}

    def gene_columns(self) -> pd.DataFrame:
        by_trait = self.significance.set_index("gene").groupby("trait", sort=False).effect
        return pd.DataFrame({f"significance_{trait}": effect for trait, effect in by_trait})

    def _preview(self) -> pd.DataFrame:
        return self.associations.sort_values("p")


def relate_traits(values: pd.DataFrame, eigengenes: Eigengenes, design: Design) -> Traits:
    """Test each eigengene, and each gene of `values`, against the traits of the `design`."""
    subjects, subject, columns = design.subjects, design.subject, design.traits
    chosen = [design.sheet[name] for name in columns or design.sheet.columns if name != subject]
    modules = eigengenes.profiles.columns
    rows = np.vstack([eigengenes.profiles.to_numpy().T, values.to_numpy(float)])
    by_module: list[pd.DataFrame] = []
    by_gene, unused = [], []
    for column in chosen:
        before = len(by_module)
        for trait, numbers in _as_numbers(column):
            known = np.isfinite(numbers)
            if len(np.unique(subjects[known])) < FEWEST_UNITS or np.ptp(numbers[known]) == 0:
                continue
            test, units, effect, p = _test(rows if known.all() else rows[:, known], numbers[known], subjects[known])
            table = pd.DataFrame({"trait": trait, "test": test, "effect": effect, "p": p, "n": units})
            by_module.append(table[: len(modules)].assign(module=modules))
            by_gene.append(table[len(modules) :].assign(gene=values.index, p_adjusted=adjust(p[len(modules) :], "bh")))
        if len(by_module) == before:
            unused.append(str(column.name))
    if unused:
        why = f"constant, known for under {FEWEST_UNITS} subjects, or text with too many different values"
        if columns:
            raise InputError(f"The trait {unused[0]!r} cannot be tested: it is {why}.")
        note(f"Not used as traits, being {why}: {', '.join(unused)}.")
    associations = _stack(by_module, ["module", "trait", "test", *STATISTICS, "n"])
    return Traits(
        associations=associations.assign(p_adjusted=adjust(associations.p.to_numpy(float), "bh")),
        significance=_stack(by_gene, ["gene", "trait", *STATISTICS]),
        method=_describe(subject),
        params={"subject": subject, "traits": tuple(one.name for one in chosen if one.name not in unused)},
    )


def _stack(tables: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    return (pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()).reindex(columns=columns)


def _as_numbers(column: pd.Series) -> Iterator[tuple[str, np.ndarray]]:
    """A numeric column as it is, and a categorical one as 0 or 1 for each level. Of two levels one is enough."""
    if pd.api.types.is_numeric_dtype(column):
        yield str(column.name), column.to_numpy(float, na_value=np.nan)
        return
    codes, levels = pd.factorize(column, sort=True)
    if len(levels) <= min(MOST_LEVELS, column.count() / 2):
        for code in range(len(levels) == 2, len(levels)):
            yield f"{column.name}={levels[code]}", np.where(codes < 0, np.nan, codes == code)


def _test(rows: np.ndarray, trait: np.ndarray, subjects: np.ndarray) -> tuple[str, int, np.ndarray, np.ndarray]:
    """The name of the test that suits the design, its independent units, and each row's correlation and p."""
    subjects = np.unique(subjects, return_inverse=True)[1]
    varies = pd.Series(trait).groupby(subjects).nunique().to_numpy() > 1
    units = len(varies)
    with np.errstate(divide="ignore", invalid="ignore"):
        if varies.sum() >= max(FEWEST_UNITS, units / 2):
            kept = varies[subjects]
            return "within subjects", varies.sum(), *_within(rows[:, kept], trait[kept], subjects[kept])
        repeated = units < len(trait)
        if repeated:
            rows, trait = subject_means(rows, subjects), subject_means(trait[None], subjects)[0]
        r = (standardise(rows) @ standardise(trait[None])[0]).clip(-1, 1)
        p = two_sided_t(r * np.sqrt((units - 2) / (1 - r**2)), units - 2)
    return "between subjects" if repeated else "correlation", units, r, p


def _within(rows: np.ndarray, trait: np.ndarray, subjects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The correlation about each subject's mean, and a t-test of the subjects' own slopes against zero."""
    subjects = np.unique(subjects, return_inverse=True)[1]
    both = np.vstack([rows, trait])
    both = standardise(both - subject_means(both, subjects)[:, subjects])
    rows, trait = both[:-1], both[-1]
    slopes = subject_means(rows * trait, subjects) / subject_means(trait[None] ** 2, subjects)
    units = slopes.shape[1]
    t = slopes.mean(axis=1) / slopes.std(axis=1, ddof=1) * np.sqrt(units)
    return (rows @ trait).clip(-1, 1), two_sided_t(t, units - 1)


def _describe(subject: str | None) -> str:
    design = (
        "Samples were taken as independent."
        if subject is None
        else f"Samples of one {subject} were not taken as independent: a trait that is fixed within subjects was "
        "tested on the subjects' means, and one that varies within them by a t-test of the subjects' own slopes."
    )
    return (
        "Each module's eigengene, and each gene, was related to each trait by Pearson correlation, with categories "
        f"coded as 0 or 1. {design} Benjamini-Hochberg correction ran over all modules and traits together, and over "
        "the genes of each trait."
    )
