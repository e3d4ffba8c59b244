// Finding genes, modules, groups and significant terms by any part of their names or ids.
const MODULE_QUERY = /^(?:joint |sub)?(?:module|mod|me?)\s*(?=[a-z]?\d)/;
let searchIndex;

function entry(kind, id, label, detail, ...names) {
  return { kind, id, label, detail, keys: distinct([label, ...names].map((name) => name.toLowerCase())) };
}

function searchable() {
  const geneEntries = ({ ids, names }, remark) =>
    ids.map((id, place) => ({
      ...entry("gene", id, names[place], [names[place] === id ? "" : id, remark].filter(Boolean).join(", "), id),
      dropped: Boolean(remark),
    }));
  const terms = new Map(
    TERM_TABLES.flatMap((table) => valuesOf(table, "term").map((term, row) => [term, valuesOf(table, "name")[row]])),
  );
  const groups = valuesOf("groups", "group").map((group, row) => [group, valuesOf("groups", "name")[row]]);
  return [
    ...[...study.modules.values()].map(({ id, label, name, genes }) =>
      entry("show", id, moduleTitle(id), counted(genes.length, "gene"), id, label, name ?? ""),
    ),
    ...geneEntries(study.genes, ""),
    ...[...terms].map(([term, name]) => entry("term", term, name, term, term)),
    ...groups.map(([group, name]) => entry("group", group, `Group ${group}: ${name}`, "", `group ${group}`)),
    ...geneEntries(study.dropped, "dropped in preparation"),
  ];
}

// The genes that the words of a pasted list name, those that were dropped, and the other words.
function genesNamed(text) {
  searchIndex ??= searchable();
  const words = distinct(text.split(/[\s,;]+/).filter(Boolean));
  const wanted = new Set(words.map((word) => word.toLowerCase()));
  const found = searchIndex.filter(({ kind, keys }) => kind === "gene" && keys.some((key) => wanted.has(key)));
  const known = new Set(found.flatMap(({ keys }) => keys));
  return {
    genes: found.filter(({ dropped }) => !dropped).map(({ id }) => study.genes.places.get(id)),
    dropped: found.filter(({ dropped }) => dropped),
    unknown: words.filter((word) => !known.has(word.toLowerCase())),
    words: words.length,
  };
}

function pastedList(text) {
  const { genes, dropped, unknown, words } = genesNamed(text);
  if (words < 2 || words - unknown.length < 2) return [];
  const others = dropped.length + unknown.length;
  return [
    entry("genes", text, `These ${counted(genes.length, "gene")}`, others ? `${count(others)} not analysed` : ""),
  ];
}

// Whole names first, then a pasted list, then names that start with the text, then the rest.
function matchesOf(text) {
  searchIndex ??= searchable();
  const query = text.toLowerCase().replace(/\s+/g, " ");
  const module = query.replace(MODULE_QUERY, "");
  const rank = ({ kind, id, keys }) => {
    if (keys.includes(query)) return 0;
    if (kind === "show" && id.toLowerCase() === module) return 1;
    return keys.some((key) => key.startsWith(query)) ? 2 : keys.some((key) => key.includes(query)) ? 3 : null;
  };
  const ranked = groupBy(searchIndex, rank);
  const [whole, numbered, starting, holding] = range(4).map((level) => ranked.get(level) ?? []);
  return [
    ...whole,
    ...numbered,
    ...pastedList(text),
    ...starting.sort((a, b) => textOrder(a.label, b.label)),
    ...holding,
  ];
}
