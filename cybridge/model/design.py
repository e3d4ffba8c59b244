"""The design of a study."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model.storage import Layout, Stored
from cybridge.wording import listed

_ROLES = {"by": "condition", "subject": "subject", "adjust": "covariates", "traits": "traits"}  # by their options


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
    """

    layout: ClassVar[Layout] = {
        "sheet": pd.DataFrame,
        "condition": str,
        "subject": str,
        "covariates": tuple,
        "traits": tuple,
    }

    sheet: pd.DataFrame
    condition: str | None = None
    subject: str | None = None
    covariates: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    @classmethod
    def without_sheet(cls, samples: pd.Index) -> Self:
        return cls(pd.DataFrame(index=samples))

    @staticmethod
    def is_asked_for(options: Mapping[str, Any]) -> bool:
        return any(options.get(option) for option in _ROLES)

    def with_roles(self, options: Mapping[str, Any]) -> Self:
        """Give their parts to the columns that `options` name."""
        given = {option: options[option] for option in _ROLES if options.get(option)}
        for option, names in given.items():
            if not self.has_sheet:
                raise InputError(f"`{option}` names a column of the sample sheet. Give that sheet with `samples`.")
            for name in [names] if isinstance(names, str) else names:
                if name not in self.sheet:
                    raise InputError(
                        f"The sample sheet has no column {name!r} for `{option}`. It has: {listed(self.sheet, 20)}."
                    )
        return replace(self, **{_ROLES[option]: names for option, names in given.items()})

    @property
    def has_sheet(self) -> bool:
        return self.sheet.shape[1] > 0

    @cached_property
    def subjects(self) -> np.ndarray:
        """A number for each sample's subject. Without a subject column, each sample is a subject of its own."""
        if self.subject is None:
            return np.arange(len(self.sheet))
        names = self.sheet[self.subject]
        if names.isna().any():
            sample = names.index[names.isna()][0]
            raise InputError(f"Sample {sample!r} has no {self.subject!r}. Name every sample's subject.")
        return pd.factorize(names)[0]

    def take(self, samples: Sequence[str] | pd.Index) -> Self:
        return replace(self, sheet=self.sheet.loc[samples])
