"""A saved study with other options, traits or gene sets, or with its modules edited. Only what changes is redone."""

from typing import Any, Unpack

from cybridge.analyses.gene_sets import Factors
from cybridge.analyses.pipeline import Go, Table
from cybridge.analyses.revised_options import RevisedOptions
from cybridge.analyses.reviser import Reviser
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.genesets import GeneSetFiles
from cybridge.model import keeps_warnings
from cybridge.modules.imported import TheirModules
from cybridge.options.base import takes
from cybridge.options.follow_up import ReviseOptions
from cybridge.options.keywords import ReviseKeywords


@takes(ReviseOptions)
@keeps_warnings
def revise(
    study: Study,
    go: Go = None,
    *,
    samples: Table | None = None,
    gene_sets: GeneSetFiles = None,
    regulators: Factors = None,
    modules: TheirModules | None = None,
    **options: Unpack[ReviseKeywords],
) -> Study:
    """A study with other options, traits or gene sets, or with modules renamed, merged or split.

    Options that are left out stay as the study has them, and only what changes is computed again. The matrix is not
    needed, and is not prepared again. Each change is recorded in the methods text.

    Parameters
    ----------
    study
        As `analyze` or `load` returns it. It is left unchanged.
    go
        What `load_go` returns, to use in place of the study's GO and gene sets.
    samples
        A sample sheet whose columns join those of the study's, and replace those of the same name.
    gene_sets
        Collections to test beside those that the study has.
    regulators
        Transcription factors to rank for each module, with or without their targets.
    modules
        Another program's modules, in place of the study's.

    Returns
    -------
    Study
        With a list of its `revisions`.

    References
    ----------
    docs/revising.md describes each edit.

    Examples
    --------
    >>> study = cb.revise(cb.demo(top=300), rename={1: "interferon"}, traits=["condition"])
    >>> study.module_table.name[1]
    'interferon'
    """
    if not (isinstance(study, Study) and study.expression):
        raise InputError("Only a whole result of a matrix can be revised, such as one of 'run'. Run this one again.")
    reviser = Reviser(study, RevisedOptions.parse(options, study.params.get("preset", "default")))
    reviser.change_design(samples)
    reviser.change_annotations(go, gene_sets, regulators)
    reviser.change_terms()
    reviser.change_modules(modules, go)
    reviser.change_network()
    return reviser.finish()


def revised_study(result: Study, **inputs: Any) -> Study:
    """`revise` of a saved result."""
    return revise(result, **inputs)
