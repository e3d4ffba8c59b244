// The page of one module or submodule. It is drawn when it is first asked for, and kept while the reader follows links.
const FIRST_TABLES = [
  "preservation",
  "submodule_preservation",
  "consensus",
  "submodule_consensus",
  "changed_pairs",
  "associations",
  "submodule_associations",
  "changed_modules",
  "unchanged_modules",
];
let modulePages;
let shownPage = { id: null };

// A chart with its heading, its caption, and the command that draws it for a journal. `choices` name its variants.
function chartFigure(module, { title, plot, choices = [], choice = 0, chart, caption, option = () => "" }) {
  const [holder, words, command] = [element("div"), element("div"), element("code", { className: "command" })];
  const select = element("select", { ariaLabel: `${title}: trait`, hidden: choices.length < 2 });
  select.append(...choices.map((text, place) => new Option(text, place, false, place === choice)));
  const draw = () => {
    const chosen = Number(select.value);
    holder.replaceChildren(chart(chosen, holder.clientWidth));
    words.textContent = caption(chosen);
    const parts = ["cybridge plot FOLDER", plot, `--module ${module.id}`, option(chosen), `-o ${plot}.pdf`];
    command.replaceChildren(
      ...separated(
        parts.filter(Boolean).map((part) => element("span", {}, part)),
        " ",
      ),
    );
  };
  const save = () => {
    const text = new XMLSerializer().serializeToString(holder.firstChild);
    download(new Blob([text], { type: "image/svg+xml" }), `${module.label} ${title}.svg`);
  };
  select.onchange = draw;
  const heading = element(
    "div",
    { className: "heading" },
    element("h2", {}, title),
    button("link", save, "Save SVG"),
    select,
  );
  const under = element("figcaption", { className: "quiet" }, words, "For a journal: ", command);
  return { figure: element("figure", { id: `chart-${plot}` }, heading, holder, under), draw };
}

function moduleCharts(pages, module) {
  const page = pages.pages[module.id];
  if (!page) return [];
  const { charts, traits } = pages;
  const described = [
    {
      title: "Eigengene",
      plot: "eigengene",
      choices: charts.map((chart) => `By ${chartName(chart)}`),
      choice: page.chart,
      chart: (chosen, width) => eigengeneChart(pages, module, chosen, width),
      caption: (chosen) => eigengeneCaption(pages, charts[chosen]),
      option: (chosen) => charts[chosen].option,
    },
    page.heat && {
      title: "Top genes",
      plot: "heatmap",
      chart: (_, width) => heatMapChart(pages, module, width),
      caption: () => heatMapCaption(pages, module),
    },
    page.network && {
      title: "Hub network",
      plot: "hub_network",
      chart: (_, width) => hubsChart(pages, module, width),
      caption: () => hubsCaption(pages, module),
    },
    page.trait && {
      title: "Membership and significance",
      plot: "membership",
      choices: traits.map(({ name }) => `For ${name}`),
      choice: traits.findIndex(({ name }) => name === page.trait),
      chart: (chosen, width) => significanceChart(pages, module, traits[chosen], width),
      caption: (chosen) => significanceCaption(module, traits[chosen]),
      option: (chosen) => traits[chosen].option,
    },
  ];
  return described.filter(Boolean).map((one) => chartFigure(module, one));
}

// Without the columns that are empty, or that only name this module.
function pageTable(module, key, title, columns, rows, caption = "") {
  if (!rows.length) return "";
  const isOwn = ({ kind, key: column }, value) =>
    kind === "module" ? value === module.id : column === "name" && !TERM_TABLES.includes(key) && value === module.name;
  const telling = columns.filter((column) =>
    rows.some((row) => cellText(column, row) && !isOwn(column, column.values[row])),
  );
  const heading = element("div", { className: "heading" }, element("h2", {}, `${title} (${count(rows.length)})`));
  const container = element("div", { className: "table", id: `page-${key}` }, heading, quiet(caption, "p"));
  return mountTable(container, `${module.label} ${title}`, telling, rows);
}

