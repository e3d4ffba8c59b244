"""The commands and their arguments. Nothing here is slow to import."""

import argparse
from pathlib import Path

from cybridge.cli.flags import add_options
from cybridge.options.analyses import ANALYSES, EVALUATION_INPUTS, MATRIX, Input
from cybridge.options.cytoscape import PushOptions, SendOptions, ViewOptions
from cybridge.options.expression import ReadOptions
from cybridge.options.go import GoOptions
from cybridge.options.service import ServeOptions
from cybridge.options.study import RunOptions
from cybridge.version import __version__
from cybridge.wording import flag

GO_FILES = (
    Input("ontology", "The ontology, as an OBO file such as go-basic.obo."),
    Input("annotations", "Genes' GO terms: GAF, gene2go, GMT or two columns."),
    Input("gene_info", "NCBI's gene_info file, to match Entrez and Ensembl ids."),
)
PUSHING = ("demo", "run", "compare")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cybridge",
        description="From an expression matrix to a co-expression network, modules and GO terms in Cytoscape.",
        epilog="Start with 'cybridge demo', or 'cybridge run MATRIX -o DIR --organism human'.",
    )
    parser.add_argument("--version", action="version", version=f"cybridge {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, title="commands", metavar="COMMAND")

    def command(name: str, about: str, usage: str) -> argparse.ArgumentParser:
        own = commands.add_parser(
            name,
            prog=f"cybridge {name}",
            help=about,
            description=about,
            usage=f"%(prog)s {usage} [options]",
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
        )
        own.add_argument("-q", "--quiet", action="store_true", help="Print only warnings and errors.")
        return own

    demo = command("demo", "Run everything on the bundled influenza study, offline.", "[-o DIR]")
    _add_output(demo, "Result folder. (default: cybridge-demo)", default=Path("cybridge-demo"))
    _add_push(demo, True)
    add_options(demo, RunOptions)

    for name, analysis in ANALYSES.items():
        main, *others = analysis.inputs
        own = command(name, analysis.help, f"{main.name.upper()}{'...' * main.many} -o DIR")
        own.add_argument(main.name, type=Path, nargs="+" if main.many else None, help=main.help)
        _add_output(own, "Result folder.", required=True)
        _add_files(own, *others)
        if analysis.uses_go:
            _add_go(own)
        _add_push(own, name in PUSHING)
        add_options(own, analysis.options)

    evaluate = command("evaluate", "Print a result's topology, precision, recall and module quality.", "DIR")
    evaluate.add_argument("result", type=Path, help="Result folder.")
    _add_files(evaluate, *EVALUATION_INPUTS)
    _add_output(evaluate, "Save the result with these figures in its report and views. It may be the same folder.")
    _add_go(evaluate)

    inspect = command("inspect", "Say how a matrix is read.", "MATRIX")
    inspect.add_argument("matrix", type=Path, help=MATRIX.help)
    inspect.add_argument("--write", type=Path, metavar="TSV", help="Save that reading, before any preparation.")
    add_options(inspect, ReadOptions)

    push = command("push", "Send a saved result to Cytoscape.", "DIR")
    push.add_argument("result", type=Path, help="Result folder.")
    add_options(push, PushOptions)

    export = command("export", "Write a view of a saved result for another program.", "DIR FILE")
    export.add_argument("result", type=Path, help="Result folder.")
    export.add_argument("file", type=Path, help="A new file, ending in .graphml, .sif, .cyjs or .cx2.")
    add_options(export, ViewOptions)

    serve = command("serve", "Start the service: a web page, a REST API and Cytoscape's Service Apps.", "[--port N]")
    serve.add_argument("--data-dir", type=Path, metavar="DIR", help="Where uploads, jobs and results are kept.")
    _add_go(serve)
    add_options(serve, ServeOptions)
    return parser


def _add_output(
    parser: argparse.ArgumentParser, about: str, required: bool = False, default: object = argparse.SUPPRESS
) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help=about, required=required, default=default)


def _add_files(parser: argparse.ArgumentParser, *files: Input) -> None:
    for file in files:
        parser.add_argument(flag(file.name), type=Path, metavar="FILE", help=file.help, required=file.required)


def _add_go(parser: argparse.ArgumentParser) -> None:
    _add_files(parser, *GO_FILES)
    add_options(parser, GoOptions)


def _add_push(parser: argparse.ArgumentParser, usual: bool) -> None:
    about = f"Send the result to Cytoscape if it answers. (default: {usual})"
    parser.add_argument("--push", action=argparse.BooleanOptionalAction, default=usual, help=about)
    add_options(parser, SendOptions)
