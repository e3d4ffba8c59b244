// Measuring and wrapping the text of drawings, and mixing their colours.
const FONT = "Arial, Helvetica, sans-serif";
const INK = "#1d2733";
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `100px ${FONT}`;

const textWidth = (text, size) => (ruler.measureText(text).width * size) / 100;

// Lines no wider than `width`. A word that is too long by itself is broken.
function wrapped(text, size, width) {
  const lines = [""];
  for (const word of text.split(/(?<=[ -])/)) {
    for (const piece of textWidth(word, size) > width ? word : [word]) {
      if (lines.at(-1) && textWidth((lines.at(-1) + piece).trimEnd(), size) > width) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines.map((line) => line.trimEnd());
}

// The colour `share` of the way from one #rrggbb to another.
function mixed(from, to, share) {
  const channel = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  const blend = (at) => Math.round(channel(from, at) + share * (channel(to, at) - channel(from, at)));
  return `rgb(${[1, 3, 5].map(blend)})`;
}
