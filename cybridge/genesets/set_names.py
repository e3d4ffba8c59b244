"""What the name of a gene set says: how to write it, where it comes from, and whose targets it holds."""

import re
from collections.abc import Container

_COLLECTION = re.compile(r"^(HALLMARK|REACTOME|WP|KEGG(_MEDICUS)?|BIOCARTA|PID|GO(BP|CC|MF)?|HP)_")
_ACRONYMS = re.compile(
    r"[A-Z]*[DR]NA|[ACG][DMT]P|NAD[HP]*|UV|TCA|ECM|ER|MHC|HIV|TGF|TNFA?|NFKB|IFN|MAPK|ERK|JAK|STAT|AKT|KRAS|MYC|WNT"
    r"|VEGF|EGF|PPAR|GPCRS?|HLA|ROS|RHO|RAS|SARS|EMT|[IV]+|[B-HJ-Z]|[^AEIOUY]+|.*\d.*"
)
_ALSO_SYMBOLS = {"SET", "REST", "IMPACT", "MAX", "CAT", "WAS", "TANK", "CLOCK", "COIL", "STAR", "MET", "SON", "TUB"}
_PAGES = (
    (r"\bR-[A-Z]{3}-\d+", "https://reactome.org/content/detail/{}"),
    (r"\bWP\d+", "https://www.wikipathways.org/instance/{}"),
    (r"\bIPR\d{6}", "https://www.ebi.ac.uk/interpro/entry/InterPro/{}/"),
    (r"\bPF\d{5}", "https://www.ebi.ac.uk/interpro/entry/pfam/{}/"),
    (r"\bCPX-\d+", "https://www.ebi.ac.uk/complexportal/complex/{}"),
    (r"\bGO:\d{7}", "https://amigo.geneontology.org/amigo/term/{}"),
    (r"\b[a-z]{2,4}0[0-7]\d{3}\b", "https://www.kegg.jp/pathway/{}"),
    (rf"{_COLLECTION.pattern}[A-Z0-9_]+$", "https://www.gsea-msigdb.org/gsea/msigdb/cards/{}"),
)


def readable(name: str, symbols: Container[str]) -> str:
    """HALLMARK_E2F_TARGETS as "E2F targets". Acronyms and the collection's own gene `symbols` keep their capitals."""
    if " " in name or "_" not in name:
        return name
    words = _COLLECTION.sub("", name).split("_")
    if name.isupper():
        words = [
            word if _ACRONYMS.fullmatch(word) or (word in symbols and word not in _ALSO_SYMBOLS) else word.lower()
            for word in words
        ]
    return " ".join(filter(None, words)) or name


def source_url(term: str, given: str | None) -> str | None:
    """The web page that the file gives for a set, or else that which its id implies."""
    if isinstance(given, str) and re.fullmatch(r"https?://[^\s<>\"]+", given):
        return given
    return next((page.format(found[0]) for id, page in _PAGES if (found := re.search(id, term, re.ASCII))), None)


def regulator_named(term: str) -> str:
    """The regulator in the name of a set of targets, such as STAT1_TARGET_GENES or SCENIC's STAT1(+)."""
    return re.sub(r"(?i)([ _](target[ _]genes|targets|regulon|human|mouse)|\(\+\)| \d{6,} .*)$", "", term) or term
