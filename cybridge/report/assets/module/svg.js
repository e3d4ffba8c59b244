// Making the SVG of a module's charts. They are drawn at the width that they get, so text keeps its size on a phone.
const CHART_FONT = 12;
const CHART_LINE = 15;
const SOFT = "#5a6675";
const FAINT = "#c5ccd5";

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, typeof value === "number" ? Number(value.toFixed(2)) : value);
  }
  made.append(...children);
  return made;
}

const chartOf = (width, height, ...children) =>
  shape("svg", { width, height, "font-family": FONT, "font-size": CHART_FONT, fill: INK }, ...children);

// `y` is the middle of the text.
const label = (x, y, text, anchor = "start", attributes = {}) =>
  shape("text", { x, y: y + CHART_FONT * 0.35, "text-anchor": anchor, ...attributes }, text);

// Wrapped to `width`, from the line at `y` down.
const paragraph = (x, y, text, width, anchor) =>
  wrapped(text, CHART_FONT, width).map((line, row) => label(x, y + row * CHART_LINE, line, anchor));

const stroke = (x1, y1, x2, y2, colour, attributes = {}) =>
  shape("line", { x1, y1, x2, y2, stroke: colour, ...attributes });

const block = (x, y, width, height, fill) => shape("rect", { x, y, width, height, fill });

const tooltip = (text) => shape("title", {}, text);

const geneAnchor = (gene, ...children) => shape("a", { href: address("gene", study.genes.ids[gene]) }, ...children);

// A key of `entries`, each with a `text` and a `mark` that draws itself at a point. It flows in rows from `top`.
function chartKey(entries, top, width) {
  let [x, y] = [0, top + CHART_LINE / 2];
  const shapes = entries.flatMap(({ text, mark, starts }) => {
    const indent = mark ? 22 : 0;
    const length = indent + textWidth(text, CHART_FONT);
    if (x && (starts || x + length > width)) [x, y] = [0, y + CHART_LINE + 2];
    const lines = paragraph(x + indent, y, text, width - indent);
    const drawn = [...(mark ? [mark(x + 9, y)] : []), ...lines];
    [x, y] = [x + length + 12, y + (lines.length - 1) * CHART_LINE];
    return drawn;
  });
  return { shapes, bottom: entries.length ? y + CHART_LINE / 2 + 2 : top };
}

const squareMark = (fill) => (x, y) => block(x - 5, y - 5, 10, 10, fill);

function levelEntries({ name, levels, colours }) {
  const entries = levels.map((text, level) => ({ text, mark: squareMark(colours[level]) }));
  return [{ text: `${name}:`, starts: true }, ...entries];
}

const shortNumber = (value) => signed(String(Number(value.toPrecision(6))));
