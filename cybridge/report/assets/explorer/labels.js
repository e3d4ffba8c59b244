// Which labels a drawing shows at a given zoom, and how large. Each is legible, and none covers another.
const LABEL_PIXELS = { tight: 7, least: 9, usual: 11, most: 14 };
const WORTH_ENLARGING = 4;
const MOST_ENLARGED = { few: 60, many: 16 };
const CAPTIONED_FROM = { module: 14, submodule: 70 }; // pixels across a disc
const LINE_HEIGHT = 1.2;
const BOLD_WIDTH = 1.1;

const labelOf = ({ data }) => data.caption ?? data.label ?? "";
const isLandmark = ({ data }) => data.layer > 0;
const isGene = ({ data }) => "gene" in data;

// Where a label in this font lies, in the drawing's own units.
function labelBox(item, font) {
  const lines = labelOf(item).split("\n");
  const width =
    Math.max(...lines.map((line) => textWidth(line, font))) * (isLandmark(item) || isGene(item) ? BOLD_WIDTH : 1);
  const height = lines.length * font * LINE_HEIGHT;
  const { x, y } = item.position;
  const top = item.look.side === "top" ? y - item.look.size / 2 - height : y + item.look.size / 2;
  return { left: x - width / 2 - font / 6, right: x + width / 2 + font / 6, top, bottom: top + height };
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

// Whether an item's label names a whole module or group, as a caption does.
const isCaption = (item) => !isGene(item) && (isLandmark(item) || !("term" in item.data));

// A submodule's caption lies over its parent's genes, and waits until there is room for it.
const isTooSmall = ({ data }, zoom) => data.diameter * zoom < CAPTIONED_FROM[data.depth ? "submodule" : "module"];

// A map from those of `items` that get a label to its font, `centre` first. Of labels that are tiny by their own size,
// only the first few captions and lit nodes are enlarged.
function placeLabels(items, zoom, { lit, centre }) {
  const rank = (item) => (item === centre ? 3 : isCaption(item) ? 2 : Number(isLandmark(item)));
  const [fonts, taken] = [new Map(), []];
  const isFree = (box) => !taken.some((other) => overlap(box, other));
  let spare = lit?.size <= MOST_ENLARGED.few ? MOST_ENLARGED.few : MOST_ENLARGED.many;
  const wanted = (item) =>
    (lit || isCaption(item) || item.look.font * zoom >= WORTH_ENLARGING) && !isTooSmall(item, zoom);
  for (const item of items.filter(wanted).sort((a, b) => rank(b) - rank(a) || b.look.size - a.look.size)) {
    const natural = item.look.font * zoom;
    const tiny = natural < WORTH_ENLARGING;
    if (tiny && !spare) continue;
    const most = isGene(item) && zoom < 1 ? LABEL_PIXELS.usual : LABEL_PIXELS.most;
    const leasts = lit ? [LABEL_PIXELS.usual, LABEL_PIXELS.least] : [LABEL_PIXELS.least, LABEL_PIXELS.tight];
    const font = leasts.map((least) => clamp(natural, least, most) / zoom).find((one) => isFree(labelBox(item, one)));
    if (!font) continue;
    taken.push(labelBox(item, font));
    fonts.set(item, font);
    spare -= tiny;
  }
  return fonts;
}
