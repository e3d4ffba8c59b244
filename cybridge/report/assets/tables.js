// Sortable tables. Only one page of rows is in the document, but Copy and Download take all that pass the filters.
const PAGE_ROWS = 10;
const UNPAGED_ROWS = 25;
const WIDEST_COLUMN = 220;

function sortKeys(column) {
  if (column.kind === "genes") return column.values.map((genes) => genes.length);
  if (isNumber(column) || column.kind === "flag") return column.values;
  const texts = column.values.map((value, row) => (value === null ? null : cellText(column, row)));
  const sorted = distinct(texts.filter((text) => text !== null)).sort(textOrder);
  const places = new Map(sorted.map((text, place) => [text, place]));
  return texts.map((text) => places.get(text) ?? null);
}

function sortedRows(rows, column, descending) {
  const keys = sortKeys(column);
  const known = rows.filter((row) => keys[row] !== null);
  known.sort((a, b) => (descending ? keys[b] - keys[a] : keys[a] - keys[b]));
  return known.concat(rows.filter((row) => keys[row] === null));
}

// `container` holds the heading. `name` is that of the file.
function mountTable(container, name, columns, everyRow) {
  const step = everyRow.length <= UNPAGED_ROWS ? everyRow.length : PAGE_ROWS;
  const paged = everyRow.length > step;
  const filters = paged ? [moduleFilter(name, columns, everyRow), textFilter(name, columns)].filter(Boolean) : [];
  const body = element("tbody");
  const status = element("span", { className: "quiet", role: "status" });
  const previous = button("button", () => turn(previous, start - step), "Previous");
  const next = button("button", () => turn(next, start + step), "Next");
  let [ordered, shown, start] = [everyRow, everyRow, 0];

  // A module's name opens its page too, since its id is a small thing to aim at.
  const named = columns[0].kind === "module" && columns.find(({ key, label }) => key === "name" && label === "Name");
  const content = (column, row) =>
    column === named
      ? Object.assign(link("module", columns[0].values[row], cellText(column, row)), { tabIndex: -1 })
      : cellContent(column, row);

  function draw(from) {
    start = from;
    const rows = shown.slice(start, start + step);
    const cell = (column, row) =>
      element(
        "td",
        { className: isNumber(column) ? "number" : column.key === "name" ? "name" : column.kind },
        content(column, row),
      );
    body.replaceChildren(...rows.map((row) => element("tr", {}, ...columns.map((column) => cell(column, row)))));
    status.textContent = rows.length
      ? `${count(start + 1)}–${count(start + rows.length)} of ${count(shown.length)}`
      : "No row matches.";
    previous.disabled = start === 0;
    next.disabled = start + step >= shown.length;
  }

  function turn(pressed, from) {
    draw(from);
    if (pressed.disabled) (pressed === next ? previous : next).focus();
  }

  function applyFilters() {
    shown = filters.reduce((rows, { test }) => rows.filter(test()), ordered);
    draw(0);
  }

  const headers = columns.map((column) => {
    const sort = () => {
      const descending = header.ariaSort === "ascending";
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = descending ? "descending" : "ascending";
      ordered = sortedRows(everyRow, column, descending);
      applyFilters();
    };
    const header = element("th", { className: isNumber(column) ? "number" : "" }, button("", sort, column.label));
    return header;
  });

  const tools = takeaway(name, () => tableText(columns, shown));
  const genes = columns.filter(({ kind }) => kind === "gene" || kind === "genes");
  const shownGenes = () => distinct(shown.flatMap((row) => genes.flatMap(({ values }) => values[row] ?? [])));
  if (genes.length) tools.append(copyButton("Copy genes", () => genesText(shownGenes())));
  for (const { control } of filters) control.oninput = applyFilters;
  const controls = element("span", { className: "filters" }, ...filters.map(({ control }) => control));
  container.querySelector(".heading").append(tools, controls);

  const table = element("table", {}, element("thead", {}, element("tr", {}, ...headers)), body);
  const pager = element("div", { className: "pager", hidden: !paged }, previous, next, status);
  container.append(element("div", { className: "scroll" }, table), pager);
  if (!columns.some(({ key }) => key === "name")) container.style.maxWidth = `${WIDEST_COLUMN * columns.length}px`;
  draw(0);
  return container;
}
