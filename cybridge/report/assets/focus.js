// A focus is what the reader picked: its genes, terms and lists light up in every view, and the panel describes it.
// A list is a module, or one of the gene lists that were enriched.
const PANEL_ITEMS = 12;
const PANEL_REGULATORS = 3;
const PANEL_GENES = 120;

function columnOf(table, key) {
  return study.tables[table]?.columns.find((column) => column.key === key);
}
const valuesOf = (table, key) => columnOf(table, key)?.values ?? [];

function rowsWhere(table, key, test) {
  return valuesOf(table, key).flatMap((value, row) => (test(value) ? [row] : []));
}

const enriched = (rows, key) => rows.map((row) => valuesOf("enrichment", key)[row]);
const distinct = (values) => [...new Set(values)];

function listName(list) {
  const row = valuesOf("modules", "module").indexOf(list);
  if (row < 0) return String(list);
  const name = valuesOf("modules", "name")[row];
  return name ? `Module ${list}: ${name}` : `Module ${list}`;
}

const submoduleRow = (id) => valuesOf("submodules", "submodule").indexOf(id);
const submoduleName = (id) => `${id}: ${valuesOf("submodules", "name")[submoduleRow(id)]}`;
const parentOf = (id) => id.slice(0, id.lastIndexOf("."));

// A link to each module and submodule from the top down to `id`, each on a line of its own.
function lineageLinks(id) {
  if (!id.includes(".")) return [element("div", {}, listLink(Number(id), listName(Number(id))))];
  return [...lineageLinks(parentOf(id)), element("div", {}, submoduleLink(id, submoduleName(id)))];
}

function submoduleListing(parent) {
  const [ids, sizes] = ["submodule", "size"].map((key) => valuesOf("submodules", key));
  const rows = rowsWhere("submodules", "submodule", (id) => parentOf(id) === String(parent));
  const describe = (row) => [submoduleLink(ids[row], submoduleName(ids[row])), aside(count(sizes[row]))];
  return listing("Submodules, with their sizes", rows, PANEL_ITEMS, describe);
}

function facts(table, row, leftOut) {
  const columns = row < 0 ? [] : study.tables[table].columns.filter((column) => !leftOut.includes(column.key));
  const pairs = columns
    .filter((column) => cellText(column, row))
    .flatMap((column) => [element("dt", {}, column.label), element("dd", {}, cellContent(column, row))]);
  return element("dl", {}, ...pairs);
}

// A heading and up to `most` items, with a link that shows the others.
function listing(heading, items, most, describe, className = "") {
  if (!items.length) return "";
  const entry = (item) => element("li", {}, ...describe(item));
  const list = element("ul", { className }, ...items.slice(0, most).map(entry));
  const showAll = () => {
    for (const item of items.slice(most)) list.append(entry(item));
    more.remove();
  };
  const more = items.length > most ? button("link quiet", showAll, `Show all ${count(items.length)}`) : "";
  return element("div", {}, element("h4", {}, `${heading} (${count(items.length)})`), list, more);
}

const aside = (text) => element("span", { className: "quiet" }, text);

function geneListing(heading, genes) {
  const rank = columnOf("genes", "membership")?.values ?? valuesOf("genes", "degree");
  const ordered = [...genes].sort((a, b) => (rank[b] ?? 0) - (rank[a] ?? 0));
  return listing(heading, ordered, PANEL_GENES, (gene) => [geneLink(gene)], "inline");
}

function termListing(rows) {
  const [terms, names, p] = ["term", "name", "p_adjusted"].map((key) => columnOf("enrichment", key));
  const ordered = [...rows].sort((a, b) => p.values[a] - p.values[b]);
  const describe = (row) => [termLink(terms.values[row], names.values[row]), aside(cellText(p, row))];
  return listing("Terms, with adjusted p", ordered, PANEL_ITEMS, describe);
}

function regulatorListings(table, key, id) {
  const [names, evidence] = ["regulator", "evidence"].map((own) => valuesOf(table, own));
  const rows = rowsWhere(table, key, (own) => own === id);
  const ranked = (kind, heading, figure) => {
    const describe = (row) => [names[row], aside(cellText(columnOf(table, figure), row))];
    return listing(heading, rows.filter((row) => evidence[row] === kind), PANEL_REGULATORS, describe);
  };
  return [
    ranked("targets", "Enriched targets, with adjusted p", "p_adjusted"),
    ranked("expression", "Factors that correlate with it", "correlation"),
    rows.length ? element("p", { className: "quiet" }, "Association, not proof of regulation.") : "",
  ];
}

