"""The collections that can be downloaded by name. Both are in the public domain (CC0)."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from cybridge.errors import DownloadError, InputError
from cybridge.files import checksum
from cybridge.genesets.cached import cached
from cybridge.genesets.download import by_hand, fetch, fetch_or_keep, kept, server
from cybridge.genesets.organisms import Organism
from cybridge.genesets.sets import GeneSets
from cybridge.reading.gene_sets import ACCESSION, read_gene_sets


def reactome(organism: Organism, refresh: bool) -> GeneSets:
    """Human pathways come by symbol, and the others by Entrez id, or by accession where NCBI has no gene_info."""
    if not organism.reactome:
        raise InputError(f"Reactome has no pathways for {organism.name}. Leave it out of `gene_sets`.")
    by_id = f"{'NCBI' if organism.gene_info else 'UniProt'}2Reactome_All_Levels.txt"
    url = f"{server('REACTOME')}/download/current/{'ReactomePathways.gmt.zip' if organism.name == 'human' else by_id}"
    version = f"{server('REACTOME')}/ContentService/data/database/version"
    before = (path := kept(url)) and checksum(path)
    sets, path = _downloaded("reactome", url, organism, refresh)
    # The release's number is kept with the very file that it was fetched with.
    try:
        number = kept(version, sets.sha256) if sets.sha256 == before else fetch(version, True, sets.sha256)
    except DownloadError:
        number = None
    release = number.read_text("ascii", "replace").strip() if number else ""
    day = datetime.fromtimestamp(path.stat().st_mtime, UTC).date()
    return replace(sets, release=release if release.isdecimal() else f"of {day}")


def wikipathways(organism: Organism, refresh: bool) -> GeneSets:
    """The files have their date in their names, so the folder's listing is read first."""
    folder = f"{server('WIKIPATHWAYS')}/"
    species = organism.species.replace(" lupus", "").replace(" ", "_")
    pattern = re.compile(rf"wikipathways-(\d{{8}})-gmt-{re.escape(species)}\.gmt")

    def newest(listing: Path | None) -> re.Match[str] | None:
        found = pattern.finditer(listing.read_text("utf-8", "replace") if listing else "")
        return max(found, key=lambda name: name[1], default=None)

    name = newest(kept(folder, species))
    if refresh or not (name and kept(folder + name[0])):
        try:
            name = newest(fetch_or_keep(folder, True, species))
        except DownloadError as error:
            raise DownloadError(f"{error} {by_hand({'gene_sets': folder})}") from None
    if not name:
        raise InputError(f"{folder} lists no pathways for {organism.name}. Leave wikipathways out of `gene_sets`.")
    return replace(_downloaded("wikipathways", folder + name[0], organism, False)[0], release=name[1])


def _downloaded(name: str, url: str, organism: Organism, refresh: bool) -> tuple[GeneSets, Path]:
    try:
        path = fetch_or_keep(url, refresh)
    except DownloadError as error:
        raise DownloadError(f"{error} {by_hand({'gene_sets': url})}") from None
    sha256 = checksum(path)

    def read() -> GeneSets:
        found = read_gene_sets(path, organism.reactome)
        if not any(map(ACCESSION.search, found.sets.index)):
            raise InputError("It has no pathway ids.")
        return GeneSets.of(found, name, url, sha256)

    try:
        return cached(GeneSets, [sha256, url, organism.reactome], read), path
    except InputError as error:
        path.unlink(missing_ok=True)
        raise DownloadError(f"The server sent something else. {error} {by_hand({'gene_sets': url})}") from None


DOWNLOADS: dict[str, Callable[[Organism, bool], GeneSets]] = {"reactome": reactome, "wikipathways": wikipathways}
