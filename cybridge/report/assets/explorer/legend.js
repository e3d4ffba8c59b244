// Legends, for the side panel and for saved pictures. The entries come from the styles' one declaration.
const KEY_SIZE = 14;
const PICTURE_LEGEND = { font: 12, line: 15, gap: 4, column: 280, margin: 12 };

function paintKey(pen, { shape, colour, border }, x, y) {
  const middle = y + KEY_SIZE / 2;
  pen.save();
  if (shape in DASHES) {
    const dashes = DASHES[shape].map((length) => 0.6 * length);
    paintEdge(pen, { x, y: middle }, { x: x + KEY_SIZE, y: middle }, { colour, size: 2.5 }, dashes);
  } else if (shape !== "text") {
    paintNode(pen, { x: x + KEY_SIZE / 2, y: middle }, { shape, size: 11.5, colour, border, borderWidth: 1.2 });
  }
  pen.restore();
}

function paintedKey(entry) {
  const sharpness = 3;
  const key = element("canvas", { width: KEY_SIZE * sharpness, height: KEY_SIZE * sharpness });
  key.getContext("2d").scale(sharpness, sharpness);
  paintKey(key.getContext("2d"), entry, 0, 0);
  return key;
}

function legendItem(entry) {
  if (entry.shape === "text") return element("li", { className: "quiet" }, entry.label);
  const key = entry.shape === "ellipse" && "module" in entry ? swatch(entry.colour) : paintedKey(entry);
  let label = entry.label;
  if ("module" in entry) label = link("show", entry.module, entry.label);
  if ("group" in entry) label = link("group", entry.group, entry.label);
  return element("li", {}, key, label);
}

// Without the modules and groups that none of `nodes` shows, by its colour or by a slice.
function legendFor(entries, nodes) {
  const shows = (entry, { data }) =>
    "slice1" in data
      ? Object.values(data).includes(entry.colour) || ("group" in entry && data.group === entry.group)
      : ["module", "group"].some((key) => key in entry && data[key] === entry[key]);
  return entries.filter(
    (entry) => !("module" in entry || "group" in entry) || nodes.some((node) => shows(entry, node)),
  );
}

// Each entry with its wrapped lines and its place, in as many columns of this height as they need.
function setInColumns(entries, height) {
  const { font, line, gap, column, margin } = PICTURE_LEGEND;
  let [x, y] = [margin, margin];
  return entries.map((entry) => {
    const lines = wrapped(entry.label, font, column - KEY_SIZE - 2 * margin);
    if (y + lines.length * line > height - margin && y > margin) [x, y] = [x + column, margin];
    const placed = { entry, lines, x, y };
    y += lines.length * line + gap;
    return placed;
  });
}

// A copy of `picture` with the legend on its right. `scale` is the picture's pixels for each of the screen's.
function withLegend(picture, entries, scale) {
  const { font, line, column } = PICTURE_LEGEND;
  const placed = setInColumns(entries, picture.height / scale);
  const page = element("canvas", { width: picture.width + scale * (placed.at(-1).x + column), height: picture.height });
  const pen = page.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, page.width, page.height);
  pen.drawImage(picture, 0, 0);
  pen.setTransform(scale, 0, 0, scale, picture.width, 0);
  Object.assign(pen, { fillStyle: INK, font: `${font}px ${FONT}` });
  for (const { entry, lines, x, y } of placed) {
    paintKey(pen, entry, x, y);
    const indent = entry.shape === "text" ? 0 : KEY_SIZE + 6;
    lines.forEach((text, row) => pen.fillText(text, x + indent, y + font - 1 + row * line));
  }
  return page;
}
