"""What each command does. `given` holds the arguments that were typed."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cybridge.cli.flags import given_options
from cybridge.cli.parser import GO_FILES
from cybridge.errors import CytoscapeAbsent, CytoscapeError
from cybridge.options.analyses import ANALYSES
from cybridge.options.cytoscape import PushOptions, SendOptions, ViewOptions
from cybridge.options.expression import ReadOptions
from cybridge.options.go import GoOptions
from cybridge.options.service import ServeOptions
from cybridge.options.study import RunOptions
from cybridge.progress import note, warn
from cybridge.wording import flag, respell

if TYPE_CHECKING:
    from cybridge.analyses import Study
    from cybridge.genesets import GeneOntology

Given = dict[str, Any]


def analysis(given: Given) -> None:
    from cybridge.analyses import demo, perform
    from cybridge.store import check_destination

    name = given["command"]
    group = RunOptions if name == "demo" else ANALYSES[name].options
    options = given_options(given, group)
    group.parse(options)

    def announce(earlier: dict[str, Any]) -> None:
        if (command := earlier.get("command")) != ("run" if name == "demo" else name):
            warn(f"{given['output']} holds a result of '{command}', which will be replaced as a whole, not added to.")

    check_destination(given["output"], announce)
    if name == "demo":
        study = demo(**options)
    else:
        inputs = {file.name: given[file.name] for file in ANALYSES[name].inputs if file.name in given}
        study = perform(name, inputs, _load_go(given), options)
    for finding in study.findings():
        note(finding)
    folder = _save(study, given["output"])
    if given["push"]:
        _offer_to_cytoscape(study, folder, given)


def evaluate(given: Given) -> None:
    from cybridge import analyses, store

    saved = store.load(given["result"])
    evaluation = analyses.evaluate(saved, given.get("reference"), labels=given.get("labels"), go=_load_go(given))
    print(evaluation.as_text())
    if "output" in given:
        _save(saved.with_evaluation(evaluation), given["output"])


def inspect(given: Given) -> None:
    from cybridge.reading import read_matrix

    reading = read_matrix(given["matrix"], **given_options(given, ReadOptions))
    print(respell(reading.summary(), flag))
    shortened = reading.values.rename(columns=lambda name: name if len(name) <= 18 else f"...{name[-15:]}")
    print(shortened.to_string(max_rows=6, max_cols=6))
    for text in reading.warnings:
        warn(text)
    if "write" in given:
        from cybridge.store import write_matrix

        write_matrix(reading.values, given["write"])
        note(f"Wrote {given['write']}.")


def push(given: Given) -> None:
    from cybridge import cytoscape, store

    cytoscape.push(store.load(given["result"]), **given_options(given, PushOptions))


def export(given: Given) -> None:
    from cybridge import cytoscape, store

    cytoscape.export(store.load(given["result"]), given["file"], **given_options(given, ViewOptions))
    note(f"Wrote {given['file']}.")


def serve(given: Given) -> None:
    from cybridge import service

    service.serve(given.get("data_dir"), _go_source(given), **given_options(given, ServeOptions))


COMMANDS: dict[str, Callable[[Given], None]] = {
    **dict.fromkeys(["demo", *ANALYSES], analysis),
    **{command.__name__: command for command in (evaluate, inspect, push, export, serve)},
}


def _go_source(given: Given) -> dict[str, Any]:
    return {file.name: given[file.name] for file in GO_FILES if file.name in given} | given_options(given, GoOptions)


def _load_go(given: Given) -> "GeneOntology | None":
    from cybridge.go import load_go

    source = _go_source(given)
    return load_go(**source) if source else None


def _save(study: "Study", folder: Path) -> Path:
    from cybridge.store import save

    folder = save(study, folder)
    note(f"Saved in {folder.absolute()}. Open {folder / 'report.html'} in a browser.")
    return folder


def _offer_to_cytoscape(study: "Study", folder: Path, given: Given) -> None:
    """The result is saved by now, so Cytoscape's trouble is not the command's failure."""
    from cybridge import cytoscape

    try:
        cytoscape.push(study, **given_options(given, SendOptions))
    except CytoscapeError as error:
        tell = note if isinstance(error, CytoscapeAbsent) else warn
        tell(f"{error}\nTo see the result there, run 'cybridge push {folder}', or import one of its .cx2 files.")
