"""The genes whose annotations the default preset may see. The others stay unseen, to confirm enrichment."""

import hashlib
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from cybridge.genesets import Annotations
from cybridge.modules.labels import indicator
from cybridge.stats import upper_tail

LEAST_GENES = 200  # fewer teach nothing, and would only weaken the test of the modules
TERM_SIZES = (5, 200)  # in training genes: smaller terms are noise, and larger ones too vague to guide
REMARKABLE_P = 1e-4


@dataclass(frozen=True)
class Training:
    """`rows` are the training genes' places among the genes clustered, and `terms` is those genes x their terms."""

    rows: np.ndarray
    terms: sparse.csr_array

    @classmethod
    def draw(cls, annotations: Annotations, usable: np.ndarray, share: float) -> "Training | None":
        """About `share` of the `usable` annotated genes, or None if those are too few.

        A hash of its symbol decides for each gene, so the split depends on neither the seed, the order of the rows,
        the kind of id nor the expression values.
        """
        membership = annotations.membership[usable]
        rows = np.flatnonzero(np.diff(membership.indptr))
        digests = b"".join(
            hashlib.sha256(name.encode()).digest()[:4] for name in annotations.symbols[usable].iloc[rows]
        )
        rows = rows[np.frombuffer(digests, ">u4") < share * 2**32]
        terms = membership[rows]
        sizes = np.bincount(terms.indices, minlength=terms.shape[1])
        guiding = (sizes >= TERM_SIZES[0]) & (sizes <= min(TERM_SIZES[1], len(rows) // 2))
        if len(rows) < LEAST_GENES or not guiding.any():
            return None
        return cls(rows, terms[:, guiding].astype(np.float32))

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.terms.indices, minlength=self.terms.shape[1])

    def p_values(self, labels: np.ndarray) -> np.ndarray:
        """Clusters x terms: the hypergeometric p where a term is over-represented, and otherwise 1."""
        members = indicator(labels)[:, self.rows]
        counts, drawn, sizes = (members @ self.terms).toarray(), members.sum(axis=1), self.sizes
        cluster, term = np.nonzero((counts >= 2) & (counts * len(self.rows) > np.outer(drawn, sizes)))
        p = np.ones(counts.shape)
        p[cluster, term] = upper_tail(counts[cluster, term], len(self.rows), sizes[term], drawn[cluster])
        return p.clip(np.finfo(float).tiny)

    def score(self, labels: np.ndarray) -> float:
        """The sum over terms of -log10 of the best cluster's p, corrected for the number of clusters."""
        p = self.p_values(labels)
        return float(-np.log10(np.minimum(p.min(axis=0) * len(p), 1)).sum())

    def support(self, labels: np.ndarray) -> np.ndarray:
        """For each gene, how many of its terms are significant in its own cluster, and in no other more so."""
        p = self.p_values(labels)
        significant = (p < REMARKABLE_P) & (p == p.min(axis=0))
        own = labels[self.rows]
        support = np.zeros(len(labels))
        support[self.rows] = (self.terms @ significant.T)[np.arange(len(own)), own] * (own >= 0)
        return support
