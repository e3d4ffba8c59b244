// What one view holds, which of it is lit, and what lies where. Positions are in the view's own units.
const AIM_SLACK = 2;
const SMALLEST_AIM = 4;

const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const holds = (region, { position }) => distance(position, region.position) <= region.data.diameter / 2;
const pointBox = ({ x, y }, radius = 0) => ({
  left: x - radius,
  right: x + radius,
  top: y - radius,
  bottom: y + radius,
});

function union(boxes) {
  const all = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { left, right, top, bottom } of boxes) {
    all.left = Math.min(all.left, left);
    all.right = Math.max(all.right, right);
    all.top = Math.min(all.top, top);
    all.bottom = Math.max(all.bottom, bottom);
  }
  return all;
}

// A node, edge or region as Cytoscape.js takes it.
function asElement({ id, data, position, classes, from, to }) {
  if (from) return { data: { ...data, id: `e${from.id}-${to.id}`, source: `n${from.id}`, target: `n${to.id}` } };
  return { data: { id: `n${id}`, ...data }, position: { ...position }, classes };
}

// Edges of one kind share their data and their look.
class Edge {
  constructor(from, to, kind) {
    this.from = from;
    this.to = to;
    this.kind = kind;
  }

  get data() {
    return this.kind.data;
  }

  get look() {
    return this.kind.look;
  }
}

class Scene {
  constructor(view) {
    this.view = view;
    const { x, y, ...nodes } = view.nodes;
    const [xs, ys] = [x, y].map(decode);
    this.nodes = records(nodes).map((data, id) => ({ id, data, position: { x: xs[id], y: ys[id] }, look: null }));
    this.kinds = records(view.kinds).map((data) => ({ data, look: null }));
    const [sources, targets, kinds] = [view.edges.source, view.edges.target, view.edges.kind].map(decode);
    this.edges = kinds.map(
      (kind, row) => new Edge(this.nodes[sources[row]], this.nodes[targets[row]], this.kinds[kind]),
    );
    this.discs = view.regions.filter(({ data }) => !("caption" in data));
    this.captions = view.regions.filter(({ data }) => "caption" in data);
    for (const caption of this.captions)
      caption.look = { size: caption.data.diameter, font: caption.data.font, side: "top" };
    this.light(() => false);
    this.setStyle(Object.keys(view.styles)[0]);
  }

  setStyle(name) {
    this.style = name;
    this.stylesheet = this.view.styles[name];
    applyLooks(this.stylesheet, "node", this.nodes);
    applyLooks(this.stylesheet, "edge", this.kinds);
    const { style } = this.stylesheet.find(({ selector }) => selector === ".region");
    for (const disc of this.discs) disc.opacity = style["background-opacity"];
  }

  // Light the nodes whose data pass `test`, and ring the gene `centre`. With none lit, all are shown alike.
  light(test, centre) {
    const nodes = this.nodes.filter(({ data }) => test(data));
    this.lit = nodes.length ? new Set(nodes) : null;
    const isFilled = (region) =>
      nodes.some((node) => holds(region, node)) &&
      this.nodes.every((node) => !holds(region, node) || this.lit.has(node));
    this.filled = new Set(this.view.regions.filter(isFilled));
    this.centre = centre ? nodes.find(({ data }) => data.gene === centre) : undefined;
  }

  // The nodes that the reader is looking at.
  get subject() {
    return this.lit ? [...this.lit] : this.nodes;
  }

  within(region) {
    return this.nodes.filter((node) => holds(region, node));
  }

  // The discs that a region lies in, the outermost first and its own last.
  discsAround(region) {
    return this.discs.filter((disc) => disc.data.diameter >= region.data.diameter && holds(disc, region));
  }

  // A pick keeps the caption only of a disc that it fills.
  get shownCaptions() {
    return this.lit ? this.captions.filter((caption) => this.filled.has(caption)) : this.captions;
  }

  // The box round `nodes`, with their regions' captions and the labels that stand out beyond their neighbours.
  bounds(nodes, captions) {
    const labelled = [...captions, ...nodes.filter(isCaption)];
    return union([
      ...[...nodes, ...captions].map(({ position, look }) => pointBox(position, look.size / 2)),
      ...labelled.map((item) => labelBox(item, item.look.font)),
    ]);
  }

  // The node or region at a point, or whose label is there. A gene too small to aim at counts as its disc.
  at(point, zoom, fonts) {
    const reach = ({ look }) => look.size / 2 + AIM_SLACK / zoom;
    const aimable = (node) => !isGene(node) || node.look.size * zoom >= SMALLEST_AIM || this.lit?.has(node);
    const node = this.nodes.find((one) => distance(one.position, point) <= reach(one) && aimable(one));
    const [labelled] = [...fonts].find(([item, font]) => overlap(labelBox(item, font), pointBox(point))) ?? [];
    return node ?? labelled ?? this.discsAround({ position: point, data: { diameter: 0 } }).at(-1);
  }
}
