"""The modules' GO terms, with p-values that allow for GO having shaped the modules."""

import dataclasses
from typing import Unpack

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.genesets import Annotations, Enrichment, Members, group_terms, members_of, score_lists, tested_terms
from cybridge.modules.result import Modules
from cybridge.options.go import TermOptions
from cybridge.options.keywords import TermKeywords
from cybridge.stats import CORRECTIONS, TESTS, adjust

PROMISING = 0.2  # the p on the training genes at which a module and term go on to be confirmed


def enrich_modules(modules: Modules, annotations: Annotations, **options: Unpack[TermKeywords]) -> Enrichment:
    """Test each module for GO terms, against all the genes analysed, and group the significant terms.

    `count`, `size` and `p` describe all the genes. Where the default preset was guided by GO, `p_adjusted` comes from
    the genes whose annotations it never saw, so it holds however well the modules fit the others. Under the paper
    preset it is an in-sample figure.
    """
    chosen = TermOptions.parse(options)
    annotations = annotations.annotate(modules.identity)
    lists = {int(module): genes.tolist() for module, genes in modules.labels.groupby(modules.labels).groups.items()}
    table = score_lists(lists, annotations, chosen)
    seen = np.zeros(len(annotations.genes), bool)
    seen[annotations.counted_as[modules.trained.to_numpy(bool)]] = True
    corrected = f"corrected by {CORRECTIONS[chosen.correction]} over all modules and terms together"
    if not seen.any():
        calibration = f"p_adjusted is the hypergeometric p, {corrected}. GO played no part in finding the modules."
    elif modules.params["preset"] == "paper":
        calibration = (
            f"p and p_adjusted ({corrected}) are in-sample figures: the paper preset chose and refined the modules "
            "with these same annotations, so they overstate significance."
        )
    else:
        adjusted = _confirmed(members_of(lists, annotations, chosen), annotations, seen, chosen)
        cells = pd.Index(list(lists)).get_indexer(table["module"]), annotations.terms.index.get_indexer(table["term"])
        table["p_adjusted"] = np.maximum(adjusted[cells], table["p"])
        unseen = annotations.background(chosen.ontologies) & ~seen
        calibration = (
            f"p_adjusted is calibrated: terms suggested by the {seen.sum():,} genes that guided the modules were "
            f"tested on the {unseen.sum():,} whose annotations were held out, and {corrected}. "
            "p covers all the genes, and is an in-sample figure."
        )
    enrichment = group_terms(table, lists, annotations, chosen, calibration)
    # A group's own test is in-sample, so it may claim no more than its leading term.
    leading = enrichment.terms.set_index("term")["p_adjusted"][enrichment.groups["leading_term"]].to_numpy()
    groups = enrichment.groups.assign(p_adjusted=np.maximum(enrichment.groups["p_adjusted"], leading))
    return dataclasses.replace(enrichment, groups=groups, source=modules.source)


def _confirmed(members: Members, annotations: Annotations, seen: np.ndarray, options: TermOptions) -> np.ndarray:
    """Modules x terms: the corrected p on the unseen genes, or 1 where the seen genes do not suggest the term.

    Both the modules and the choice of what to test depend on the seen genes' annotations alone, so each test on the
    unseen genes is an ordinary one, whatever else is enriched.
    """
    background = annotations.background(options.ontologies)
    shape = len(members.sizes), len(seen)
    modules = sparse.csr_array((np.ones(len(members.rows), np.int32), (members.lists, members.rows)), shape)

    def counted(genes: np.ndarray) -> tuple[np.ndarray, ...]:
        terms, inside = annotations.membership[genes], modules[:, genes]
        sizes = np.bincount(terms.indices, minlength=terms.shape[1])
        return np.broadcast_arrays((inside @ terms).toarray(), genes.sum(), sizes, inside.sum(axis=1)[:, None])

    k, N, K, n = counted(background & seen)
    over, under = k * N > K * n, k * N < K * n
    suggested = {"over": over, "under": under, "two-sided": over | under}[options.term_test]
    suggested &= tested_terms(annotations, options)
    held_out = counted(background & ~seen)
    p = np.full(k.shape, np.nan)
    for direction, side in (("over", over), ("under", under)):  # the seen genes also say which way to test
        cells = side & suggested
        cells[cells] = TESTS[direction](k[cells], N[cells], K[cells], n[cells]) <= PROMISING
        p[cells] = TESTS[direction](*(count[cells] for count in held_out))
    return np.nan_to_num(adjust(p, options.correction), nan=1)
