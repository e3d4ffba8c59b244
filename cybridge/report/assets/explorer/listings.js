// The lists of the side panel. Each holds all its items, shows the first few, and can be copied or downloaded.
const PANEL_ITEMS = 10;
const PANEL_REGULATORS = 3;
const PANEL_GENES = 40;
const ASSOCIATION_ONLY = "This is association, not proof of regulation.";
const TERM_TABLES = ["enrichment", "submodule_terms"];

// `tools` come from `takeaway`. `total` is how many there are, if the report holds fewer.
function listing(title, items, describe, tools, { note = "", most = PANEL_ITEMS, total = items.length, inline }) {
  if (!total) return "";
  const entries = (some) =>
    inline ? separated(some.map(describe), ", ") : some.map((item) => element("li", {}, ...describe(item)));
  const list = element(inline ? "p" : "ul", {}, ...entries(items.slice(0, most)));
  const showAll = () => {
    list.replaceChildren();
    for (const entry of entries(items)) list.append(entry);
    more.remove();
    (inline ? list.children[most] : list.children[most].querySelector("a"))?.focus({ preventScroll: true });
  };
  const more = items.length > most ? button("link", showAll, `Show all ${count(items.length)}`) : "";
  const size = items.length < total ? `${count(items.length)} of ${count(total)}` : count(total);
  const heading = element("div", { className: "heading" }, element("h4", {}, `${title} (${size})`), tools);
  return element("div", { className: "listing" }, heading, quiet(note, "p"), list, more);
}

const rowsTakeaway = (name, table, rows) => takeaway(name, () => tableText(study.tables[table].columns, rows));

// Copy gives the names, one on each line, and Download their rows of the table of genes.
function geneListing(title, owner, genes, columns = study.tables.genes.columns) {
  const tools = takeaway(
    `${owner} genes`,
    () => tableText(columns, genes),
    () => genesText(genes),
  );
  return listing(title, genes, geneLink, tools, { most: PANEL_GENES, inline: true });
}

// The rows of both tables of terms that pass `test` in the column `key`, strongest first. Each of these hits has its
// term, and the `holder` in which it is significant: a module, a submodule or a list.
function hitsWhere(key, test) {
  const hits = TERM_TABLES.filter((table) => table in study.tables).flatMap((table) => {
    const [holders] = study.tables[table].columns;
    const [terms, names, p, genes] = ["term", "name", "p_adjusted", "genes"].map((own) => valuesOf(table, own));
    return rowsWhere(table, key === "holder" ? holders.key : key, test).map((row) => {
      const [holder, inList] = [holders.values[row], holders.kind === "list"];
      return { table, row, holder, inList, term: terms[row], name: names[row], p: p[row], genes: genes[row] };
    });
  });
  return hits.sort((a, b) => a.p - b.p);
}

function hitsTakeaway(name, hits) {
  const text = () => {
    const source = study.tables[hits[0].table].columns.filter(({ key }) => key !== "groups");
    const columns = source.map((column, place) => {
      const own = ({ table }) => (place ? columnOf(table, column.key) : study.tables[table].columns[0]);
      return { ...column, values: hits.map((hit) => own(hit).values[hit.row]) };
    });
    return tableText(columns, range(hits.length));
  };
  return takeaway(name, text);
}

// Each term once. With `where`, it says in which modules or lists the term is significant.
function termListing(owner, hits, where) {
  const figure = ({ holder, p }) => `${where ? `${holder}: ` : ""}${NUMBER_FORMATS.p(p)}`;
  const describe = (own) => {
    const term = link("term", own[0].term, own[0].name);
    return where ? [element("div", {}, term, quiet(own.map(figure).join("; "), "div"))] : [term, quiet(figure(own[0]))];
  };
  const holder = hits[0]?.inList ? study.tables.enrichment.columns[0].label.toLowerCase() : "module or submodule";
  const note = where ? `With the adjusted p in each ${holder}` : "With the adjusted p";
  const terms = [...groupBy(hits, ({ term }) => term).values()];
  return listing("Terms", terms, describe, hitsTakeaway(`${owner} terms`, hits), { note });
}

function holderListing(title, term, hits) {
  const describe = ({ holder, inList, p }) => [
    inList ? listLink(holder) : moduleLink(holder, moduleTitle(holder), "show"),
    quiet(NUMBER_FORMATS.p(p)),
  ];
  return listing(title, hits, describe, hitsTakeaway(`${term} ${title}`, hits), { note: "With the adjusted p" });
}

// Modules and submodules, each with its size or with the `genes` given for it.
function moduleListing(title, owner, ids, note, genesOf = (id) => study.modules.get(id).genes) {
  const describe = (id) => [moduleLink(id, moduleTitle(id), "show"), quiet(count(genesOf(id).length))];
  const columns = [
    { label: "Module", kind: "text", values: ids },
    { label: "Name", kind: "text", values: ids.map((id) => study.modules.get(id).name) },
    { label: "Genes", kind: "genes", values: ids.map(genesOf) },
  ];
  const tools = takeaway(`${owner} ${title}`, () => tableText(columns, range(ids.length)));
  return listing(title, ids, describe, tools, { note });
}

function regulatorListings(id) {
  const table = parentOf(id) ? "submodule_regulators" : "regulators";
  const [names, evidence] = ["regulator", "evidence"].map((key) => valuesOf(table, key));
  const ranked = (kind, title, figure, what) => {
    const rows = rowsAbout(table, id).filter((row) => evidence[row] === kind);
    const describe = (row) => [names[row], quiet(cellText(columnOf(table, figure), row))];
    const note = `With ${what}. ${ASSOCIATION_ONLY}`;
    return listing(title, rows, describe, rowsTakeaway(`${id} ${title}`, table, rows), {
      note,
      most: PANEL_REGULATORS,
    });
  };
  return [
    ranked("targets", "Regulators by targets", "p_adjusted", "the adjusted p of their known targets"),
    ranked("expression", "Regulators by expression", "correlation", "their correlation with the eigengene"),
  ];
}

// The genes linked to `gene`, strongest first, each with its row in the table of edges.
function partnersOf(gene) {
  const [sources, targets] = [valuesOf("edges", "source"), valuesOf("edges", "target")];
  const rows = ["source", "target"].flatMap((end) => rowsWhere("edges", end, (own) => own === gene));
  return rows
    .sort((a, b) => a - b)
    .map((row) => ({ row, partner: sources[row] === gene ? targets[row] : sources[row] }));
}

function partnerListing(gene, partners) {
  const keys = columnOf("edges", "spearman_a") ? ["spearman_a", "spearman_b"] : ["spearman", "plain_spearman"];
  const columns = keys.flatMap((key) => columnOf("edges", key) ?? []);
  const describe = ({ partner, row }) => [
    geneLink(partner),
    quiet(columns.map((one) => cellText(one, row)).join(" / ")),
  ];
  const rows = partners.map(({ row }) => row);
  const tools = takeaway(
    `${geneName(gene)} partners`,
    () => tableText(study.tables.edges.columns, rows),
    () => genesText(partners.map(({ partner }) => partner)),
  );
  const note = columns.map(({ label }) => label).join(" / ");
  return listing("Partners", partners, describe, tools, { note, total: valuesOf("genes", "degree")[gene] ?? 0 });
}
