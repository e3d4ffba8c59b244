// A pick is what the reader chose. Its genes, terms and modules light up in every view, and the panel describes it.
const genesOf = (hits) => distinct(hits.flatMap(({ genes }) => genes));
const topModule = (id) => id.split(".")[0];
const modulesOf = (genes) => distinct(genes.map((gene) => valuesOf("genes", "module")[gene]));

// A link to each module and submodule from the top down to `id`, each on a line of its own.
const lineageLinks = (id) => lineage(id).map((one) => element("div", {}, moduleLink(one, moduleTitle(one), "show")));

function droppedPick(id) {
  const place = study.dropped.ids.indexOf(id);
  if (place < 0) return null;
  const { names, steps } = study.dropped;
  const said = "This gene is in the matrix, but was not analysed. Preparing the matrix left it out at this step:";
  const details = [names[place] === id ? "" : quiet(id, "p"), element("p", {}, said)];
  return { title: names[place], details: [...details, element("blockquote", {}, decode(steps)[place])] };
}

function genePick(id) {
  const gene = study.genes.places.get(id);
  if (gene === undefined) return droppedPick(id);
  const partners = partnersOf(gene);
  const hits = hitsWhere("genes", (genes) => genes.includes(gene));
  const columns = study.tables.genes.columns.filter(({ kind }) => kind === "module");
  const holders = distinct(columns.flatMap(({ values }) => lineage(values[gene]))).filter((one) =>
    study.modules.has(one),
  );
  return {
    title: geneName(gene),
    centre: id,
    genes: [gene, ...partners.map(({ partner }) => partner)],
    terms: hits.map(({ term }) => term),
    modules: modulesOf([gene]),
    details: [
      ...holders.map((one) => element("div", {}, moduleLink(one, moduleTitle(one), "show"))),
      holders.length || !study.modules.size ? "" : element("p", {}, "It is in no module."),
      facts("genes", gene, ["gene", id === geneName(gene) && "id", ...columns.map(({ key }) => key)]),
      partnerListing(gene, partners),
      termListing(geneName(gene), hits, true),
    ],
  };
}

// Genes as the reader typed or pasted them.
function genesPick(text) {
  const { genes, dropped, unknown } = genesNamed(text);
  const byModule = groupBy(genes, (gene) => valuesOf("genes", "module")[gene] ?? null);
  const modules = [...byModule.keys()]
    .filter((id) => id !== null)
    .sort((a, b) => byModule.get(b).length - byModule.get(a).length);
  const others = (title, entries) =>
    entries.length ? element("p", {}, element("b", {}, `${title}: `), ...separated(entries, ", ")) : "";
  return {
    title: counted(genes.length, "gene"),
    genes,
    modules,
    details: [
      others(
        "Dropped in preparation",
        dropped.map(({ id, label }) => link("gene", id, label)),
      ),
      others("Not found", unknown),
      moduleListing("Modules", "Chosen genes", modules, "With how many of these genes each holds", (id) =>
        byModule.get(id),
      ),
      geneListing("Genes", "Chosen", genes),
    ],
  };
}

function modulePick(id) {
  if (id === NO_MODULE) {
    const genes = rowsWhere("genes", "module", (module) => module === null);
    return { title: "Genes in no module", genes, details: [geneListing("Genes", "Unplaced", genes)] };
  }
  if (!study.modules.has(id)) return listPick(id);
  const { label, genes } = study.modules.get(id);
  const hits = hitsWhere("holder", (holder) => holder === id).filter(({ inList }) => !inList);
  const table = parentOf(id) ? "submodules" : "modules";
  const page = Object.assign(link("module", id, "Open its page"), { className: "button" });
  return {
    title: moduleTitle(id),
    genes,
    terms: hits.map(({ term }) => term),
    modules: modulesOf(genes),
    details: [
      ...lineageLinks(parentOf(id)),
      inNotebook ? "" : element("p", {}, page),
      facts(table, rowsAbout(table, id)[0], ["module", "submodule", "name", "size", "submodules"]),
      geneListing("Genes", label, genes, geneColumnsOf(id)),
      termListing(label, hits),
      moduleListing("Submodules", label, descendantsOf(id), "With their sizes"),
      ...regulatorListings(id),
    ],
  };
}

function hitsPick(title, hits, details, genesTitle = "Genes") {
  const genes = genesOf(hits);
  return {
    title,
    genes,
    terms: hits.map(({ term }) => term),
    modules: hits.filter(({ inList }) => !inList).map(({ holder }) => topModule(holder)),
    details: [...details, geneListing(genesTitle, title, genes)],
  };
}

function listPick(list) {
  const hits = hitsWhere("holder", (holder) => holder === list).filter(({ inList }) => inList);
  if (!hits.length) return study.colours.has(list) ? { title: list, details: ["It has no significant term."] } : null;
  return hitsPick(list, hits, [termListing(list, hits)], "Genes in these terms");
}

function termPick(term) {
  const hits = hitsWhere("term", (other) => other === term);
  if (!hits.length) return null;
  const [top, nested] = TERM_TABLES.map((table) => hits.filter((hit) => hit.table === table));
  const [{ table, row, name }] = [...top, ...nested];
  const ownFigures = ["module", "submodule", "name", "count", "fold", "p", "p_adjusted", "genes"];
  const details = [holderListing("Found in", term, top), holderListing("Found in submodules", term, nested)];
  return hitsPick(name, hits, [facts(table, row, ownFigures), ...details]);
}

function groupPick(group) {
  const name = valuesOf("groups", "name")[valuesOf("groups", "group").indexOf(Number(group))];
  const hits = hitsWhere("groups", (groups) => groups.includes(Number(group)));
  return name === undefined
    ? null
    : hitsPick(`Group ${group}: ${name}`, hits, [termListing(`Group ${group}`, hits, true)]);
}

const PICKS = new Map(
  Object.entries({
    gene: genePick,
    genes: genesPick,
    show: modulePick,
    module: modulePick,
    list: listPick,
    term: termPick,
    group: groupPick,
  }),
);

// The pick that an address names, or null for that of a section.
function pickAt(kind, id) {
  if (!PICKS.has(kind) || !id) return null;
  return PICKS.get(kind)(id) ?? { title: id, details: [element("p", {}, "This report has nothing of that name.")] };
}
