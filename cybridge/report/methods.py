"""What was done, in words: the preparation steps, a methods paragraph with its references, and the settings."""

from dataclasses import dataclass, field
from typing import Any

from cybridge.analyses import Study
from cybridge.report.sections import share
from cybridge.version import __version__


@dataclass(frozen=True)
class Reference:
    text: str
    doi: str


ENGNET = Reference(
    "Gómez-Vela F, Delgado-Chaves FM, Rodríguez-Baena DS, García-Torres M, Divina F (2019). Ensemble and greedy "
    "approach for the reconstruction of large gene co-expression networks. Entropy 21:1139.",
    "10.3390/e21121139",
)
SGC = Reference(
    "Aghaieabiane N, Koutis I (2024). SGCP: a spectral self-learning method for clustering genes in co-expression "
    "networks. BMC Bioinformatics 25:230.",
    "10.1186/s12859-024-05848-w",
)
GO = Reference(
    "Ashburner M et al. (2000). Gene Ontology: tool for the unification of biology. Nature Genetics 25:25-29.",
    "10.1038/75556",
)
CLUEGO = Reference(
    "Bindea G et al. (2009). ClueGO: a Cytoscape plug-in to decipher functionally grouped gene ontology and pathway "
    "annotation networks. Bioinformatics 25:1091-1093.",
    "10.1093/bioinformatics/btp101",
)
WGCNA = Reference(
    "Langfelder P, Horvath S (2008). WGCNA: an R package for weighted correlation network analysis. "
    "BMC Bioinformatics 9:559.",
    "10.1186/1471-2105-9-559",
)
PRESERVATION = Reference(
    "Langfelder P, Luo R, Oldham MC, Horvath S (2011). Is my network module preserved and reproducible? "
    "PLoS Computational Biology 7:e1001057.",
    "10.1371/journal.pcbi.1001057",
)
CYTOSCAPE_JS = Reference(
    "Franz M, Lopes CT, Huck G, Dong Y, Sumer O, Bader GD (2016). Cytoscape.js: a graph theory library for "
    "visualisation and analysis. Bioinformatics 32:309-311.",
    "10.1093/bioinformatics/btv557",
)

MEASURES = {"spearman": "|Spearman's rho|", "kendall": "|Kendall's tau-b|", "nmi": "normalised mutual information"}
TESTS = {"over": "over-representation", "under": "under-representation", "two-sided": "over- and under-representation"}


@dataclass
class Methods:
    paragraphs: list[str] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)

    def add(self, *sentences: str) -> None:
        self.paragraphs.append(" ".join(sentences))

    def cite(self, reference: Reference) -> str:
        self.references.append(reference)
        return f"[{len(self.references)}]"


def preparation(study: Study) -> list[str]:
    """How the input was read, changed and matched to GO."""
    steps = [study.source["reading"]] if "reading" in study.source else []
    if expression := study.expression:
        steps += [*(expression.steps or ["The values were taken as given."]), f"Analysed: {expression.summary()}"]
    if study.annotations:
        steps.append(study.annotations.summary())
    return steps


def methods(study: Study) -> Methods:
    text = Methods()
    preset = f", under its {study.params['preset']} preset" if "preset" in study.params else ""
    data = " on {:,} genes in {:,} samples".format(*study.expression.values.shape) if study.expression else ""
    steps = (
        [f"{step[0].lower()}{step[1:].removesuffix('.')}" for step in study.expression.steps]
        if study.expression
        else []
    )
    text.add(
        f"The analysis was run{data} with cybridge {__version__}{preset}.",
        *([f"In preparing the matrix, it {'; '.join(steps)}."] if steps else []),
    )
    if study.network:
        _network(text, study.network)
    if study.modules:
        first, stop, rest = study.modules.method.partition(". ")
        text.add(f"{first.removesuffix('.')} {text.cite(SGC)}{stop or '.'}{rest}")
    if study.enrichment:
        _terms(text, study)
    if study.eigengenes:
        text.add(
            "Each module was summarised by its eigengene, the first principal component of its standardised, undamped "
            f"genes {text.cite(WGCNA)}.",
            *([study.traits.method] if study.traits else []),
        )
    if study.comparison:
        text.add(study.comparison.method, f"Module preservation follows Langfelder et al. {text.cite(PRESERVATION)}.")
    text.add(f"Networks were drawn with Cytoscape.js {text.cite(CYTOSCAPE_JS)}.")
    return text


def _network(text: Methods, network: Any) -> None:
    method, limits = network.params["method"], network.thresholds
    tests = {name: f"{measure} > {limits[name]:.3g}" for name, measure in MEASURES.items()}
    sentences = []
    if network.damped:
        sentences.append(
            "For the network, dominant factors were damped by raising the singular values of the standardised matrix "
            f"to the power {network.params['damping']:g}."
        )
    if method in tests:
        sentences.append(f"Two genes were linked when {tests[method]}.")
    else:
        sentences.append(
            f"Following EnGNet {text.cite(ENGNET)}, two genes were linked when at least two of these held: "
            f"{', '.join(tests.values())}."
        )
    if method == "engnet":
        sentences.append(
            "The maximum spanning forest was kept, and pruned edges at its hubs were put back when their weight "
            f"exceeded {limits['beta']:.3g}."
        )
    if len(network.edges):
        sentences.append(
            f"Shuffling each gene's samples put the share of chance edges at {share(network.chance_share)}."
        )
    text.add(*sentences)


def _terms(text: Methods, study: Any) -> None:
    used = study.enrichment.params
    release = f" (release {study.annotations.release})" if study.annotations else ""
    text.add(
        f"Gene Ontology {text.cite(GO)} terms{release} were tested for {TESTS[used['term_test']]} with the "
        f"hypergeometric test, and called significant at an adjusted p of at most {used['term_cutoff']:g}.",
        study.enrichment.calibration,
        f"Significant terms were linked at a Cohen's kappa of at least {used['kappa']:g} and grouped in the style of "
        f"ClueGO {text.cite(CLUEGO)}.",
    )


def settings(study: Study) -> dict[str, str]:
    """The input's identity and every parameter that has a value."""
    source = {"input": study.source.get("name"), "input sha256": study.source.get("sha256")}
    return {name: _words(value) for name, value in (source | study.params).items() if value not in (None, (), [])}


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_words(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_words, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)
