// How each kind of column reads, in tables and in the explorer's side panel. Genes are positions in `study.genes`.
const LISTED_GENES = 5;

const colours = new Map(study.colours);
const geneName = (gene) => study.genes.names[gene];
const geneLink = (gene) => link(() => geneFocus(gene), geneName(gene));
const termLink = (term, label) => link(() => termFocus(term), label);

function listLink(list, label = String(list)) {
  const colour = colours.get(list);
  return link(() => listFocus(list), ...(colour ? [swatch(colour)] : []), label);
}

const submoduleLink = (id, label = id) => link(() => submoduleFocus(id), label);

const link = (focus, ...children) => button("link", () => explore(focus()), ...children);

function sourceLink(collection, href) {
  if (!/^https?:/.test(href)) return collection;
  return element("a", { href, target: "_blank", rel: "noopener noreferrer", title: href }, `${collection}\u00a0↗`);
}

const NUMBER_FORMATS = {
  integer: count,
  decimal: (value) => (Math.abs(value) >= 100 ? count(Math.round(value)) : value.toFixed(2).replace("-", "−")),
  fine: (value) => value.toFixed(3).replace("-", "−"),
  percent: (value) => `${(100 * value).toFixed(1)}%`,
  p: (value) => (value > 0 && value < 0.001 ? value.toExponential(1) : value.toPrecision(3)),
};

const isNumber = (column) => column.kind in NUMBER_FORMATS;

function cellText({ kind, values }, row) {
  const value = values[row];
  if (value === null) return "";
  if (kind in NUMBER_FORMATS) return NUMBER_FORMATS[kind](value);
  if (kind === "flag") return value ? "yes" : "";
  if (kind === "source") return value[0];
  if (kind === "gene") return geneName(value);
  if (kind === "genes") return value.map(geneName).join(", ");
  return Array.isArray(value) ? value.join(", ") : String(value);
}

function cellContent(column, row) {
  const value = column.values[row];
  if (value === null) return "";
  if (column.kind === "gene") return geneLink(value);
  if (column.kind === "module") return listLink(value);
  if (column.kind === "submodule") return submoduleLink(value);
  if (column.kind === "group") return link(() => groupFocus(value), String(value));
  if (column.kind === "term") return termLink(value, value);
  if (column.kind === "source") return sourceLink(...value);
  if (column.kind !== "genes") return cellText(column, row);
  const listed = value.slice(0, LISTED_GENES);
  const entry = (gene, place) => element("span", { className: "unbroken" }, geneLink(gene), place < listed.length - 1 ? "," : "");
  const links = listed.flatMap((gene, place) => [place ? " " : "", entry(gene, place)]);
  const more = value.length - LISTED_GENES;
  return element("span", {}, ...links, more > 0 ? ` +${count(more)}` : "");
}