// The genes linked to `gene`, strongest first, each with its row in the table of edges.
function partnersOf(gene) {
  const targets = valuesOf("edges", "target");
  return valuesOf("edges", "source").flatMap((source, row) =>
    source === gene || targets[row] === gene ? [{ partner: source === gene ? targets[row] : source, row }] : [],
  );
}

function partnerListing(partners) {
  const columns = ["spearman", "plain_spearman"].flatMap((key) => columnOf("edges", key) ?? []);
  const heading = `Partners, with ${columns.length > 1 ? "damped / plain " : ""}Spearman`;
  const describe = ({ partner, row }) => [
    geneLink(partner),
    aside(columns.map((one) => cellText(one, row)).join(" / ")),
  ];
  return listing(heading, partners, PANEL_ITEMS, describe);
}

function geneFocus(gene) {
  const partners = partnersOf(gene);
  const rows = rowsWhere("enrichment", "genes", (genes) => genes.includes(gene));
  const module = valuesOf("genes", "module")[gene] ?? null;
  return {
    title: geneName(gene),
    centre: study.genes.ids[gene],
    genes: [gene, ...partners.map(({ partner }) => partner)],
    terms: enriched(rows, "term"),
    lists: module === null ? [] : [module],
    details: [
      ...(module === null ? [] : lineageLinks(valuesOf("genes", "submodule")[gene] ?? String(module))),
      facts("genes", gene, ["gene", "module", "submodule"]),
      partnerListing(partners),
      termListing(rows),
    ],
  };
}

function listFocus(list) {
  const rows = rowsWhere("enrichment", "module", (module) => module === list);
  const members = rowsWhere("genes", "module", (module) => module === list);
  const genes = members.length ? members : distinct(enriched(rows, "genes").flat());
  return {
    title: listName(list),
    genes,
    terms: enriched(rows, "term"),
    lists: [list],
    details: [
      facts("modules", valuesOf("modules", "module").indexOf(list), ["module", "name", "size", "submodules"]),
      submoduleListing(list),
      ...regulatorListings("regulators", "module", list),
      termListing(rows),
      geneListing(members.length ? "Genes" : "Genes in these terms", genes),
    ],
  };
}

function submoduleFocus(id) {
  const genes = rowsWhere("genes", "submodule", (own) => `${own}.`.startsWith(`${id}.`));
  const [terms, names, p] = ["term", "name", "p_adjusted"].map((key) => columnOf("submodule_terms", key));
  const rows = rowsWhere("submodule_terms", "submodule", (own) => own === id);
  const describe = (row) => [names.values[row], aside(cellText(p, row))];
  return {
    title: `Submodule ${submoduleName(id)}`,
    genes,
    terms: rows.map((row) => terms.values[row]),
    lists: [parseInt(id)],
    details: [
      ...lineageLinks(parentOf(id)),
      facts("submodules", submoduleRow(id), ["submodule", "name", "size"]),
      submoduleListing(id),
      ...regulatorListings("submodule_regulators", "submodule", id),
      listing("Strongest terms, with adjusted p", rows, PANEL_ITEMS, describe),
      geneListing("Genes", genes),
    ],
  };
}

function termsFocus(title, rows, details) {
  const genes = distinct(enriched(rows, "genes").flat());
  const [terms, lists] = [enriched(rows, "term"), enriched(rows, "module")];
  return { title, genes, terms, lists, details: [...details, geneListing("Genes", genes)] };
}

function termFocus(term) {
  const rows = rowsWhere("enrichment", "term", (other) => other === term);
  const [lists, p] = ["module", "p_adjusted"].map((key) => columnOf("enrichment", key));
  const describe = (row) => [listLink(lists.values[row], listName(lists.values[row])), aside(cellText(p, row))];
  return termsFocus(enriched(rows, "name")[0] ?? term, rows, [
    facts("enrichment", rows[0] ?? -1, ["module", "name", "count", "fold", "p", "p_adjusted", "genes"]),
    listing("Found in, with adjusted p", rows, PANEL_ITEMS, describe),
  ]);
}

function groupFocus(group) {
  const rows = rowsWhere("enrichment", "groups", (groups) => groups.includes(group));
  const name = valuesOf("groups", "name")[valuesOf("groups", "group").indexOf(group)];
  return termsFocus(`Group ${group}: ${name}`, rows, [termListing(rows)]);
}
