// The filters of a table. Each has a `control`, and gives the `test` that a row must pass.
const NO_MODULE = "none";

function textFilter(title, columns) {
  const control = element("input", { type: "search", placeholder: "Filter", ariaLabel: `Filter: ${title}` });
  const words = columns.filter((column) => !isNumber(column));
  const texts = [];
  const textOf = (row) => words.map((column) => cellText(column, row)).join("\n");
  const test = () => {
    const query = control.value.trim().toLowerCase();
    return (row) => !query || (texts[row] ??= textOf(row).toLowerCase()).includes(query);
  };
  return { control, test };
}

// By any module, submodule or list that the rows name. A module's rows include those of its submodules.
function moduleFilter(title, columns, rows) {
  const named = columns.filter(({ kind }) => kind === "module" || kind === "list");
  const isList = named[0]?.kind === "list";
  const own = distinct(named.flatMap(({ values }) => rows.map((row) => values[row]))).filter((id) => id !== null);
  const ids = isList ? own : distinct(own.flatMap(lineage)).filter((id) => study.modules.has(id));
  if (ids.length < 2) return null;
  const options = ids.sort(textOrder).map((id) => new Option(isList ? id : moduleTitle(id), id));
  const unplaced = (row) => named[0].values[row] === null;
  if (!isList && rows.some(unplaced)) options.push(new Option("No module", NO_MODULE));
  const every = new Option(isList ? `Every ${named[0].label.toLowerCase()}` : "Every module", "");
  const control = element(
    "select",
    { ariaLabel: `${isList ? named[0].label : "Module"}: ${title}` },
    every,
    ...options,
  );
  const test = () => {
    const chosen = control.value;
    const holds = (id) => id === chosen || (!isList && id?.startsWith(`${chosen}.`));
    if (!isList && chosen === NO_MODULE) return unplaced;
    return (row) => !chosen || named.some(({ values }) => holds(values[row]));
  };
  return { control, test };
}
