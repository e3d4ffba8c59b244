// How each kind of column reads, in tables and in the explorer's side panel.
const LISTED_GENES = 5;

const geneName = (gene) => study.genes.names[gene];
const geneLink = (gene) => link("gene", study.genes.ids[gene], geneName(gene));
const listLink = (list) => link("list", list, swatch(study.colours.get(list)), list);

// `kind` is "module" for its page, or "show" to light it up in the drawing.
function moduleLink(id, label = id, kind = "module") {
  const module = study.modules.get(id);
  if (!module) return label;
  return Object.assign(link(kind, id, swatch(parentOf(id) ? "" : module.colour), label), { title: moduleTitle(id) });
}

function sourceLink(collection, href) {
  if (!/^https?:/.test(href)) return collection;
  return element("a", { href, target: "_blank", rel: "noopener noreferrer", title: href }, `${collection}\u00a0↗`);
}

function geneLinks(genes) {
  const shown = element("span", {}, ...separated(genes.slice(0, LISTED_GENES).map(geneLink), ", "));
  const showAll = () => {
    shown.replaceChildren(
      ...separated(genes.map(geneLink), ", "),
      " ",
      copyButton("Copy", () => genesText(genes)),
    );
    shown.children[LISTED_GENES].focus();
  };
  if (genes.length > LISTED_GENES)
    shown.append(" ", button("link", showAll, `+${count(genes.length - LISTED_GENES)} more`));
  return shown;
}

const signed = (text) => text.replace(/^-/, "−");
const NUMBER_FORMATS = {
  integer: count,
  tenths: (value) => value.toFixed(1),
  decimal: (value) => signed(Math.abs(value) >= 100 ? count(Math.round(value)) : value.toFixed(2)),
  fine: (value) => signed(value.toFixed(3)),
  percent: (value) => `${(100 * value).toFixed(1)}%`,
  p: (value) => (value > 0 && value < 0.001 ? value.toExponential(2) : value.toPrecision(3)),
};

const isNumber = (column) => column.kind in NUMBER_FORMATS;

function cellText({ kind, values }, row) {
  const value = values[row];
  if (value === null) return "";
  if (kind in NUMBER_FORMATS) return NUMBER_FORMATS[kind](value);
  if (kind === "flag") return value ? "yes" : "";
  if (kind === "source") return value[0];
  if (kind === "gene") return geneName(value);
  if (kind === "id") return study.genes.ids[value];
  if (kind === "genes") return value.map(geneName).join(", ");
  return Array.isArray(value) ? value.join(", ") : String(value);
}

const LINKS = {
  gene: geneLink,
  genes: geneLinks,
  module: (id) => moduleLink(id),
  list: listLink,
  group: (group) => link("group", group, String(group)),
  term: (term) => link("term", term, term),
  source: (value) => sourceLink(...value),
};

function cellContent(column, row) {
  const value = column.values[row];
  return value !== null && column.kind in LINKS ? LINKS[column.kind](value) : cellText(column, row);
}

// One row of a table as a list of headings and values.
function facts(table, row, leftOut = []) {
  const columns = row === undefined ? [] : study.tables[table].columns.filter(({ key }) => !leftOut.includes(key));
  const pairs = columns
    .filter((column) => cellText(column, row))
    .flatMap((column) => [element("dt", {}, column.label), element("dd", {}, cellContent(column, row))]);
  return element("dl", { className: "facts" }, ...pairs);
}
