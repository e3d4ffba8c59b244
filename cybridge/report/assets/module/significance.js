// Each gene's membership in a module, against how closely it follows a trait.
const HUB_NAMES = { lead: 14, line: 14 };

function significancePoints(module, trait) {
  const [membership, effects] = [decode(module.membership), decode(trait.effects)];
  return module.genes.map((gene, at) => ({ gene, x: membership[at], y: effects[gene] })).filter(({ y }) => y !== null);
}

function pearson(points) {
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [mx, my] = [mean(({ x }) => x), mean(({ y }) => y)];
  const spread = Math.sqrt(mean(({ x }) => (x - mx) ** 2) * mean(({ y }) => (y - my) ** 2));
  return mean(({ x, y }) => (x - mx) * (y - my)) / spread;
}

function significanceCaption(module, trait) {
  const correlation = pearson(significancePoints(module, trait));
  const together = Number.isFinite(correlation)
    ? ` The two correlate at r = ${NUMBER_FORMATS.decimal(correlation)}.`
    : "";
  const effect = trait.signed ? "its correlation with the trait" : "its association with the trait, from 0 to 1";
  return `A dot is a gene. Membership is its correlation with the eigengene, and significance ${effect}.${together} Genes of a module are not independent, so this has no p.`;
}

// The hubs lie close together, so their names are stacked in the margin, each at the end of a line.
function significanceChart(pages, module, trait, width) {
  const points = significancePoints(module, trait);
  const hubs = points.slice(0, pages.hubs).sort((a, b) => b.y - a.y);
  const longest = Math.max(0, ...hubs.map(({ gene }) => textWidth(geneName(gene), CHART_FONT)));
  const margin = Math.min(longest + HUB_NAMES.lead, width / 3);
  const { x, y, shapes, bottom } = axes(
    width - margin,
    8,
    { name: "Membership", values: points.map((point) => point.x) },
    { name: "Gene significance", values: points.map((point) => point.y) },
  );
  const dot = (point) => {
    const look = hubs.includes(point) ? { r: 4, stroke: INK } : { r: 3, opacity: 0.6 };
    const circle = shape("circle", { cx: x(point.x), cy: y(point.y), fill: module.colour ?? SOFT, ...look });
    return Object.assign(geneAnchor(point.gene, tooltip(geneName(point.gene)), circle), { tabIndex: -1 });
  };
  const left = width - margin + HUB_NAMES.lead / 2;
  let free = 0;
  const names = hubs.flatMap((hub, at) => {
    const top = Math.max(Math.min(y(hub.y), PLOT.height - (hubs.length - at - 1) * HUB_NAMES.line), free);
    const lines = paragraph(left + 3, top, geneName(hub.gene), width - left - 3);
    free = top + lines.length * HUB_NAMES.line;
    return [stroke(x(hub.x), y(hub.y), left, top, SOFT, { "stroke-width": 0.5 }), ...lines];
  });
  return chartOf(width, bottom, ...shapes, shape("g", { class: "genes" }, ...points.map(dot).reverse()), ...names);
}
