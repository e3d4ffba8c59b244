"""The organisms whose files can be downloaded by name."""

from typing import NamedTuple

from cybridge.errors import InputError


class Organism(NamedTuple):
    taxon: str
    gaf: str
    group: str
    species: str


ORGANISMS = {
    "human": Organism("9606", "HUMAN-uniprot", "Mammalia", "Homo_sapiens"),
    "mouse": Organism("10090", "MOUSE-mod", "Mammalia", "Mus_musculus"),
    "rat": Organism("10116", "RAT-mod", "Mammalia", "Rattus_norvegicus"),
    "fly": Organism("7227", "DROME-mod", "Invertebrates", "Drosophila_melanogaster"),
    "worm": Organism("6239", "CAEEL-mod", "Invertebrates", "Caenorhabditis_elegans"),
    "yeast": Organism("559292", "YEAST-mod", "Fungi", "Saccharomyces_cerevisiae"),
    "arabidopsis": Organism("3702", "ARATH-mod", "Plants", "Arabidopsis_thaliana"),
    "zebrafish": Organism("7955", "DANRE-mod", "Non-mammalian_vertebrates", "Danio_rerio"),
}


def organism_named(name: str) -> str:
    """The key in ORGANISMS for a common name, a Latin name or a taxon number."""
    for common, organism in ORGANISMS.items():
        if name.strip().lower().replace(" ", "_") in (common, organism.species.lower(), organism.taxon):
            return common
    raise InputError(
        f"There is no download for the organism {name!r}. Choose from {', '.join(ORGANISMS)}, "
        "or give your own files with `ontology` and `annotations`."
    )


def organism_of(taxon: str) -> str:
    return next((name for name, organism in ORGANISMS.items() if organism.taxon == taxon), "")
