"""How modules and genes relate to the columns of a sample sheet."""

from dataclasses import field
from typing import ClassVar

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model import Design, Layout, columns
from cybridge.model.result import Result, result
from cybridge.modules.eigengenes import Eigengenes
from cybridge.modules.trait_tests import FACTOR, INTERACTION, SURVIVAL, TraitTest, trait_tests
from cybridge.progress import note
from cybridge.stats import adjust
from cybridge.stats.repeated import FEWEST_SUBJECTS, Observations
from cybridge.wording import listed

STATISTICS = ["effect", "p", "p_adjusted"]
BY_MODULE = ["trait", "test", *STATISTICS, "n", "hazard_ratio"]
UNTESTABLE = (
    f"constant, known for under {FEWEST_SUBJECTS} subjects, text with too many different values, or determined by the "
    "columns of `adjust`"
)
METHODS = {
    FACTOR: "A category of several levels also had one test as a whole: the F-test or, where it varied within "
    "subjects, Simes's combination of its levels' tests.",
    INTERACTION: "Whether groups differed in their course over time was tested on its linear, quadratic and cubic "
    "parts: those of each subject's own course where subjects were followed, combined by Simes's rule.",
    SURVIVAL: "Survival was tested on the martingale residuals of a Cox model without expression, and hazard ratios "
    "for one standard deviation of an eigengene came from a Cox model with it.",
}


@result
class Traits(Result):
    """Each trait has a row for each module in `associations`, for each submodule, and for each gene."""

    heading: ClassVar[str] = "Traits"
    layout: ClassVar[Layout] = {
        **Result.layout,
        **dict.fromkeys(("associations", "submodule_associations", "significance"), pd.DataFrame),
        "method": str,
    }

    associations: pd.DataFrame
    submodule_associations: pd.DataFrame = field(default_factory=lambda: _stack([], ["submodule", *BY_MODULE]))
    significance: pd.DataFrame
    method: str

    def summary(self) -> str:
        if self.associations.empty:
            return "No module could be tested against a trait."
        modules, submodules = (
            f"{(table.p_adjusted < 0.05).sum():,} of {len(table):,}"
            for table in (self.associations, self.submodule_associations)
        )
        nested = f", and {submodules} of the submodules'" if len(self.submodule_associations) else ""
        return f"{modules} module-trait associations have an adjusted p under 0.05{nested}."

    def description(self) -> list[str]:
        return [self.summary(), self.method]

    def methods(self) -> str:
        return self.method.replace("as in limma.", "as in limma [@limma].")

    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            "module_traits.tsv": self.associations,
            "submodule_traits.tsv": self.submodule_associations,
            "gene_significance.tsv": self.significance,
        }

    def gene_columns(self) -> pd.DataFrame:
        by_trait = self.significance.set_index("gene").groupby("trait", sort=False).effect
        return pd.DataFrame({f"significance_{trait}": effect for trait, effect in by_trait})

    def _preview(self) -> pd.DataFrame:
        return self.associations.sort_values("p")


def relate_traits(measured: pd.DataFrame, eigengenes: Eigengenes, design: Design) -> Traits:
    """Test each eigengene, and each gene of `measured` (log2 values with NaN for gaps), against the traits."""
    names, time, survival = _columns_to_test(design)
    modules, submodules = eigengenes.profiles, eigengenes.submodule_profiles
    profiles = Observations(np.vstack([modules.T, submodules.T]), design.predictors, design.subjects)
    genes = Observations.of_genes(measured.to_numpy(float), design.predictors, design.subjects)
    made, by_module, by_submodule, by_gene = [], [], [], []
    for test in trait_tests(design, names, time, survival):
        if not (
            (of_genes := test.run(genes.take(test.known))) and (found := test.run(own := profiles.take(test.known)))
        ):
            continue
        made.append(test)
        figures = {"effect": found.correlation, "p": found.p, "n": found.units}
        ratios = test.hazard_ratios(own) if test.hazard_ratios else np.nan
        table = pd.DataFrame({"trait": test.trait, "test": test.kind, **figures, "hazard_ratio": ratios})
        by_module.append(table[: modules.shape[1]].assign(module=modules.columns))
        by_submodule.append(table[modules.shape[1] :].assign(submodule=submodules.columns))
        figures = {"effect": of_genes.correlation, "p": of_genes.p, "p_adjusted": adjust(of_genes.p)}
        by_gene.append(pd.DataFrame({"gene": measured.index, "trait": test.trait, **figures}))
    return Traits(
        associations=_corrected(_stack(by_module, ["module", *BY_MODULE])),
        submodule_associations=_corrected(_stack(by_submodule, ["submodule", *BY_MODULE])),
        significance=_stack(by_gene, ["gene", "trait", *STATISTICS]),
        method=_describe(design, made),
        params=_as_used(design, names, made),
    )


