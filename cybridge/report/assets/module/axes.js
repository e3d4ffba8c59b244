// A pair of axes for a module's charts.
const PLOT = { left: 56, right: 12, height: 230 };

function ticksOf([low, high], most) {
  const rough = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  return range(Math.floor(high / step) - first + 1).map((place) => (first + place) * step);
}

function padded(values) {
  const [low, high] = extent(values);
  const margin = (high - low) * 0.04 || 0.5;
  return [low - margin, high + margin];
}

// Names under their places: wrapped if every word fits, and otherwise upright.
function levelLabels(levels, x, top, room) {
  const fits = levels.every((text) => text.split(/[ -]/).every((word) => textWidth(word, CHART_FONT) < room - 4));
  if (fits) {
    const lines = levels.map((text, level) => paragraph(x(level), top + 7, text, room - 4, "middle"));
    return { shapes: lines.flat(), height: CHART_LINE * Math.max(...lines.map(({ length }) => length)) };
  }
  const upright = (text, level) => label(0, 0, text, "end", { transform: `translate(${x(level)} ${top}) rotate(-90)` });
  return { shapes: levels.map(upright), height: 4 + Math.max(...levels.map((text) => textWidth(text, CHART_FONT))) };
}

// `across` and `up` each have a `name`, and the `values` to take in or, across, the `levels` to name.
function axes(width, top, across, up) {
  const [left, right, bottom] = [PLOT.left, width - PLOT.right, top + PLOT.height];
  const [xs, ys] = [
    across.levels?.length ? [-0.5, across.levels.length - 0.5] : padded(across.values),
    padded(up.values),
  ];
  const x = (value) => left + ((value - xs[0]) / (xs[1] - xs[0])) * (right - left);
  const y = (value) => bottom - ((value - ys[0]) / (ys[1] - ys[0])) * PLOT.height;
  const numbers = () => ({
    shapes: ticksOf(xs, (right - left) / 60).flatMap((tick) => [
      stroke(x(tick), bottom, x(tick), bottom + 4, SOFT),
      label(x(tick), bottom + 13, shortNumber(tick), "middle", { fill: SOFT }),
    ]),
    height: CHART_LINE,
  });
  const under = across.levels?.length ? levelLabels(across.levels, x, bottom + 6, x(1) - x(0)) : numbers();
  const name = paragraph((left + right) / 2, bottom + under.height + 16, across.name, right - left, "middle");
  const shapes = [
    ...ticksOf(ys, 6).flatMap((tick) => [
      stroke(left, y(tick), right, y(tick), tick ? "#eef1f4" : FAINT),
      label(left - 6, y(tick), shortNumber(tick), "end", { fill: SOFT }),
    ]),
    stroke(left, bottom, right, bottom, SOFT),
    label(0, 0, up.name, "middle", { transform: `translate(8 ${top + PLOT.height / 2}) rotate(-90)` }),
    ...under.shapes,
    ...name,
  ];
  return { x, y, shapes, bottom: bottom + under.height + 12 + name.length * CHART_LINE };
}
