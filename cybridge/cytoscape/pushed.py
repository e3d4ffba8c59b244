"""A network in Cytoscape Desktop, as seen from Python."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson
import pandas as pd

from cybridge import progress
from cybridge.analyses import Study
from cybridge.cytoscape import sending
from cybridge.cytoscape.annotations import LEGEND, as_command, legend_annotations
from cybridge.cytoscape.client import SLOW_SECONDS, Cytoscape, Refusal
from cybridge.cytoscape.cx2 import to_cx2, view_mark
from cybridge.cytoscape.desktop_style import REST_DEPENDENCIES, to_rest
from cybridge.cytoscape.pictures import Picture, take_picture
from cybridge.errors import CytoscapeError, InputError
from cybridge.files import new_file
from cybridge.modules.result import lineage
from cybridge.views import styles
from cybridge.views.columns import records
from cybridge.views.facts import module_genes, significant_rows, term_genes
from cybridge.views.gene_views import module_view
from cybridge.views.interest import find_genes
from cybridge.views.view import View
from cybridge.wording import listed

ADDED = "cybridge_added"  # The network attribute that lists, as JSON, the columns that `add_columns` made.
_CYTOSCAPES_OWN = {"suid", "name", "shared name", "selected"}
_NUMBERS = ("Integer", "Long", "Double")


class Pushed:
    """What `push` returns. `suid` is the network's number in Cytoscape, and `view` what was sent."""

    def __init__(self, cytoscape: Cytoscape, suid: int, study: Study, view: View) -> None:
        self.cytoscape, self.suid, self.study, self.view = cytoscape, suid, study, view
        self._sent_columns = {str(name).lower() for name in view.nodes} | _CYTOSCAPES_OWN

    @classmethod
    def new(cls, cytoscape: Cytoscape, study: Study, view: View, swap: bool = False) -> Self:
        """Send `view`. With `swap`, it takes the place of its last push."""
        if view.style.pies and not cytoscape.draws_pies:
            progress.warn("Pie charts need Cytoscape 3.10.2 or later, so terms are coloured by group alone.")
            view = view.styled("groups")
        sent = sending.send(cytoscape, to_cx2(view), swap)
        return cls(cytoscape, sent.suid, study, replace(view, title=sent.title))

    @classmethod
    def earlier(cls, cytoscape: Cytoscape, study: Study, view: View) -> Self | None:
        """The last push of `view` that is still open, renamed or not."""
        for renamed in (False, True):
            if sent := sending.last_push(cytoscape, view_mark(view), renamed):
                return cls(cytoscape, sent.suid, study, replace(view, title=sent.title))
        return None

    @property
    def title(self) -> str:
        return self.view.title

    def summary(self) -> str:
        return f"Sent {self.title!r} to Cytoscape: {self.view.size()}. {self.view.note}".strip()

    def __repr__(self) -> str:
        return f"<Pushed: {self.summary()}>"

    def selected_genes(self) -> list[str]:
        """The ids of the genes selected in Cytoscape. A selected term or module counts as its genes."""
        chosen = {row.get("name") for row in self._call("GET", "tables/defaultnode/rows") if row.get("selected")}
        members = self._members()
        return list(dict.fromkeys(gene for genes in members[members.index.isin(chosen)] for gene in genes))

    def open_module(self, module: int | str | None = None) -> "Pushed":
        """Show the selected module as a network of its own, or else the one that is given.

        In a view of genes, that is the module of the selected genes; in a module's own view, their submodule. A module
        that is already open is brought to the front.
        """
        view = module_view(self.study, self._selected_module() if module is None else module)
        if pushed := Pushed.earlier(self.cytoscape, self.study, view):
            sending.bring_to_front(self.cytoscape, pushed.suid)
        return pushed or Pushed.new(self.cytoscape, self.study, view)

    def select(
        self, genes: str | Iterable[str] = (), *, module: int | str | None = None, term: str | None = None
    ) -> list[str]:
        """Select genes (by id or symbol), a (sub)module, or a GO term (by id or name), and return the nodes selected.

        Where nodes are terms or modules, those that hold the genes are selected. No argument clears the selection.
        """
        nodes, names = self.view.nodes, [genes] if isinstance(genes, str) else list(map(str, genes))
        wanted = set(find_genes(self.study, names) if names else ())
        chosen = ~self._members().map(wanted.isdisjoint).to_numpy(bool)
        rows = significant_rows(self.study)
        if module is not None:
            chosen |= nodes.index.isin([*module_genes(self.study, module), f"Module {module}"])
            chosen |= nodes.index.isin(rows["term"][rows["module"] == module])
        if term is not None:
            identifier, members = term_genes(self.study, term)
            modules = [f"Module {one}" for one in rows["module"][rows["term"] == identifier]]
            chosen |= nodes.index.isin([identifier, *members, *modules])
        suids = {row.get("name"): row["SUID"] for row in self._call("GET", "tables/defaultnode/rows")}
        selected = [name for name in nodes.index[chosen] if name in suids]
        self._call("PUT", "nodes/selected", [suids[name] for name in selected])
        self._call("PUT", "edges/selected", [])
        return selected

    def add_columns(self, table: pd.DataFrame | pd.Series) -> None:
        """Add the user's columns to the node table. The index holds gene ids or symbols (or terms, or module numbers).

        A column added earlier under the same name is filled anew. A `log2_fold_change` brings the style "regulation".
        """
        table = pd.DataFrame(table).rename(columns=str)
        taken = [name for name in table if name.lower() in self._sent_columns or not name.strip() or "/" in name]
        if taken or table.columns.str.lower().has_duplicates:
            name = taken[0] if taken else table.columns[table.columns.str.lower().duplicated()][0]
            raise InputError(f"The column name {name!r} is taken (letter case aside), empty or has a slash. Rename it.")
        table = self._by_node(table)
        types, rows = records(table.reset_index(names="name"))
        del types["name"]
        present = {name.lower(): name for name in self._columns()}
        ours = set(orjson.loads(self.cytoscape.attributes(self.suid).get(ADDED, "[]")))
        if theirs := [name for name in types if name.lower() in present.keys() - ours]:
            raise InputError(f"Cytoscape already has a column {theirs[0]!r}. Delete it there, or rename yours.")
        added = {"SUID": self.suid, ADDED: orjson.dumps(sorted(ours | set(map(str.lower, types)))).decode()}
        self._call("PUT", "tables/defaultnetwork", {"key": "SUID", "dataKey": "SUID", "data": [added]})
        stale = [present[name.lower()] for name in types if name.lower() in present]
        for name in stale:
            self._call("DELETE", f"tables/defaultnode/columns/{name}")
        columns = [
            {"name": name, "type": kind.removeprefix("list_of_").title(), "list": kind.startswith("list_of_")}
            for name, kind in types.items()
        ]
        self._call("POST", "tables/defaultnode/columns", columns)
        self._call("PUT", "tables/defaultnode", {"key": "name", "dataKey": "name", "data": rows}, SLOW_SECONDS)
        self._take_numbers()

    def set_style(self, name: str) -> None:
        """Switch to another of `view.styles`, with its legend."""
        self._take_numbers()
        self._show(self.view.styled(name))

    def colour_by(self, column: str) -> None:
        """Colour nodes from blue through grey to red by a numeric column, such as a trait's or one of the user's."""
        self._take_numbers()
        numbers = self.view.nodes.drop(columns=["x", "y"]).select_dtypes("number")
        if column not in numbers:
            raise InputError(f"There is no numeric column {column!r}. Choose from: {', '.join(numbers.columns)}.")
        sizes = np.abs(numbers[column].to_numpy(float, na_value=np.nan))
        sizes = sizes[np.isfinite(sizes) & (sizes > 0)]
        limit = float(f"{np.quantile(sizes, 0.98):.2g}") if len(sizes) else 1.0
        base = next(style for style in self.view.styles if not style.pies)
        style = styles.coloured_by(base, sending.BY_COLUMN, column, limit)
        self._show(replace(self.view, styles=(style, *(one for one in self.view.styles if one.name != style.name))))

    def image(self, path: str | Path | None = None, *, format: str | None = None, height: int = 1200) -> Picture:
        """The view as Cytoscape draws it now, as png, svg or pdf, without blank margins. `path` saves it too."""
        format = format or (Path(path).suffix[1:].lower() if path else "png")
        self._call("GET", "views")
        picture = take_picture(self.cytoscape, self.suid, format, height)
        if path:
            with new_file(path) as draft:
                draft.write_bytes(picture.data)
        return picture

    def save_session(self, path: str | Path, *, overwrite: bool = False) -> Path:
        """Have Cytoscape save everything that it has open, as a .cys file on the computer where it runs."""
        file = Path(path).expanduser().absolute()
        file = file if file.suffix == ".cys" else file.with_name(f"{file.name}.cys")
        if file.exists() and not overwrite:
            raise InputError(f"{file} exists. Choose another name, or pass overwrite=True.")
        try:
            self.cytoscape.call("POST", "session", seconds=SLOW_SECONDS, file=str(file))
        except Refusal:
            raise CytoscapeError(f"Cytoscape could not write {file}. The folder must exist where it runs.") from None
        return file

    def _call(self, method: str, path: str, body: Any = None, seconds: float | None = None) -> Any:
        try:
            return self.cytoscape.call(method, f"networks/{self.suid}/{path}", body, seconds)
        except Refusal as error:
            if error.status == 404:
                raise CytoscapeError(f"{self.title!r} is no longer open in Cytoscape. Push it again.") from None
            raise

    def _selected_module(self) -> str:
        """The one module or submodule, a level below this view's own, that has selected genes."""
        kind, _, own = self.view.key.partition(" ")
        depth, genes = len(lineage(own)) if kind == "module" else 0, self.study.genes.loc[self.selected_genes()]
        smallest = genes["submodule"].where(genes["submodule"].notna(), genes["module"].astype(object)).dropna()
        found = sorted({one for each in smallest.unique() for one in lineage(each)[depth : depth + 1]})
        if len(found) != 1:
            level = "submodule" if depth else "module"
            held = f"spans {listed(found, 10)}" if found else f"holds no {level}"
            raise InputError(f"The selection in {self.title!r} {held}. Select within one {level}, or give its id.")
        return found[0]

    def _members(self) -> pd.Series:
        """The genes that each node stands for."""
        nodes = self.view.nodes
        if self.view.key == "modules":
            return nodes["module"].map(lambda module: tuple(module_genes(self.study, module)))
        alone = pd.Series([(name,) for name in nodes.index], nodes.index, object)
        return nodes["genes"].fillna(alone) if "term" in nodes else alone

    def _by_node(self, table: pd.DataFrame) -> pd.DataFrame:
        """The row of each node that has one, under its id or else its label or number."""
        nodes, keys = self.view.nodes, table.index.astype(str)
        other = nodes["module" if self.view.key == "modules" else "description" if "term" in nodes else "label"]
        wanted = nodes.index.where(nodes.index.isin(keys), other.astype(str).to_numpy())
        found = wanted.isin(keys)
        if not found.any():
            raise InputError(
                f"No row matches a node. The table's index must hold names such as {list(nodes.index[:3])}."
            )
        table = table.set_axis(keys)[keys.isin(wanted)]
        if table.index.has_duplicates:
            raise InputError(f"{table.index[table.index.duplicated()][0]!r} has several rows. Keep one for each node.")
        progress.note(f"{found.sum():,} of {len(nodes):,} nodes have a row in the table.")
        return table.loc[wanted[found]].set_axis(nodes.index[found])

    def _columns(self) -> dict[str, str]:
        """The type of each node column in Cytoscape."""
        return {column["name"]: column["type"] for column in self._call("GET", "tables/defaultnode/columns")}

    def _take_numbers(self) -> None:
        """Read the numeric columns that were added in Cytoscape, by `add_columns` or by hand, into the view."""
        columns = self._columns()
        added = [name for name, kind in columns.items() if kind in _NUMBERS and name.lower() not in self._sent_columns]
        rows = self._call("GET", "tables/defaultnode/rows", seconds=SLOW_SECONDS) if added else []
        table = pd.DataFrame(rows, columns=["name", *added]).drop_duplicates("name").set_index("name")
        sent = [name for name in self.view.nodes if name.lower() in self._sent_columns]
        nodes = self.view.nodes[sent].join(table.astype(float))
        offered = self.view.styles
        if "log2_fold_change" in added and styles.HUBS in offered and styles.REGULATION not in offered:
            offered = (*offered, styles.REGULATION)
        self.view = replace(self.view, nodes=nodes, styles=offered)

    def _show(self, view: View) -> None:
        call, (drawn, *_) = self.cytoscape.call, self._call("GET", "views")
        earlier = self.cytoscape.style_titles(self.suid)
        style = call("POST", "styles", to_rest(view.fit(view.style), f"{view.title}-Style-{view.style.name}"))["title"]
        call("PUT", f"styles/{style}/dependencies", REST_DEPENDENCIES)
        # The route apply/styles would also restyle whichever network is in front, which may be the user's own.
        call("POST", "commands/vizmap/apply", {"network": f"SUID:{self.suid}", "styles": style}, SLOW_SECONDS)
        self.view = view
        sending.drop_styles(self.cytoscape, earlier, view.title)
        for annotation in self.cytoscape.annotations(self.suid):
            if annotation.get("name", "").startswith(LEGEND):
                call("POST", "commands/annotation/delete", {"uuidOrName": annotation["uuid"]})
        for annotation in legend_annotations(view):
            command, arguments = as_command(annotation)
            call("POST", f"commands/annotation/{command}", {"view": f"SUID:{drawn}"} | arguments)
