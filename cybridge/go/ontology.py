"""The terms of GO and the graph that joins them, from goatools' reading of an OBO file."""

import functools
import hashlib
import html
import operator
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import orjson
from scipy import sparse

from cybridge.errors import InputError
from cybridge.genesets.files import UnreadableFile, blocks, texts
from cybridge.genesets.terms import Ontology
from cybridge.progress import warn

if TYPE_CHECKING:
    from goatools.obo_parser import GODag

NAMESPACES = {"biological_process": "BP", "cellular_component": "CC", "molecular_function": "MF"}
ROOTS = ("GO:0008150", "GO:0005575", "GO:0003674")
SLIM = "goslim_generic"
DEEPEST = 62
WHOLE_DAG = 'GODag(path, optional_attrs={"relationship", "replaced_by"}, load_obsolete=True)'
CYCLES = "has terms that are their own ancestors. Use go-basic.obo, which has no cycles."
_USED_LINE = re.compile(
    r"\n[ \t]*(?:\[(\w+)\]|(id|name|namespace|alt_id|is_a|relationship|is_obsolete|replaced_by|subset"
    r"|data-version|default-namespace)[ \t]*:(.*))"
)


class _Term(NamedTuple):
    id: str
    name: str
    namespace: str
    obsolete: bool
    replaced_by: str
    alternatives: list[str]
    parents: list[str]
    slim: bool


class _Unusable(InputError):
    """What is wrong with a GODag, in words that also fit its file."""

    def __str__(self) -> str:
        return f"The GODag given as `ontology` {self.args[0]}"


def read_ontology(path: Path, relations: tuple[str, ...]) -> Ontology:
    """Read go-basic.obo or go.obo, gzipped or not."""
    from goatools.obo_parser import GODag

    try:
        with tempfile.TemporaryDirectory() as folder:
            plain = Path(folder, "go.obo")
            # goatools decodes by the system's locale, and only ASCII reads the same in all.
            plain.write_bytes("".join(_plain_lines(path, relations)).encode("ascii", "xmlcharrefreplace"))
            dag = GODag(str(plain), {"relationship", "replaced_by", "subset"}, load_obsolete=True, prt=None)
    except OSError as error:
        raise InputError(f"Reading {path.name} needs room in the temporary folder: {error.strerror}.") from None
    except KeyError as error:
        problem = f"lacks the parent term {error.args[0]}, so it is cut short. Fetch it again."
        raise UnreadableFile(path, problem) from None
    except AssertionError:
        raise UnreadableFile(path, "has a term with two ids or two names. Fetch it again.") from None
    except RecursionError:
        raise UnreadableFile(path, CYCLES) from None
    try:
        return ontology_of(dag, relations)
    except _Unusable as error:
        raise UnreadableFile(path, error.args[0]) from None


def ontology_of(dag: "GODag", relations: tuple[str, ...]) -> Ontology:
    """The live terms of `dag`. Only `relations` within one namespace are kept, which leaves no cycle."""
    terms = _terms(dag, relations)
    live = [term for term in terms if not term.obsolete and term.namespace in NAMESPACES]
    if not live:
        raise _Unusable("has no GO terms. Give `ontology` an OBO file, such as go-basic.obo.")
    row = {term.id: at for at, term in enumerate(live)}
    edges = [
        (at, row[parent])
        for at, term in enumerate(live)
        for parent in term.parents
        if parent in row and live[row[parent]].namespace == term.namespace
    ]
    ends = np.array(edges, np.int32).reshape(-1, 2).T
    parents = sparse.csr_array((np.ones(len(edges), bool), tuple(ends)), (len(live), len(live)))
    levels = _levels(parents, np.array([term.id in ROOTS for term in live]))
    aliases = _aliases(terms, row)
    return Ontology(
        ids=texts(list(row)),
        names=texts([re.sub(r"\\(.)|&#\d+;", _unescaped, term.name) for term in live]),
        namespaces=texts([NAMESPACES[term.namespace] for term in live]),
        levels=levels,
        slim=np.array([term.slim for term in live]),
        parents=parents,
        ancestors=_closure(parents),
        aliases=texts(list(aliases)),
        alias_rows=np.array(list(aliases.values()), np.int64),
        release=(dag.data_version or "").removeprefix("releases/").split("/")[0] or "unknown",
    )


