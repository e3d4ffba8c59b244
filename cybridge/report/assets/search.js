// Finding a gene, a module or a significant term by any part of its name or id.
const MOST_MATCHES = 8;
let searchIndex;

function searchable() {
  const entry = (label, id, focus) => ({ label, id, focus, keys: [label.toLowerCase(), id.toLowerCase()] });
  const names = valuesOf("enrichment", "name");
  const terms = new Map(valuesOf("enrichment", "term").map((term, row) => [term, names[row]]));
  return [
    ...study.genes.ids.map((id, gene) => entry(geneName(gene), id, () => geneFocus(gene))),
    ...valuesOf("modules", "module").map((one) => entry(listName(one), `module ${one}`, () => listFocus(one))),
    ...valuesOf("submodules", "submodule").map((one) => entry(submoduleName(one), one, () => submoduleFocus(one))),
    ...[...terms].map(([term, name]) => entry(name, term, () => termFocus(term))),
  ];
}

// Whole names first, then those that start with `query`, then the rest.
function matchesOf(query) {
  searchIndex ??= searchable();
  const found = searchIndex.filter(({ keys }) => keys.some((key) => key.includes(query)));
  const rank = ({ keys }) => (keys.includes(query) ? 0 : keys.some((key) => key.startsWith(query)) ? 1 : 2);
  return [0, 1, 2].flatMap((level) => found.filter((match) => rank(match) === level));
}

function search() {
  const query = byId("search").value.trim().toLowerCase();
  const matches = query ? matchesOf(query) : [];
  const describe = ({ label, id, focus }) => [link(focus, label), label.toLowerCase().startsWith(id.toLowerCase()) ? "" : aside(id)];
  const none = element("p", {}, "No gene, module or significant term matches.");
  byId("matches").replaceChildren(...(query ? [listing("Matches", matches, MOST_MATCHES, describe) || none] : []));
  byId("matches").parentElement.scrollTop = 0;
  return matches;
}
