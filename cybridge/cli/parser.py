"""The commands and their arguments. Nothing here is slow to import."""

import argparse
import textwrap
from pathlib import Path
from typing import Any

from cybridge.cli.flags import add_options
from cybridge.options.analyses import ANALYSES, GENE_SETS, GO_FILES, MATRIX, Analysis, Input
from cybridge.options.base import Options
from cybridge.options.cytoscape import PushOptions, SendOptions, ViewOptions
from cybridge.options.expression import ReadOptions
from cybridge.options.go import GoOptions
from cybridge.options.plots import PlotOptions
from cybridge.options.service import ServeOptions
from cybridge.version import __version__
from cybridge.wording import flag

EXAMPLES = {
    "run": "liver.tsv --samples sheet.csv --organism mouse -o liver",
    "network": "liver.tsv -o liver",
    "modules": "liver.tsv --organism mouse -o liver",
    "enrich": "up.txt down.txt --background expressed.txt --organism human -o terms",
    "compare": "blood.tsv --samples sheet.csv --by diagnosis --organism human -o blood",
    "consensus": "female.csv male.csv --organism mouse -o both",
    "project": "female male.csv --samples traits.csv -o male",
    "revise": 'liver -o liver --rename "3=T cells" --merge 4+9',
    "evaluate": "liver --reference biogrid.txt",
    "inspect": "liver.xlsx",
    "push": "liver --module 3",
    "export": "liver network.graphml",
    "plot": "liver module_traits -o traits.pdf",
}
_KEPT = "Options that you do not give keep the values that the result has, whatever their default below."


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cybridge",
        description="From an expression matrix to a co-expression network, modules and GO terms in Cytoscape.",
        epilog="Start with 'cybridge demo', or 'cybridge run MATRIX -o DIR --organism human'.",
    )
    parser.add_argument("--version", action="version", version=f"cybridge {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, title="commands", metavar="COMMAND")

    def command(name: str, about: str, usage: str) -> argparse.ArgumentParser:
        paragraphs = [textwrap.fill(f"{about} {_KEPT}" if name == "revise" else about, 78)]
        paragraphs += [f"example:\n  cybridge {name} {EXAMPLES[name]}"] if name in EXAMPLES else []
        own = commands.add_parser(
            name,
            prog=f"cybridge {name}",
            help=about,
            description="\n\n".join(paragraphs),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            usage=f"%(prog)s {usage} [options]",
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
        )
        own.add_argument("-q", "--quiet", action="store_true", help="Print only warnings and errors.")
        return own

    for name, analysis in ANALYSES.items():
        main = " ".join(f"{'DIR' if one.saved else one.name.upper()}{'...' * one.many}" for one in analysis.main_inputs)
        output = "-o DIR" if analysis.inputs and not analysis.answer else "[-o DIR]"
        _add_analysis(command(name, analysis.help, f"{main} {output}".strip()), name, analysis)

    inspect = command("inspect", "Show how a matrix is read, without analysing it.", "MATRIX")
    inspect.add_argument("matrix", type=Path, help=MATRIX.help)
    inspect.add_argument("--write", type=Path, metavar="TSV", help="Save the matrix as it was read, as a plain table.")
    add_options(inspect, ReadOptions)

    push = command("push", "Send a saved result to Cytoscape.", "DIR")
    push.add_argument("result", type=Path, help="Result folder.")
    add_options(push, PushOptions)

    export = command("export", "Write a saved result's network for another program.", "DIR FILE")
    export.add_argument("result", type=Path, help="Result folder.")
    export.add_argument("file", type=Path, help="A new file, ending in .graphml, .sif, .cyjs or .cx2.")
    add_options(export, ViewOptions)

    plot = command("plot", "Draw a figure of a saved result.", "DIR NAME -o FILE")
    plot.add_argument("result", type=Path, help="Result folder.")
    plot.add_argument("name", nargs="?", default=None, help="The figure. Without it, those of the result are listed.")
    plot.add_argument("-o", "--output", type=Path, metavar="FILE", help="A file ending in .pdf, .svg or .png.")
    plot.add_argument("--overwrite", action="store_true", help="Replace that file if it exists.")
    add_options(plot, PlotOptions)

    serve = command("serve", "Start the service: a web page, a REST API and Cytoscape's Service Apps.", "[DIR...]")
    serve.add_argument("results", type=Path, nargs="*", metavar="DIR", help="Result folders to open in Cytoscape Web.")
    serve.add_argument("--data-dir", type=Path, metavar="DIR", help="Folder for the uploads, jobs and results.")
    _add_files(serve, *GO_FILES, GENE_SETS)
    add_options(serve, GoOptions, ServeOptions)
    return parser


def _add_analysis(parser: argparse.ArgumentParser, name: str, analysis: Analysis) -> None:
    for main in analysis.main_inputs:
        parser.add_argument(main.name, type=Path, nargs="+" if main.many else None, help=main.help)
    output = parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="Result folder.")
    if analysis.answer:
        output.help = "Save the result with these scores added to it. It may be the same folder."
    elif analysis.inputs:
        output.required = True
    else:
        output.default, output.help = Path(f"cybridge-{name}"), f"Result folder. Default: cybridge-{name}."
    parser.add_argument(
        "--overwrite", action="store_true", help="Replace the folder's result even if it is of other data."
    )
    uses_go = analysis.go != "unused"
    _add_files(parser, *(one for one in analysis.inputs if not one.required), *GO_FILES * uses_go)
    usual = "on, if Cytoscape is running under your account" if analysis.pushes else "off"
    about = f"Send the result to Cytoscape. Default: {usual}."
    parser.add_argument("--push", action=argparse.BooleanOptionalAction, default=None, help=about)
    add_options(parser, analysis.options, GoOptions if uses_go else Options, SendOptions)


def _add_files(parser: argparse.ArgumentParser, *files: Input) -> None:
    section = parser.add_argument_group("input files")
    for file in files:
        many: dict[str, Any] = {"nargs": "+", "action": "extend"} if file.many else {}
        metavar = "NAME_OR_FILE" if file is GENE_SETS else "FILE"
        section.add_argument(flag(file.name), type=Path, metavar=metavar, help=file.help, **many)