def dag_hash(dag: "GODag", relations: tuple[str, ...]) -> str:
    """The SHA-256 of all that `ontology_of` takes from `dag`."""
    return hashlib.sha256(orjson.dumps([dag.data_version, list(map(tuple, _terms(dag, relations)))])).hexdigest()


def warn_if_partial(dag: "GODag") -> None:
    """Warn if `dag` was loaded without the obsolete terms and their replacements, as goatools does by default."""
    if not any(term.is_obsolete and hasattr(term, "replaced_by") for term in dag.values()):
        warn(
            "The GODag does not say what replaced obsolete terms, so annotations to them are dropped. "
            f"For the same results as from its file, load it with {WHOLE_DAG}."
        )


def _plain_lines(path: Path, relations: tuple[str, ...]) -> Iterator[str]:
    """The lines that are used, laid out as goatools needs them, without comments or links to other ontologies."""
    for block in blocks(path):
        for stanza, tag, value in _USED_LINE.findall(f"\n{block}"):
            if stanza:
                yield "\n[Term]\n" if stanza == "Term" else "\n"
            elif tag == "name":  # Chemical names have braces of their own.
                yield f"name: {value.strip()}\n"
            elif words := value.partition("!")[0].partition("{")[0].split():
                if tag == "relationship":
                    if len(words) > 1 and words[0] in relations and words[1].startswith("GO:"):
                        yield f"relationship: {words[0]} {words[1]}\n"
                elif tag != "is_a" or words[0].startswith("GO:"):
                    yield f"{tag}: {words[0]}\n"


def _terms(dag: "GODag", relations: tuple[str, ...]) -> list[_Term]:
    others = [relation for relation in relations if relation != "is_a"]
    if others and not all(hasattr(term, "relationship") for term in dag.values()):
        raise _Unusable(f"has no relationships, so it lacks {', '.join(others)}. Load it with {WHOLE_DAG}.")
    return [
        _Term(
            id,
            term.name,
            term.namespace,
            term.is_obsolete,
            getattr(term, "replaced_by", ""),
            sorted(term.alt_ids),
            sorted({one.item_id for one in term.parents.union(*(term.relationship.get(kind, ()) for kind in others))}),
            SLIM in getattr(term, "subset", ()),
        )
        for id, term in dag.items()
        if id == term.item_id  # A GODag also lists each term under its alternative ids.
    ]


def _aliases(terms: list[_Term], row: dict[str, int]) -> dict[str, int]:
    """The row of the live term that each merged or replaced id stands for, through any chain of replacements."""
    successors = {term.id: term.replaced_by for term in terms if term.id not in row}
    successors |= {other: term.id for term in terms for other in term.alternatives if other not in row}
    aliases = {}
    for alias, successor in successors.items():
        seen = {alias}
        while successor in successors and successor not in seen:
            seen.add(successor)
            successor = successors[successor]
        if successor in row:
            aliases[alias] = row[successor]
    return aliases


def _unescaped(escape: re.Match[str]) -> str:
    return escape[1] or html.unescape(escape[0])


def _levels(parents: sparse.csr_array, is_root: np.ndarray) -> np.ndarray:
    """In an excerpt of GO, any other term without a parent counts as a child of the root."""
    levels = np.zeros(len(is_root), np.int64)
    orphans = np.diff(parents.indptr) == 0
    reached = orphans & is_root
    for level in range(DEEPEST + 1):
        levels[reached] |= 1 << level
        reached = parents @ reached | (orphans & (levels == 0))
        if not reached.any() and levels.all():
            return levels
    raise _Unusable(CYCLES)


def _closure(parents: sparse.csr_array) -> sparse.csr_array:
    """Paths of no step, one step, two and so on. Summed from the longest, which are few, this costs least."""
    paths = [sparse.eye_array(parents.shape[0], dtype=bool, format="csr")]
    while paths[-1].nnz:
        paths.append(parents @ paths[-1])
    return functools.reduce(operator.add, reversed(paths))
