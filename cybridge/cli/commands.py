"""What each command does. `given` holds the arguments that were typed."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cybridge.cli.flags import given_options
from cybridge.errors import CytoscapeAbsent, CytoscapeError, InputError
from cybridge.options.analyses import ANALYSES, GENE_SETS, GO_FILES, MATRICES, MATRIX, RESULT
from cybridge.options.cytoscape import PushOptions, SendOptions, ViewOptions
from cybridge.options.expression import ReadOptions
from cybridge.options.go import GoOptions
from cybridge.options.plots import PlotOptions
from cybridge.options.service import ServeOptions
from cybridge.progress import note, warn
from cybridge.wording import flag, respell

if TYPE_CHECKING:
    from cybridge.analyses import Study
    from cybridge.genesets import GeneOntology

Given = dict[str, Any]


def analysis(given: Given) -> None:
    from cybridge.analyses import perform
    from cybridge.store import load, save

    name, folder = given["command"], given.get("output")
    declared = ANALYSES[name]
    options = given_options(given, declared.options)
    declared.options.parse(options)
    files = [one for one in declared.inputs if one.name in given and one is not GENE_SETS]  # Those come with GO.
    inputs = {one.name: load(given[one.name]) if one.saved else given[one.name] for one in files}
    if folder:
        _check_destination(folder, given, inputs)
    study = perform(name, inputs, _load_go(given), options)
    if declared.answer:
        print(getattr(study, declared.answer).as_text())
    else:
        for finding in study.findings():
            note(finding)
    if folder:
        folder = save(study, folder, overwrite="overwrite" in given)
        note(f"Saved in {folder.absolute()}. Open {folder / 'report.html'} in a browser.")
    if declared.pushes if given["push"] is None else given["push"]:
        _offer_to_cytoscape(study, folder or given[RESULT.name], given)


def _check_destination(folder: Path, given: Given, inputs: dict[str, Any]) -> None:
    """Refuse before the work what `save` would refuse after it."""
    from cybridge import example
    from cybridge.preparation.joining import joint_source
    from cybridge.reading import source_of
    from cybridge.store import check_destination, same_data

    command = given["command"]
    if command == "demo":
        command, inputs = "run", {MATRIX.name: example.MATRIX}

    def check(earlier: dict[str, Any]) -> None:
        if "overwrite" in given:
            return
        reading = ReadOptions.parse(given_options(given, ReadOptions))
        if MATRIX.name in inputs:
            same_data(folder, source_of(inputs[MATRIX.name], reading))(earlier)
        elif MATRICES.name in inputs:
            same_data(folder, joint_source(source_of(one, reading) for one in inputs[MATRICES.name]))(earlier)
        elif RESULT.name in inputs:
            same_data(folder, inputs[RESULT.name].source)(earlier)
            return
        if earlier.get("command") != command:
            warn(f"{folder} holds a result of {earlier.get('command')!r}, which will be replaced, not added to.")

    check_destination(folder, check)


def inspect(given: Given) -> None:
    from cybridge.model import Reading
    from cybridge.reading import read_matrix, read_sparse_or_dense

    path, options = given["matrix"], given_options(given, ReadOptions)
    reading = (
        read_matrix(path, **options) if "write" in given else read_sparse_or_dense(path, ReadOptions.parse(options))
    )
    print(respell(reading.summary(), flag))
    values = reading.values if isinstance(reading, Reading) else reading.corner(6)
    shortened = values.rename(columns=lambda name: name if len(name) <= 18 else f"...{name[-15:]}")
    print(shortened.to_string(max_rows=6, max_cols=6))
    if "write" in given:
        from cybridge.store import write_matrix

        write_matrix(values, given["write"])
        note(f"Wrote {given['write']}.")


def push(given: Given) -> None:
    from cybridge.store import push_saved

    push_saved(given["result"], **given_options(given, PushOptions))


def export(given: Given) -> None:
    from cybridge import cytoscape, store

    cytoscape.export(store.load(given["result"]), given["file"], **given_options(given, ViewOptions))


def plot(given: Given) -> None:
    from cybridge import report, store

    study, name = store.load(given["result"]), given["name"]
    names = report.figure_names(study)
    if name is None:
        print("\n".join(f"{one:<21}{about}" for one, about in names.items()) or "This result has no figures.")
        if "output" in given:
            raise InputError("Name the figure to write, after the result folder.")
    elif "output" not in given:
        raise InputError(f"Name the file to write, as in -o figure.pdf. This result has: {', '.join(names)}.")
    else:
        options = given_options(given, PlotOptions)
        path = report.write_figure(study, name, given["output"], overwrite="overwrite" in given, **options)
        note(f"Wrote {path}.")


def serve(given: Given) -> None:
    from cybridge import service

    service.serve(
        given.get("data_dir"), _go_source(given), results=given.get("results", ()), **given_options(given, ServeOptions)
    )


COMMANDS: dict[str, Callable[[Given], None]] = {
    **dict.fromkeys(ANALYSES, analysis),
    **{command.__name__: command for command in (inspect, push, export, plot, serve)},
}


def _go_source(given: Given) -> dict[str, Any]:
    files = {file.name: given[file.name] for file in (*GO_FILES, GENE_SETS) if file.name in given}
    return files | given_options(given, GoOptions)


def _load_go(given: Given) -> "GeneOntology | None":
    from cybridge.go import load_go

    source = _go_source(given)
    return load_go(**source) if source.keys() - {"reactome"} else None


def _offer_to_cytoscape(study: "Study", folder: Path, given: Given) -> None:
    """The result is saved by now, so Cytoscape's trouble is not the command's failure."""
    from cybridge import cytoscape

    try:
        if not (given["push"] or cytoscape.is_users_own(SendOptions.parse(given_options(given, SendOptions)))):
            raise CytoscapeAbsent("No Cytoscape is running under your account, so nothing was sent.")
        cytoscape.push(study, **given_options(given, SendOptions))
    except CytoscapeError as error:
        tell = note if isinstance(error, CytoscapeAbsent) else warn
        tell(f"{error}\nTo see the result there, run 'cybridge push {folder}', or import one of its .cx2 files.")
