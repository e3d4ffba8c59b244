"""Several prepared cohorts as one matrix, with one design."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from cybridge.model import Design, Expression, Genes, columns, fingerprint
from cybridge.options.expression import PrepareOptions
from cybridge.preparation.steps import prepare_matrix
from cybridge.progress import tentatively

COHORT, SUBJECT = "cohort", "subject"  # columns of the joint sample sheet


def joined(cohorts: dict[str, Expression], rows: pd.DataFrame) -> Expression:
    """The `rows` of each cohort, which are the same genes, standardised within it and under the first one's ids."""
    samples, identity = _sample_names(cohorts), _identity(cohorts, rows)
    scores = [_standardised(own, rows[name]).set_axis(samples[name], axis=1) for name, own in cohorts.items()]
    matrix = identity.attach_to(pd.concat(scores, axis=1).set_axis(identity.ids))
    design = _design({name: own.design for name, own in cohorts.items()}, samples)
    roles: dict[str, Any] = {"adjust": design.covariates, "subject": design.subject, "independent": not design.subject}
    as_it_is = PrepareOptions(preset="paper", data_kind="ratio", fill=True, **roles)
    with tentatively():
        expression = prepare_matrix(matrix, design.sheet, None, as_it_is)
    steps = [f"{step.removesuffix('.')} ({name})." for name, own in cohorts.items() for step in own.steps]
    outlying = (samples[name][own.values.columns.isin(own.outliers)] for name, own in cohorts.items())
    return replace(
        expression,
        identity=identity,
        design=design,
        steps=(*steps, f"Kept the {len(rows):,} genes that all cohorts measure, and standardised them within each."),
        outliers=tuple(sample for some in outlying for sample in some),
        params={"preset": "default"},
        source=joint_source(own.source for own in cohorts.values()),
    )


def joint_source(sources: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """What tells one set of cohorts from another."""
    sources = list(sources)
    names = ", ".join(source["name"] for source in sources if "name" in source)
    digest = fingerprint(sorted((source["sha256"], source.get("part") or "") for source in sources))
    return {"sha256": digest} | ({"name": names} if names else {})


def _sample_names(cohorts: dict[str, Expression]) -> dict[str, pd.Index]:
    """If any name occurs in two cohorts, all begin with their cohort's."""
    names = {name: own.values.columns for name, own in cohorts.items()}
    if pd.Index([sample for some in names.values() for sample in some]).is_unique:
        return names
    return {name: f"{name}: " + some for name, some in names.items()}


def _identity(cohorts: dict[str, Expression], rows: pd.DataFrame) -> Genes:
    """Each gene has the first symbol that a cohort gives it."""
    first, *others = (own.identity.take(rows[name].to_numpy()) for name, own in cohorts.items())
    for other in others:
        first = Genes.of(first.ids, other.symbols, first.kind == "probe").renamed(first)
    return first


def _standardised(cohort: Expression, rows: pd.Series) -> pd.DataFrame:
    """The values as observed, on a scale at which they have unit variance once they are adjusted."""
    measured = cohort.measured().iloc[rows]
    spread = (cohort.values.iloc[rows] if cohort.design.covariates else measured).std(axis=1)
    return measured.sub(measured.mean(axis=1), axis=0).div(spread.clip(1e-12), axis=0).reset_index(drop=True)


def _design(designs: dict[str, Design], samples: dict[str, pd.Index]) -> Design:
    """Each cohort keeps columns of its own, since two sheets may code a trait differently."""
    repeated, sheets = any(own.subject for own in designs.values()), []
    for name, own in designs.items():
        sheet = own.sheet.drop(columns=own.subject or []).add_suffix(f" in {name}").set_axis(samples[name])
        subjects = {SUBJECT: [f"{name} {number}" for number in own.subjects]} if repeated else {}
        sheets.append(sheet.assign(**{COHORT: name}, **subjects))

    def together(role: dict[str, Iterable[str]]) -> tuple[str, ...]:
        return tuple(f"{column} in {name}" for name, some in role.items() for column in some)

    return Design(
        pd.concat(sheets).rename_axis("sample"),
        subject=SUBJECT if repeated else None,
        covariates=(COHORT, *together({name: own.covariates for name, own in designs.items()})),
        traits=together({name: own.traits for name, own in designs.items()}),
        time=next(iter(together({name: [own.time] for name, own in designs.items() if own.time})), None),
        survival=together({name: own.survival or columns.find_survival(own.sheet) for name, own in designs.items()}),
    )
