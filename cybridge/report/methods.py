"""What was done, in words: the preparation steps, a methods paragraph with its references, and the settings."""

import re
from dataclasses import dataclass
from typing import Any

from cybridge.analyses import Study
from cybridge.version import __version__


@dataclass(frozen=True)
class Reference:
    text: str
    doi: str


BIBLIOGRAPHY = {
    "engnet": Reference(
        "Gómez-Vela F, Delgado-Chaves FM, Rodríguez-Baena DS, García-Torres M, Divina F (2019). Ensemble and greedy "
        "approach for the reconstruction of large gene co-expression networks. Entropy 21:1139.",
        "10.3390/e21121139",
    ),
    "sgc": Reference(
        "Aghaieabiane N, Koutis I (2024). SGCP: a spectral self-learning method for clustering genes in co-expression "
        "networks. BMC Bioinformatics 25:230.",
        "10.1186/s12859-024-05848-w",
    ),
    "go": Reference(
        "Ashburner M et al. (2000). Gene Ontology: tool for the unification of biology. Nature Genetics 25:25-29.",
        "10.1038/75556",
    ),
    "cluego": Reference(
        "Bindea G et al. (2009). ClueGO: a Cytoscape plug-in to decipher functionally grouped gene ontology and "
        "pathway annotation networks. Bioinformatics 25:1091-1093.",
        "10.1093/bioinformatics/btp101",
    ),
    "wgcna": Reference(
        "Langfelder P, Horvath S (2008). WGCNA: an R package for weighted correlation network analysis. "
        "BMC Bioinformatics 9:559.",
        "10.1186/1471-2105-9-559",
    ),
    "preservation": Reference(
        "Langfelder P, Luo R, Oldham MC, Horvath S (2011). Is my network module preserved and reproducible? "
        "PLoS Computational Biology 7:e1001057.",
        "10.1371/journal.pcbi.1001057",
    ),
    "limma": Reference(
        "Ritchie ME, Phipson B, Wu D, Hu Y, Law CW, Shi W, Smyth GK (2015). limma powers differential expression "
        "analyses for RNA-sequencing and microarray studies. Nucleic Acids Research 43:e47.",
        "10.1093/nar/gkv007",
    ),
    "cytoscape_js": Reference(
        "Franz M, Lopes CT, Huck G, Dong Y, Sumer O, Bader GD (2016). Cytoscape.js: a graph theory library for "
        "visualisation and analysis. Bioinformatics 32:309-311.",
        "10.1093/bioinformatics/btv557",
    ),
}


@dataclass(frozen=True)
class Methods:
    paragraphs: list[str]
    references: list[Reference]


def preparation(study: Study) -> list[str]:
    """How the input was read, changed and matched to GO."""
    steps = [study.source["reading"]] if "reading" in study.source else []
    if expression := study.expression:
        steps += [*(expression.steps or ["The values were taken as given."]), f"Analysed: {expression.summary()}"]
    if study.annotations:
        steps.append(study.annotations.summary())
    return steps


def methods(study: Study) -> Methods:
    """Each result's own paragraph, with the citations numbered in their order."""
    preset = f", under its {study.params['preset']} preset" if "preset" in study.params else ""
    data = " on {:,} genes in {:,} samples".format(*study.expression.values.shape) if study.expression else ""
    paragraphs = [
        f"The analysis was run{data} with cybridge {__version__}{preset}.",
        *filter(None, (part.methods() for part in study.parts.values())),
        "Networks were drawn with Cytoscape.js [@cytoscape_js].",
    ]
    citation = re.compile(rf"\[@({'|'.join(BIBLIOGRAPHY)})]")
    cited = list(dict.fromkeys(citation.findall(" ".join(paragraphs))))
    numbered = [citation.sub(lambda found: f"[{cited.index(found[1]) + 1}]", text) for text in paragraphs]
    return Methods(numbered, [BIBLIOGRAPHY[key] for key in cited])


def settings(study: Study) -> dict[str, str]:
    """The input's identity and every parameter that has a value."""
    source = {"input": study.source.get("name"), "input sha256": study.source.get("sha256")}
    return {
        name: _words(value)
        for name, value in (source | study.settings() | {"GO files": study.facts().get("go_files")}).items()
        if value not in (None, (), [])
    }


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_words(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_words, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)