def _columns_to_test(design: Design) -> tuple[list[str], str | None, tuple[str, ...]]:
    names = [name for name in design.traits or design.sheet if name != design.subject]
    sheet = design.sheet[names]
    return names, design.time or columns.find_time(sheet), design.survival or columns.find_survival(sheet)


def testable_columns(design: Design) -> set[str]:
    """The columns that `relate_traits` would test, whatever the genes."""
    noise = np.random.default_rng(0).normal(size=(1, len(design.sheet)))
    profile = Observations(noise, design.predictors, design.subjects)
    tests = trait_tests(design, *_columns_to_test(design))
    return {name for test in tests if test.run(profile.take(test.known)) for name in test.columns}


def _stack(tables: list[pd.DataFrame], names: list[str]) -> pd.DataFrame:
    return (pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()).reindex(columns=names)


def _corrected(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(p_adjusted=adjust(table.p.to_numpy(float)))


def _as_used(design: Design, names: list[str], made: list[TraitTest]) -> dict[str, object]:
    """The options that repeat these tests. It is an error if a column that an option named gave none."""
    used = {name for test in made for name in test.columns}
    if unused := [name for name in names if name not in used]:
        if design.traits:
            raise InputError(f"The trait {unused[0]!r} cannot be tested: it is {UNTESTABLE}.")
        note(f"Not used as traits, being {UNTESTABLE}: {', '.join(map(str, unused))}.")
    time = next((test.columns[1] for test in made if test.kind == INTERACTION), None)
    if design.time and not time:
        raise InputError(
            f"No trait has groups that were each sampled at several values of {design.time!r}, so there are no courses "
            "to compare. Leave out `time`."
        )
    survival = tuple(name for test in made if test.kind == SURVIVAL for name in test.columns)
    if lacking := [name for name in design.survival if name not in survival]:
        raise InputError(
            f"The `survival` in {listed(lacking)} cannot be tested. It takes at least three events, and one time and "
            "event for each subject."
        )
    traits = tuple(name for name in names if name in used)
    return {"subject": design.subject, "traits": traits, "time": time, "survival": survival}


def _describe(design: Design, made: list[TraitTest]) -> str:
    together = f", fitted together with {', '.join(design.covariates)}" if design.covariates else ""
    samples = (
        "Samples were taken as independent."
        if design.subject is None
        else f"Samples of one {design.subject} were not taken as independent: a trait that is fixed within subjects "
        "was tested on the subjects' means, and one that varies within them on the subjects' own slopes."
    )
    return " ".join(
        [
            f"Each eigengene, and each gene's observed values, were related to each trait by a linear model{together}, "
            "with categories coded as 0 or 1 and the genes' variances moderated as in limma. Tests that rest on "
            "few samples were calibrated by permutation.",
            samples,
            *(text for kind, text in METHODS.items() if any(test.kind == kind for test in made)),
            "Benjamini-Hochberg correction ran over all modules and traits together, likewise over the submodules, and "
            "over the genes of each trait.",
        ]
    )
