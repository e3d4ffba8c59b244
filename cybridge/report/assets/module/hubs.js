// The network of a module's top genes, with its hubs in the middle.
const HUB_NETWORK = { height: 290, positive: "#8f97a1", negative: "#c2378f", dashes: "4 3" };

const edgeWidth = (correlation) => 0.4 + 2.8 * correlation ** 2;

function hubsCaption(pages, module) {
  const drawn = pages.pages[module.id].network.places.length;
  const some =
    drawn < module.genes.length
      ? `The ${drawn} of highest membership among its ${count(module.genes.length)} genes`
      : "All its genes";
  return `${some}, with each one's two strongest correlations and the strongest of the network's edges among them.`;
}

function hubsKey(edges, colour) {
  const line = (ink, attributes) => (x, y) => stroke(x - 9, y, x + 9, y, ink, { "stroke-width": 2, ...attributes });
  const { positive, negative, dashes } = HUB_NETWORK;
  const entries = [
    [true, "Hub", (cx, cy) => shape("circle", { cx, cy, r: 5, fill: colour, stroke: INK, "stroke-width": 2 })],
    [edges.some((edge) => edge.inNetwork), "Edge of the network", line(positive)],
    [
      edges.some((edge) => !edge.inNetwork),
      "Strong correlation, but no edge",
      line(positive, { "stroke-dasharray": dashes }),
    ],
    [edges.some((edge) => edge.correlation < 0), "Negative", line(negative)],
    ...[0.5, 0.9].map((r) => [true, `|r| = ${r}`, line(positive, { "stroke-width": edgeWidth(r) })]),
  ];
  return entries.filter(([shown]) => shown).map(([, text, mark]) => ({ text, mark }));
}

function hubsChart(pages, module, width) {
  const { places, edges: packed } = pages.pages[module.id].network;
  const { height, positive, negative, dashes } = HUB_NETWORK;
  const [genes, colour] = [module.genes.slice(0, places.length), module.colour ?? FAINT];
  const longest = Math.max(...genes.map((gene) => textWidth(geneName(gene), CHART_FONT)));
  const reach = [clamp(width / 2 - longest / 2 - 6, width / 4, 240), height / 2 - 22];
  const points = places.map(([x, y]) => [
    width / 2 + (reach[0] * x) / pages.scale,
    height / 2 - (reach[1] * y) / pages.scale,
  ]);
  const edges = packed.map(([a, b, value, inNetwork]) => ({ a, b, correlation: value / pages.scale, inNetwork }));
  const line = ({ a, b, correlation, inNetwork }) => {
    const look = {
      "stroke-width": edgeWidth(correlation),
      opacity: 0.6,
      ...(!inNetwork && { "stroke-dasharray": dashes }),
    };
    const made = stroke(...points[a], ...points[b], correlation < 0 ? negative : positive, { class: "edge", ...look });
    made.append(tooltip(`${geneName(genes[a])} and ${geneName(genes[b])}: r = ${NUMBER_FORMATS.decimal(correlation)}`));
    return made;
  };
  const node = (gene, at) => {
    const [[cx, cy], isHub] = [points[at], at < pages.hubs];
    const dot = shape("circle", {
      cx,
      cy,
      r: isHub ? 8 : 6,
      fill: colour,
      stroke: isHub ? INK : "#fff",
      "stroke-width": 2,
    });
    const halo = {
      stroke: "#fff",
      "stroke-width": 3,
      "paint-order": "stroke",
      "font-weight": isHub ? "bold" : "normal",
    };
    return geneAnchor(gene, dot, label(cx, cy + (cy < height / 2 ? -15 : 16), geneName(gene), "middle", halo));
  };
  const key = chartKey(hubsKey(edges, colour), height + 4, width);
  return chartOf(width, key.bottom, ...edges.map(line), ...genes.map(node), ...key.shapes);
}
