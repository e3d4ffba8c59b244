// What is known of each module and submodule. 3.a.b lies within 3.a, and that within 3.
const parentOf = (id) => id.split(".").slice(0, -1).join(".");
const lineage = (id) => (id ? [...lineage(parentOf(id)), id] : []);
const submodulesOf = (id) => [...study.modules.keys()].filter((other) => parentOf(other) === id).sort(textOrder);
const descendantsOf = (id) => [...study.modules.keys()].filter((other) => other.startsWith(`${id}.`)).sort(textOrder);

function moduleTitle(id) {
  const { label, name } = study.modules.get(id);
  return name ? `${label}: ${name}` : label;
}

// The rows of a table that name the module in any column.
function rowsAbout(table, id) {
  const columns = study.tables[table]?.columns.filter((column) => column.kind === "module") ?? [];
  const rows = columns.flatMap((column) => rowsWhere(table, column.key, (own) => own === id));
  return distinct(rows).sort((a, b) => a - b);
}

// Module by module and the hubs first, and then the genes that are in none.
const genesByModule = () =>
  distinct([...[...study.modules.values()].flatMap(({ genes }) => genes), ...range(study.genes.ids.length)]);

// The table of all genes, with their membership in this module in place of that in their own.
function geneColumnsOf(id) {
  const { genes, membership } = study.modules.get(id);
  const values = study.genes.ids.map(() => null);
  decode(membership).forEach((value, place) => (values[genes[place]] = value));
  const own = { key: "membership", label: `Membership in ${id}`, kind: "fine", values };
  const others = study.tables.genes.columns.filter(({ key }) => !["membership", "module_hub"].includes(key));
  const place = others.findLastIndex(({ kind }) => kind === "gene" || kind === "id") + 1;
  return values.some((value) => value !== null) ? others.toSpliced(place, 0, own) : others;
}