// The rows about this module in every table that has some.
function moduleTables(module) {
  const tables = Object.entries(study.tables).filter(([, table]) => table.pageTitle);
  tables.sort(([a], [b]) => FIRST_TABLES.includes(b) - FIRST_TABLES.includes(a));
  return tables.map(([key, { pageTitle, columns }]) =>
    pageTable(
      module,
      key,
      pageTitle,
      columns,
      rowsAbout(key, module.id),
      key.endsWith("regulators") ? ASSOCIATION_ONLY : "",
    ),
  );
}

function submoduleTable(module) {
  const ids = descendantsOf(module.id);
  const rows = rowsWhere("submodules", "submodule", (id) => ids.includes(id));
  if (rows.length) return pageTable(module, "submodules", "Submodules", study.tables.submodules.columns, rows);
  const columns = [
    { key: "module", label: "Submodule", kind: "module", values: ids },
    { key: "name", label: "Name", kind: "text", values: ids.map((id) => study.modules.get(id).name) },
    { key: "size", label: "Genes", kind: "integer", values: ids.map((id) => study.modules.get(id).genes.length) },
  ];
  return pageTable(module, "submodules", "Submodules", columns, range(ids.length));
}

function keyFigures(module) {
  const table = parentOf(module.id) ? "submodules" : "modules";
  const [row] = rowsAbout(table, module.id);
  const own = row === undefined ? [] : ["explained", "stability"].flatMap((key) => columnOf(table, key) ?? []);
  const terms = hitsWhere("holder", (holder) => holder === module.id).filter(({ inList }) => !inList);
  const tested = study.tables.enrichment?.columns[0].kind === "module";
  const figures = [
    ["genes", count(module.genes.length)],
    ...own.map((column) => [
      column.key === "stability" ? "stability, from 0 to 1" : "variance explained",
      cellText(column, row),
    ]),
    ["significant terms", tested ? count(terms.length) : ""],
    ...["preservation", "submodule_preservation"].flatMap((key) =>
      rowsAbout(key, module.id).map((own) => ["preservation", valuesOf(key, "verdict")[own]]),
    ),
  ];
  const figure = ([caption, text]) => element("div", {}, element("dt", {}, caption), element("dd", {}, text));
  return element("dl", { className: "figures" }, ...figures.filter(([, text]) => text).map(figure));
}

// The way up to its parents, and across to its neighbours.
function trail({ id }) {
  const family = (one) => /^\D*/.exec(one)[0];
  const siblings = submodulesOf(parentOf(id)).filter((other) => family(other) === family(id));
  const beside = (by, text) =>
    siblings[siblings.indexOf(id) + by] ? link("module", siblings[siblings.indexOf(id) + by], text) : "";
  const home = element("a", { href: family(id) ? "#comparison" : "#modules" }, "All modules");
  const parents = lineage(parentOf(id)).map((one) => moduleLink(one, moduleTitle(one)));
  const show = link("show", id, "Show in the network");
  return element(
    "div",
    { className: "trail" },
    element("span", {}, ...separated([home, ...parents], " › ")),
    show,
    beside(-1, "‹ Previous"),
    beside(1, "Next ›"),
  );
}

async function showPage(id) {
  const pages = await (modulePages ??= unpack("pages"));
  const page = byId("page");
  if (shownPage.id !== id) {
    const module = study.modules.get(id);
    const charts = moduleCharts(pages, module);
    page.replaceChildren(
      trail(module),
      landing("h1", swatch(module.colour), moduleTitle(id)),
      keyFigures(module),
      element("div", { className: "charts" }, ...charts.map(({ figure }) => figure)),
      ...moduleTables(module),
      submoduleTable(module),
      pageTable(module, "genes", "Genes", geneColumnsOf(id), module.genes),
    );
    shownPage = { id, charts, width: 0 };
  }
  drawCharts();
  return page;
}

function drawCharts() {
  const width = byId("page")?.clientWidth;
  if (!width || !shownPage.id || width === shownPage.width) return;
  shownPage.width = width;
  for (const { draw } of shownPage.charts) draw();
}

addEventListener("resize", drawCharts);
