"""Read a folder that has a table, or a folder, for each sample."""

import os
import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from cybridge import progress
from cybridge.errors import InputError
from cybridge.options.expression import ReadOptions
from cybridge.reading import limits
from cybridge.reading.folders import Folder
from cybridge.reading.found import Found, ask_about, refuse_other_options
from cybridge.reading.ids import numbered
from cybridge.reading.strangers import not_samples
from cybridge.reading.table_matrix import from_table
from cybridge.reading.tables import files, measures
from cybridge.reading.tables.roles import chosen
from cybridge.reading.tables.table import open_table
from cybridge.wording import count, listed, setting, shown

FORM = "a folder with a table for each sample"
# What salmon, kallisto, RSEM, STAR, StringTie, Cufflinks and nCounter write among other files. Genes come first.
_ENDINGS = (
    "quant.genes.sf", "quant.sf", "abundance.tsv", ".genes.results", ".isoforms.results", "readspergene.out.tab",
    "gene_abund.tab", "genes.fpkm_tracking", ".rcc",
)  # fmt: skip
_PACKED = re.compile(r"\.(gz|bz2|xz)$", re.I)
_TEXT = re.compile(r"(?<!\.out)\.(txt|tsv|csv|tab)$", re.I)
_NO_TABLE = re.compile(
    r".*\.(json|log|err|summary|md5?|html?|pdf|png|h5|[bs]am|bai|cram|f(ast)?[aq]|g[tf]f3?|bw|cel|sh|r|py|ya?ml)"
    r"|.*\.(ctab|jcounts)|(?!.*(htseq|count)).*\.out"
    r"|(readme|manifest|annotations?|filelist|md5sums?|design|targets|coldata|pheno(data|types?)?|sraruntable"
    r"|(.*[\W_])?(samples|sample.?(sheet|info|table)|meta.?data|tx2gene|t2g))(\.\w+)?",
    re.I,
)


def tables_in(folder: Folder, name: str) -> Folder:
    """The samples' tables: the most files of one kind, and any other that lists the same genes for another sample."""
    plain = {place: _PACKED.sub("", place.name).lower() for place in folder}
    plain = {place: text for place, text in plain.items() if text.endswith(_ENDINGS) or not _NO_TABLE.fullmatch(text)}
    if not plain:
        raise InputError(
            f"{name} is a folder without tables of values. It should hold a table for each sample, a folder of "
            "salmon or kallisto for each, or the three files of 10x."
        )
    if not (taken := max(([at for at in plain if plain[at].endswith(one)] for one in _ENDINGS), key=len)):
        kinds = {place: (len(place.parts), PurePosixPath(text).suffix) for place, text in plain.items()}
        commonest = Counter(sorted(kinds.values())).most_common(1)[0][0]
        taken = [place for place in kinds if kinds[place] == commonest]
    samples, tables = set(_sample_names(taken)), set(taken)
    if strays := [place for place in plain if place not in tables and samples.isdisjoint(_pieces(place))]:
        width, genes = _glimpse(folder[taken[0]])
        for place in strays:
            own_width, own_genes = _glimpse(folder[place])
            if own_width == width and len(own_genes & genes) > len(genes) / 2:
                tables.add(place)
    return {place: source for place, source in folder.items() if place in tables}


def _pieces(place: PurePosixPath) -> set[str]:
    """What may name the sample that a file is of: each part of its path, up to any gap."""
    return {part[: gap.start()] for part in place.parts for gap in re.finditer(r"[\W_]|$", part)}


def _glimpse(source: files.Source) -> tuple[int, set[str]]:
    """A table's width and first ids. What is no table of numbers has none."""
    try:
        with open_table(source, numeric=True) as table:
            return table.width, set(() if table.is_text(table.width - 1, 0) and table.width < 3 else table.grid[:, 0])
    except InputError:
        return 0, set()


def from_sample_files(folder: Folder, name: str, options: ReadOptions) -> Found:
    """In the options, the folder's files are its columns."""
    tables = tables_in(folder, name)
    remarks = []
    if others := sorted(str(place) for place in folder if place not in tables):
        remarks.append(f"Passed over {count(len(others), 'other file')} ({listed(others, 3)}).")
    if len(tables) == 1:
        ((place, source),) = tables.items()
        found = from_table(source, options)
        return replace(found, remarks=[f"Its one table is {shown(place)}.", *found.remarks, *remarks])
    refuse_other_options(
        options, ["header_line", "id_column", "skip_columns", "keep_columns", "decimal", "missing"], FORM
    )
    samples = dict(zip(_sample_names(list(tables)), tables.values(), strict=True))
    names = sorted(samples, key=lambda one: [part.zfill(20) for part in re.split(r"(\d+)", one)])
    skipped, insisted = (chosen(names, some, name) for some in (options.skip_columns, options.keep_columns))
    measure = measures.one_measure({at: one for at, one in enumerate(names) if at not in skipped}, insisted=insisted)
    kept = {names[at] for at in insisted}
    if measure.others:
        remarks.append(f"Of several measures, took {shown(measure.measure)}, not {listed(measure.others)}.")
    if skipped:
        remarks.append(f"Left out {count(len(skipped), 'sample')} ({listed(names[at] for at in sorted(skipped))}).")
    if not (names := [names[at] for at in measure.columns]):
        raise InputError(f"`skip_columns` leaves no sample of {name}.")
    found = _joined(samples, names, name, options)
    verdict = not_samples(found.values.to_numpy(), names, [at for at, one in enumerate(names) if one in kept])
    # The user put each file there, so none is set aside unasked.
    suspects, hold = verdict.suspects or verdict.aside, verdict.hold or "values unlike the other samples'"
    ask_about(replace(verdict, suspects=suspects, hold=hold), names.__getitem__, name, options)
    return replace(found, remarks=found.remarks + remarks)


