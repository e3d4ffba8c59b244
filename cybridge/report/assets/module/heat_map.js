// The heat map of a module's top genes, with the traits above it.
const HEAT = { row: 15, gap: 5, low: "#2166ac", middle: "#f7f7f7", high: "#b2182b" };
const MEASURE = { low: "#e3e6ea", high: "#2b3440", none: "#ffffff" };

const heatColour = (share) => mixed(HEAT.middle, share < 0 ? HEAT.low : HEAT.high, Math.abs(share));

function heatMapCaption(pages, module) {
  const page = pages.pages[module.id];
  const chart = pages.charts[page.chart];
  const most = Math.max(...chart.columns.sizes);
  const some =
    page.heat.length < module.genes.length
      ? `The ${page.heat.length} of highest membership among its ${count(module.genes.length)} genes`
      : "All its genes";
  const column = most > 1 ? `A column is the mean of up to ${count(most)} samples` : "A column is a sample";
  return `${some}, each standardised and rounded to ${pages.shades.step} standard deviations. ${column}.`;
}

// A trait's colour in each column, and its entries in the key.
function traitBar(bar) {
  if (bar.levels.length)
    return { colours: bar.values.map((level) => bar.colours[level] ?? MEASURE.none), entries: levelEntries(bar) };
  const [low, high] = extent(bar.values.filter((value) => value !== null));
  const colourOf = (value) =>
    value === null ? MEASURE.none : mixed(MEASURE.low, MEASURE.high, (value - low) / (high - low || 1));
  const levels = [shortNumber(Number(low.toPrecision(3))), `to ${shortNumber(Number(high.toPrecision(3)))}`];
  return {
    colours: bar.values.map(colourOf),
    entries: levelEntries({ ...bar, levels, colours: [MEASURE.low, MEASURE.high] }),
  };
}

function heatMapChart(pages, module, width) {
  const page = pages.pages[module.id];
  const { sizes, bars } = pages.charts[page.chart].columns;
  const { step, steps } = pages.shades;
  const genes = module.genes.slice(0, page.heat.length);
  const names = [...bars.map(({ name }) => name), ...genes.map(geneName)];
  const left = Math.min(8 + Math.max(...names.map((name) => textWidth(name, CHART_FONT))), 0.45 * width);
  const edges = range(sizes.length + 1).map((column) => left + (column * (width - left)) / sizes.length);
  let top = 0;

  // A row is as high as its name, if that has to be wrapped.
  function row(name, colours, kind) {
    const lines = paragraph(left - 6, top + HEAT.row / 2, name, left - 7, "end");
    const height = lines.length * HEAT.row;
    const cells = colours.map((fill, column) =>
      block(edges[column], top, edges[column + 1] - edges[column], height, fill),
    );
    top += height;
    return [shape("g", { class: kind, "shape-rendering": "crispEdges" }, ...cells), ...lines];
  }

  const traits = bars.map(traitBar);
  const above = bars.flatMap(({ name }, at) => row(name, traits[at].colours, "trait"));
  top += bars.length && HEAT.gap;
  const rows = genes.flatMap((gene, at) => {
    const [cells, ...name] = row(
      geneName(gene),
      page.heat[at].map((value) => heatColour(value / steps)),
      "cells",
    );
    return [cells, geneAnchor(gene, ...name)];
  });
  const shades = [-steps, -2, 0, 2, steps];
  const levels = shades.map(
    (shade) => `${shade === -steps ? "≤ " : shade === steps ? "≥ " : ""}${shortNumber(shade * step)}`,
  );
  const scale = levelEntries({
    name: "Standard deviations",
    levels,
    colours: shades.map((shade) => heatColour(shade / steps)),
  });
  const key = chartKey([...traits.flatMap(({ entries }) => entries), ...scale], top + 8, width);
  return chartOf(width, key.bottom, ...above, ...rows, ...key.shapes);
}
