// Painting discs, nodes and edges on a plain canvas, for the crowd behind a drawing and for the keys of its legend.
const DASHES = { solid: [], line: [], dashed: [6, 3], dotted: [1.5, 4] };
const DASHES_FROM_ZOOM = 0.3;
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

// `strength` gives each disc, edge and node its share of its own opacity. What would be under a pixel is left out.
function paintCrowd(pen, zoom, { discs, edges, nodes, strength }) {
  for (const disc of discs) {
    pen.globalAlpha = disc.opacity * strength(disc);
    paintNode(pen, disc.position, { size: disc.data.diameter, colour: disc.data.colour });
  }
  for (const edge of edges) {
    pen.globalAlpha = edge.look.opacity * strength(edge);
    const dashes = zoom > DASHES_FROM_ZOOM ? DASHES[edge.look.shape] : DASHES.solid;
    paintEdge(pen, edge.from.position, edge.to.position, edge.look, dashes);
  }
  pen.setLineDash(DASHES.solid);
  for (const node of nodes) {
    pen.globalAlpha = strength(node);
    paintNode(pen, node.position, node.look.borderWidth * zoom > 0.25 ? node.look : { ...node.look, borderWidth: 0 });
  }
}
