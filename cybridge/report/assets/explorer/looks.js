// The colour, size and shape that a Cytoscape.js stylesheet gives to each element, for painting them as a crowd.
const SELECTOR = /^(node|edge)\[(\w+)(?: (=|>=|>) (.+))?\]$/;
const COMPARISONS = { ">=": (a, b) => a >= b, ">": (a, b) => a > b };
const LOOKS = {
  node: {
    "background-color": "colour",
    "border-color": "border",
    "border-width": "borderWidth",
    "font-size": "font",
    "text-valign": "side",
    shape: "shape",
    width: "size",
  },
  edge: { "line-color": "colour", "line-opacity": "opacity", "line-style": "shape", width: "size" },
};

// A function from an element's data to the value of a property.
function styleValue(value) {
  const [, mapper, inside] = /^(data|mapData)\((.*)\)$/.exec(value) ?? [];
  if (!mapper) return () => value;
  if (mapper === "data") return (data) => data[inside];
  const [column, low, high, from, to] = inside.split(",").map((part) => (isNaN(part) ? part : Number(part)));
  return (data) => {
    const share = clamp((data[column] - low) / (high - low), 0, 1);
    return typeof from === "string" ? mixed(from, to, share) : from + share * (to - from);
  };
}

// Set `look` on each of `items`, which are all nodes or all edges.
function applyLooks(stylesheet, kind, items) {
  const byValue = {}; // A style has a rule for each module, so the items are not searched anew for each.
  function chosenBy(column, sign, operand) {
    if (!sign) return items.filter(({ data }) => column in data);
    const wanted = JSON.parse(operand);
    if (sign === "=") return (byValue[column] ??= groupBy(items, ({ data }) => data[column])).get(wanted) ?? [];
    return items.filter(({ data }) => COMPARISONS[sign](data[column], wanted));
  }

  const usual = stylesheet.find(({ selector }) => selector === kind).style;
  const look = Object.fromEntries(Object.entries(LOOKS[kind]).map(([property, name]) => [name, usual[property]]));
  for (const item of items) item.look = { ...look };
  for (const { selector, style } of stylesheet) {
    const [, subject, column, sign, operand] = SELECTOR.exec(selector) ?? [];
    if (subject !== kind) continue;
    const chosen = chosenBy(column, sign, operand);
    for (const property of Object.keys(style).filter((one) => one in LOOKS[kind])) {
      const [name, valueOf] = [LOOKS[kind][property], styleValue(style[property])];
      for (const item of chosen) item.look[name] = valueOf(item.data);
    }
  }
}
