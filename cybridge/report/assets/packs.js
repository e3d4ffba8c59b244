// The page's data, as report/packing.py packed them. A column is decoded when it is first read.
const study = JSON.parse(byId("study").textContent);
const wholePage = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

async function unpack(name) {
  const text = atob(byId(`pack-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

function decode({ numbers, levels, scale, lengths, exponents, missing }) {
  if (levels) return numbers.map((code) => levels[code] ?? null);
  if (lengths) {
    let end = 0;
    return lengths.map((length) => numbers.slice(end, (end += length)));
  }
  const value = exponents ? (number, row) => Number(`${number}e${exponents[row]}`) : (number) => number / scale;
  return numbers.map((number, row) => (number === missing ? null : value(number, row)));
}

// A table's rows as objects, without their empty cells.
function records(table) {
  const columns = Object.entries(table).map(([key, packed]) => [key, decode(packed)]);
  const rows = columns[0][1].map(() => ({}));
  for (const [key, values] of columns) values.forEach((value, row) => value === null || (rows[row][key] = value));
  return rows;
}

function lazyColumn({ packed, ...described }) {
  let values;
  return {
    ...described,
    get values() {
      return (values ??= decode(packed));
    },
  };
}

// Genes are known by their positions in `study.genes`, and modules and submodules by their ids as text.
async function unpackFindings() {
  const { modules, ...findings } = await unpack("findings");
  Object.assign(study, findings);
  for (const table of Object.values(study.tables)) table.columns = table.columns.map(lazyColumn);
  study.genes.places = new Map(study.genes.ids.map((id, place) => [id, place]));
  study.modules = new Map(modules.map((module) => [module.id, module]));
  study.colours = new Map(study.colours);
}

const columnOf = (table, key) => study.tables[table]?.columns.find((column) => column.key === key);
const valuesOf = (table, key) => columnOf(table, key)?.values ?? [];

function rowsWhere(table, key, test) {
  const rows = [];
  valuesOf(table, key).forEach((value, row) => test(value) && rows.push(row));
  return rows;
}
