"""The design of a study."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model.columns import find_subject, is_categorical
from cybridge.model.storage import Layout, Stored
from cybridge.progress import note
from cybridge.wording import count, listed

# The parts that columns play, by their options.
_ROLES = {"by": "condition", "adjust": "covariates"} | {
    name: name for name in ("subject", "traits", "time", "survival")
}


@dataclass(frozen=True, eq=False)
class Design(Stored):
    """The sample sheet, and the part that each of its columns plays.

    Attributes
    ----------
    sheet
        A row for each sample of the matrix, in its order. It has no columns if no sheet was given.
    condition, subject
        The column whose levels are compared, and the one that tells which samples came from one individual.
    covariates
        The batches and other columns to adjust for.
    traits
        The columns to relate to the modules, or none for all.
    time, survival
        The column of time points, and pairs of a time and an event column. Traits look for them if they are left out.
    """

    layout: ClassVar[Layout] = {
        "sheet": pd.DataFrame,
        "condition": str,
        "subject": str,
        "covariates": tuple,
        "traits": tuple,
        "time": str,
        "survival": tuple,
    }

    sheet: pd.DataFrame
    condition: str | None = None
    subject: str | None = None
    covariates: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    time: str | None = None
    survival: tuple[str, ...] = ()

    @classmethod
    def without_sheet(cls, samples: pd.Index) -> Self:
        return cls(pd.DataFrame(index=samples))

    @staticmethod
    def is_asked_for(options: Mapping[str, Any]) -> bool:
        return any(options.get(option) for option in _ROLES)

    def with_roles(self, options: Mapping[str, Any]) -> Self:
        """Give their parts to the columns that `options` name. If they leave the subject open, look for it."""
        given = {option: options[option] for option in _ROLES if options.get(option)}
        for option, names in given.items():
            if not self.has_sheet:
                raise InputError(f"`{option}` names a column of the sample sheet. Give that sheet with `samples`.")
            for name in [names] if isinstance(names, str) else names:
                if name not in self.sheet:
                    raise InputError(
                        f"The sample sheet has no column {name!r} for `{option}`. It has: {listed(self.sheet, 20)}."
                    )
        design = replace(self, **{_ROLES[option]: names for option, names in given.items()})
        if "subject" in given and (unnamed := self.sheet.index[self.sheet[given["subject"]].isna()]).size:
            raise InputError(f"Sample {unnamed[0]!r} has no {design.subject!r}. Name every sample's subject.")
        if options.get("independent"):
            return replace(design, subject=None)
        return design._with_subject_found() if "subject" in options and design.subject is None else design

    def _with_subject_found(self) -> Self:
        taken = {*self.covariates, *self.survival, *filter(None, [self.condition, self.time])}
        if (subject := find_subject(self.sheet, taken, self.traits)) is not None:
            note(
                f"Took the samples that share a value in {subject!r} as coming from one individual: "
                f"{count(self.sheet[subject].nunique(), 'subject')}. If that is wrong, pass `independent=True`."
            )
        return replace(self, subject=subject)

    @property
    def has_sheet(self) -> bool:
        return self.sheet.shape[1] > 0

    @cached_property
    def subjects(self) -> np.ndarray:
        """A number for each sample's subject. A sample without one is a subject of its own."""
        if self.subject is None:
            return np.arange(len(self.sheet))
        codes = pd.factorize(self.sheet[self.subject])[0]
        return pd.factorize(np.where(codes < 0, -1 - np.arange(len(codes)), codes))[0]

    @cached_property
    def predictors(self) -> np.ndarray:
        """The covariates as samples x columns, with one for each level. A gap is a level, or else gets the mean."""
        parts = [np.empty((len(self.sheet), 0))]
        for name in dict.fromkeys(self.covariates):
            if is_categorical(column := self.sheet[name]):
                parts.append(pd.get_dummies(column.astype(object), dummy_na=True).to_numpy(float))
            else:
                parts.append(((column - column.mean()) / (column.std() or 1)).to_numpy(float)[:, None])
        return np.nan_to_num(np.hstack(parts))

    def take(self, samples: Sequence[str] | pd.Index) -> Self:
        return replace(self, sheet=self.sheet.loc[samples])
