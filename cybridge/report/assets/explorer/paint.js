// Painting discs, nodes and edges on a plain canvas, for the crowd behind a drawing and for the keys of its legend.
const DASHES = { solid: [], line: [], dashed: [6, 3], dotted: [1.5, 4] };
const DASHES_FROM_ZOOM = 0.3;
const FAINTEST = 1 / 255;
const SPECK_PIXELS = 2.5;
// prettier-ignore
const CORNERS = {
  triangle: [[0, -1], [1, 1], [-1, 1]],
  vee: [[-1, -1], [0, -0.33], [1, -1], [0, 1]],
  rectangle: [[-1, -1], [1, -1], [1, 1], [-1, 1]],
  diamond: [[0, -1], [1, 0], [0, 1], [-1, 0]],
};

function paintNode(pen, { x, y }, { shape, size, colour, border, borderWidth }) {
  pen.beginPath();
  if (shape in CORNERS) for (const [dx, dy] of CORNERS[shape]) pen.lineTo(x + (dx * size) / 2, y + (dy * size) / 2);
  else pen.arc(x, y, size / 2, 0, 2 * Math.PI);
  pen.closePath();
  pen.fillStyle = colour;
  pen.fill();
  if (!borderWidth) return;
  pen.strokeStyle = border;
  pen.lineWidth = borderWidth;
  pen.stroke();
}

function paintEdge(pen, from, to, { colour, size }, dashes) {
  pen.strokeStyle = colour;
  pen.lineWidth = size;
  pen.setLineDash(dashes);
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
}

// A line under a pixel wide is drawn as one of a pixel, and as much fainter. Those that look alike share one stroke.
function paintHairs(pen, edges, pixel, strength) {
  pen.lineWidth = 0.999 * pixel;
  for (const [level, own] of groupBy(edges, strength)) {
    for (const [look, alike] of groupBy(own, (edge) => edge.look)) {
      pen.strokeStyle = look.colour;
      pen.globalAlpha = Math.max((level * look.opacity * look.size) / pixel, FAINTEST);
      pen.beginPath();
      for (const { from, to } of alike) {
        pen.moveTo(from.position.x, from.position.y);
        pen.lineTo(to.position.x, to.position.y);
      }
      pen.stroke();
    }
  }
}

// A node too small to show its shape is a square of its area, which is much quicker to paint.
function paintSpecks(pen, nodes, strength) {
  for (const [level, own] of groupBy(nodes, strength)) {
    pen.globalAlpha = level;
    for (const [colour, alike] of groupBy(own, ({ look }) => look.colour)) {
      pen.fillStyle = colour;
      for (const { position, look } of alike) {
        const side = (look.size * Math.sqrt(Math.PI)) / 2;
        pen.fillRect(position.x - side / 2, position.y - side / 2, side, side);
      }
    }
  }
}

// `strength` gives each disc, edge and node its share of its own opacity. The canvas has `scale` pixels for each of
// the page's.
function paintCrowd(pen, zoom, scale, { discs, edges, nodes, strength }) {
  const [pixel, dashed] = [1 / (zoom * scale), zoom > DASHES_FROM_ZOOM];
  const isHair = ({ look }) => !dashed && look.size < pixel;
  const isSpeck = ({ look }) => look.size < SPECK_PIXELS * pixel;
  for (const disc of discs) {
    pen.globalAlpha = disc.opacity * strength(disc);
    paintNode(pen, disc.position, { size: disc.data.diameter, colour: disc.data.colour });
  }
  paintHairs(pen, edges.filter(isHair), pixel, strength);
  for (const edge of edges.filter((one) => !isHair(one))) {
    pen.globalAlpha = edge.look.opacity * strength(edge);
    paintEdge(pen, edge.from.position, edge.to.position, edge.look, dashed ? DASHES[edge.look.shape] : DASHES.solid);
  }
  pen.setLineDash(DASHES.solid);
  paintSpecks(pen, nodes.filter(isSpeck), strength);
  for (const node of nodes.filter((one) => !isSpeck(one))) {
    pen.globalAlpha = strength(node);
    paintNode(pen, node.position, node.look.borderWidth * zoom > 0.25 ? node.look : { ...node.look, borderWidth: 0 });
  }
}