def _sample_names(places: list[PurePosixPath]) -> list[str]:
    """The part of each place that differs from the others', without the endings that all share."""
    paths = [_TEXT.sub("", _PACKED.sub("", str(place))).split("/") for place in places]
    paths = [path[-min(map(len, paths)) :] for path in paths] if len(set(map(len, paths))) > 1 else paths
    levels = [list(level) for level in zip(*paths, strict=False) if len(set(level)) == len(places)]
    names = levels[0] if levels else ["/".join(path) for path in paths]
    start = os.path.commonprefix(names).rfind("/") + 1  # noqa: RUF071 (of letters)
    end = os.path.commonprefix([name[start:][::-1] for name in names])[::-1]  # noqa: RUF071
    ending = re.search(r"([\W_]\D*|[\W_]?ReadsPerGene\.out\.tab)$", end)
    return numbered(name[start : len(name) - len(ending[0] if ending else "")] or name for name in names)


def _joined(samples: dict[str, files.Source], names: list[str], folder: str, options: ReadOptions) -> Found:
    """The tables of `names` side by side, matched by id. They are read in the order of `samples`."""
    columns: dict[str, tuple[slice | np.ndarray, np.ndarray]] = {}
    wanted, symbols, remarks = set(names), dict[str, str](), Counter[str]()
    genes, first = pd.Index([], object), None
    for sample, source in samples.items():
        if sample not in wanted:
            continue
        remedy = f"If it is not a sample, pass {setting('skip_columns', [*options.skip_columns, sample])}."
        found = _one_sample(source, replace(options, skip_columns=(), keep_columns=()), sample, folder, remedy)
        first, ids = first or found, found.values.index
        if not columns:
            limits.check_shape(len(ids), len(names), folder)
            limits.check_memory(2 * len(ids) * len(names), folder)
        rows: slice | np.ndarray = slice(len(ids))
        if not ids.equals(genes):
            ids = ids if ids.is_unique else pd.Index(numbered(ids))
            if columns and ids.isin(genes).mean() < 0.5:
                raise InputError(
                    f"In {folder}, {shown(sample)} has other ids ({listed(ids[:2])}) than {shown(next(iter(columns)))} "
                    f"({listed(genes[:2])}). Count all samples against one annotation. {remedy}"
                )
            genes = genes.union(ids, sort=False)
            limits.check_shape(len(genes), len(names), folder)
            rows = genes.get_indexer(ids)
            symbols |= dict(zip(ids, found.symbols or (), strict=False))
        columns[sample] = (rows, found.values.to_numpy()[:, 0])
        remarks.update(text for text in found.remarks if not text.startswith("There is no header"))
    assert first
    values = np.full((len(genes), len(names)), np.nan)
    for at, sample in enumerate(names):
        values[columns[sample][0], at] = columns[sample][1]
    said = [text if times == len(names) else f"In {count(times, 'table')}: {text}" for text, times in remarks.items()]
    if short := [sample for sample in names if len(columns[sample][1]) < len(genes)]:
        progress.warn(
            f"In {folder}, {count(len(short), 'table')} ({listed(short, 3)}) lack some of the {len(genes):,} ids, "
            "which are taken as missing there. Check that none is cut short, or counted against another annotation."
        )
    frame = pd.DataFrame(values, genes.rename(first.values.index.name), names, copy=False)
    return Found(frame, [symbols.get(gene, "") for gene in genes] if symbols else None, FORM, said[:8], kind=first.kind)


def _one_sample(source: files.Source, options: ReadOptions, sample: str, folder: str, remedy: str) -> Found:
    try:
        found = from_table(source, replace(options, transpose=False))
    except InputError as error:
        cause = re.sub(r"(, or)?( pass)? `skip_columns=.*", ".", str(error))  # Here the columns are the files.
        raise type(error)(f"In {folder}, the table of {shown(sample)} cannot be read. {cause} {remedy}") from None
    if found.values.shape[1] != 1:
        raise InputError(
            f"In {folder}, {files.name_of(source)} has {count(found.values.shape[1], 'column')} of values "
            f"({listed(found.values.columns, 3)}), not one sample's. If it is the matrix, give that file. {remedy}"
        )
    return found
