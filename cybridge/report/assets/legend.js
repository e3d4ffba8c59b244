// Legends, for the side panel and for saved pictures. The entries come from the styles' one declaration.
const KEY_SIZE = 14;
const DASHES = { line: [], dashed: [4, 2], dotted: [1.5, 2] };
const CORNERS = {
  triangle: [
    [7, 1],
    [13, 13],
    [1, 13],
  ],
  vee: [
    [1, 1],
    [7, 5],
    [13, 1],
    [7, 13],
  ],
  rectangle: [
    [2, 2],
    [12, 2],
    [12, 12],
    [2, 12],
  ],
  diamond: [
    [7, 1],
    [13, 7],
    [7, 13],
    [1, 7],
  ],
};

function legendKey({ shape, colour, border }) {
  const sharpness = 4;
  const key = element("canvas", { width: KEY_SIZE * sharpness, height: KEY_SIZE * sharpness });
  const pen = key.getContext("2d");
  pen.scale(sharpness, sharpness);
  if (shape in DASHES) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 }).setLineDash(DASHES[shape]);
    pen.moveTo(0, 7);
    pen.lineTo(KEY_SIZE, 7);
    pen.stroke();
  } else if (shape !== "text") {
    Object.assign(pen, { fillStyle: colour, strokeStyle: border ?? colour, lineWidth: 1.2 });
    if (shape in CORNERS) for (const corner of CORNERS[shape]) pen.lineTo(...corner);
    else pen.arc(7, 7, 5.8, 0, 2 * Math.PI);
    pen.closePath();
    pen.fill();
    pen.stroke();
  }
  return key;
}

function legendItem(entry) {
  if (entry.shape === "text") return element("li", { className: "quiet" }, entry.label);
  let label = entry.label;
  if ("module" in entry) label = link(() => listFocus(entry.module), entry.label);
  if ("group" in entry) label = link(() => groupFocus(entry.group), entry.label);
  return element("li", {}, legendKey(entry), label);
}

// A copy of `picture` with the legend on its right. `scale` is the picture's pixels for each of the screen's.
function withLegend(picture, entries, scale) {
  const [line, column] = [18, 300];
  const rows = Math.floor(picture.height / scale / line) - 1;
  const width = picture.width + scale * column * Math.ceil(entries.length / rows);
  const page = element("canvas", { width, height: picture.height });
  const pen = page.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, page.width, page.height);
  pen.drawImage(picture, 0, 0);
  pen.translate(picture.width, 0);
  pen.scale(scale, scale);
  Object.assign(pen, { fillStyle: "#1d2733", font: "12px sans-serif" });
  entries.forEach((entry, place) => {
    const [x, y] = [10 + column * Math.floor(place / rows), 10 + line * (place % rows)];
    pen.drawImage(legendKey(entry), x, y, KEY_SIZE, KEY_SIZE);
    pen.fillText(entry.label, x + 20, y + 11, column - 35);
  });
  return page;
}
