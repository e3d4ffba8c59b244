"""The terms of GO and the graph that joins them, from an OBO file."""

import functools
import itertools
import operator
import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from cybridge.genesets.files import UnreadableFile, blocks, objects, positions, texts
from cybridge.genesets.terms import Ontology

NAMESPACES = {"biological_process": "BP", "cellular_component": "CC", "molecular_function": "MF"}
ROOTS = ("GO:0008150", "GO:0005575", "GO:0003674")
DEEPEST = 62
TAGS = ("id", "name", "namespace", "alt_id", "is_a", "relationship", "is_obsolete", "replaced_by")
STANZAS = ("[Term]", "[Typedef]", "[Instance]")


def read_ontology(path: Path, relations: tuple[str, ...]) -> Ontology:
    """Read go-basic.obo or go.obo. Only `relations` within one namespace are kept, which leaves no cycle."""
    header, count, tags = _read_stanzas(path)

    def single(tag: str, default: str = "") -> np.ndarray:
        values = np.full(count, default, object)
        values[tags[tag][0]] = objects(tags[tag][1])
        return values

    ids = texts(single("id"))
    namespaces = np.array([NAMESPACES.get(name, "") for name in single("namespace", header["default-namespace"])], "U2")
    live = (single("is_obsolete") != "true") & (namespaces != "") & (positions(ids, ids) == np.arange(count))
    if not live.any():
        raise UnreadableFile(path, "has no GO terms. Give --ontology an OBO file, such as go-basic.obo.")
    row = np.append(np.where(live, np.cumsum(live) - 1, -1), -1)

    child, parent = _edges(path, tags, ids, relations)
    kept = live[child] & live[parent] & (namespaces[child] == namespaces[parent])
    size = int(live.sum())
    ends = row[child[kept]].astype(np.int32), row[parent[kept]].astype(np.int32)
    parents = sparse.csr_array((np.ones(kept.sum(), bool), ends), (size, size))
    levels = _levels(path, parents, positions(ids.filter(live), texts(ROOTS)) >= 0)

    # An obsolete term passes its id and its alternative ids to the term that replaced it.
    merged, alternatives = tags["alt_id"]
    known, stanza = pa.concat_arrays([ids, alternatives]), np.concatenate([np.arange(count), merged, [-1]])
    successor = np.append(np.where(live, np.arange(count), stanza[positions(texts(single("replaced_by")), known)]), -1)
    for _ in range(3):
        successor = successor[successor]
    stands_for = row[successor[stanza[:-1]]]
    alias = (stands_for >= 0) & ~np.append(live, np.zeros(len(merged), bool))
    return Ontology(
        ids=ids.filter(live),
        names=pc.replace_substring_regex(texts(single("name")[live]), r"\\(.)", r"\1"),
        namespaces=texts(namespaces[live]),
        levels=levels,
        parents=parents,
        ancestors=_closure(parents),
        aliases=known.filter(alias),
        alias_rows=stands_for[alias],
        release=header["data-version"].removeprefix("releases/").split("/")[0] or "unknown",
    )


def _read_stanzas(path: Path) -> tuple[dict[str, str], int, dict[str, tuple[np.ndarray, pa.Array]]]:
    """The header, the number of [Term] stanzas, and for each tag the stanzas that have it with its values."""
    pieces = blocks(path)
    first = next(pieces, "")
    top, has_terms, _ = first.partition("[Term]")
    header = {
        tag: found[1] if (found := re.search(rf"^{tag}: *(\S+)", top, re.MULTILINE)) else ""
        for tag in ("data-version", "default-namespace")
    }
    parts = [_tagged_lines(block) for block in itertools.chain([first], pieces if has_terms else ())]
    kinds, values = np.concatenate([kinds for kinds, _ in parts]), pa.concat_arrays([values for _, values in parts])
    opens, opens_term = kinds >= len(TAGS), kinds == len(TAGS)
    in_term = np.append(False, opens_term[opens])[np.cumsum(opens)]
    stanza = np.cumsum(opens_term) - 1
    has = {tag: (kinds == kind) & in_term for kind, tag in enumerate(TAGS)}
    return header, int(opens_term.sum()), {tag: (stanza[has[tag]], values.filter(has[tag])) for tag in TAGS}


def _tagged_lines(block: str) -> tuple[np.ndarray, pa.Array]:
    """The place in TAGS + STANZAS of each line that matters, and its value without a trailing comment or modifier."""
    halves = pc.split_pattern(pc.split_pattern(pa.array([block]), "\n").values, ":", max_splits=1)
    bounds = halves.offsets.to_numpy()
    kinds = positions(pc.ascii_trim_whitespace(halves.values.take(bounds[:-1])), texts(TAGS + STANZAS))
    values = halves.values.take(bounds[1:][kinds >= 0] - 1)
    kinds = kinds[kinds >= 0]
    bare = values
    for mark in "!{":
        cut = pc.split_pattern(bare, mark, max_splits=1)
        bare = cut.values.take(cut.offsets[:-1])
    # Chemical names have braces of their own.
    return kinds, pc.ascii_trim_whitespace(pc.if_else(kinds == TAGS.index("name"), values, bare))


def _edges(
    path: Path, tags: dict[str, tuple[np.ndarray, pa.Array]], ids: pa.Array, relations: tuple[str, ...]
) -> tuple[np.ndarray, np.ndarray]:
    """The stanzas of the child and of the parent, for each edge of one of `relations`."""
    children, targets = [], []
    for relation in relations:
        stanzas, values = tags["is_a" if relation == "is_a" else "relationship"]
        prefix = "" if relation == "is_a" else f"{relation} "
        has = np.array(pc.starts_with(values, prefix))
        children.append(stanzas[has])
        targets.append(pc.binary_replace_slice(values.filter(has), 0, len(prefix), ""))
    named = pa.concat_arrays(targets)
    child, parent = np.concatenate(children), positions(named, ids)
    if len(missing := named.filter((parent < 0) & np.array(pc.starts_with(named, "GO:")))):
        raise UnreadableFile(path, f"lacks the parent term {missing[0]}, so it is cut short. Fetch it again.")
    return child[parent >= 0], parent[parent >= 0]


def _levels(path: Path, parents: sparse.csr_array, is_root: np.ndarray) -> np.ndarray:
    """In an excerpt of GO, any other term without a parent counts as a child of the root."""
    levels = np.zeros(len(is_root), np.int64)
    orphans = np.diff(parents.indptr) == 0
    reached = orphans & is_root
    for level in range(DEEPEST + 1):
        levels[reached] |= 1 << level
        reached = parents @ reached | (orphans & (levels == 0))
        if not reached.any() and levels.all():
            return levels
    raise UnreadableFile(path, "has terms that are their own ancestors. Use go-basic.obo, which has no cycles.")


def _closure(parents: sparse.csr_array) -> sparse.csr_array:
    """Paths of no step, one step, two and so on. Summed from the longest, which are few, this costs least."""
    paths = [sparse.eye_array(parents.shape[0], dtype=bool, format="csr")]
    while paths[-1].nnz:
        paths.append(parents @ paths[-1])
    return functools.reduce(operator.add, reversed(paths))
