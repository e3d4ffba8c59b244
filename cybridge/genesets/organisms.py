"""The organisms for which GO publishes annotations."""

import csv
import difflib
import re
from pathlib import Path
from typing import NamedTuple

from cybridge.errors import InputError


class Organism(NamedTuple):
    """`gene_info` is the species' own file at NCBI, and `reactome` its code there. Either may be empty."""

    taxon: str
    gaf: str = ""
    species: str = ""
    names: str = ""
    gene_info: str = ""
    reactome: str = ""

    @property
    def name(self) -> str:
        return self.names.partition("|")[0] or self.species or self.taxon


_ROWS = csv.reader(Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()[1:], delimiter="\t")
ORGANISMS = {one.name: one for one in (Organism(*row) for row in _ROWS)}
MODEL_ORGANISMS = tuple(ORGANISMS)[:11]
# GO files these under a reference strain, and NCBI and users under the species or another strain.
_OTHER_TAXA = {
    "559292": ("4932",),
    "284812": ("4896",),
    "83333": ("511145", "562"),
    "224308": ("1423",),
    "39947": ("4530",),
    "36329": ("5833",),
}


def species(cell: str) -> str:
    """The first taxon number in `cell`, as GO files it."""
    number = found[0] if (found := re.search(r"\d+", cell)) else ""
    return next((taxon for taxon, others in _OTHER_TAXA.items() if number in others), number)


def taxa(taxon: str) -> tuple[str, ...]:
    """The numbers under which a file may hold a species, the likeliest first."""
    return (taxon, *_OTHER_TAXA.get(taxon, ()))


def organism_named(name: str) -> Organism:
    """The organism of a common name, a Latin name, whole or as in "E. coli", or a taxon number, known or not."""
    if re.fullmatch(r"(?i)\s*((ncbi)?taxon:?\s*)?[0-9]+\s*", name):
        return ORGANISMS.get(organism_of(species(name)), Organism(species(name)))
    spellings: dict[str, Organism] = {}
    for one in ORGANISMS.values():
        short = one.species[0] + one.species.partition(" ")[2]
        for spelling in (*one.names.split("|"), one.species, one.gaf.partition("-")[0], short):
            spellings.setdefault(_letters(spelling), one)
    if _letters(name) and _letters(name) in spellings:
        return spellings[_letters(name)]
    close = difflib.get_close_matches(_letters(name), spellings, 1, 0.8)
    raise InputError(
        f"GO has no download for the organism {name[:60]!r}. "
        + (f"Did you mean {spellings[close[0]].name!r}? " if close else "")
        + f"Give a Latin name, a taxon number or one of {', '.join(map(repr, MODEL_ORGANISMS))}, "
        "or your own files with `ontology` and `annotations`."
    )


def organism_of(taxon: str) -> str:
    return next((name for name, organism in ORGANISMS.items() if organism.taxon == taxon), "")


def _letters(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())
