// A module's eigengene in each sample: by group, over time, or along a measurement.
const GROUP_WIDTH = 0.7;
const GOLDEN = 0.618034;

const chartName = ({ x, colour }) => (x ? [x, colour].flatMap((one) => one?.name ?? []).join(" and ") : "sample order");

function eigengeneCaption(pages, chart) {
  const some =
    pages.points.length < pages.samples
      ? `, of which ${count(pages.points.length)} of ${count(pages.samples)} are drawn`
      : "";
  const unit = chart.repeated ? "over subjects" : "of the samples";
  const means = chart.cells
    ? ` ${chart.kind === "course" ? "Lines" : "Bars"} give the mean ${unit}, with its standard error.`
    : "";
  return `The module's typical expression, in standard deviations. A dot is a sample${some}.${means}`;
}

// The chart's means in this module, each with its place, its number of subjects and its standard error.
function meansOf({ scale }, { cells }, figures) {
  if (!cells) return [];
  const [means, errors] = figures;
  return cells.x.map((x, at) => ({
    x,
    level: cells.colour[at],
    n: cells.n[at],
    mean: means[at] / scale,
    error: errors[at] / scale,
  }));
}

function eigengeneChart(pages, module, place, width) {
  const [page, chart] = [pages.pages[module.id], pages.charts[place]];
  const grouped = chart.kind === "groups";
  const samples = page.eigengene
    .map((value, at) => ({
      x: chart.x ? chart.x.values[at] : pages.points[at] + 1,
      level: chart.colour ? chart.colour.values[at] : 0,
      y: value / pages.scale,
    }))
    .filter(({ x, level }) => x !== null && level !== null);
  const means = meansOf(pages, chart, page.means[place]);
  const key = chartKey(chart.colour ? levelEntries(chart.colour) : [], 0, width);
  const { x, y, shapes, bottom } = axes(
    width,
    key.bottom + 8,
    { name: chart.x?.name ?? "Sample", levels: chart.x?.levels, values: [...samples, ...means].map((one) => one.x) },
    {
      name: "Eigengene",
      values: [...samples.map((one) => one.y), ...means.flatMap(({ mean, error }) => [mean - error, mean + error])],
    },
  );

  const lanes = chart.colour?.levels.length ?? 1;
  const lane = grouped ? Math.min((GROUP_WIDTH * (x(1) - x(0))) / lanes, 70) : 0;
  const centre = (one) => x(one.x) + lane * (one.level - (lanes - 1) / 2);
  const colourOf = (one) =>
    chart.colour?.colours[one.level] ?? (grouped ? chart.x.colours[one.x] : (module.colour ?? SOFT));
  const dot = (one, at) => {
    const cx = centre(one) + 0.75 * lane * (((at * GOLDEN) % 1) - 0.5);
    const opacity = chart.kind === "course" ? 0.3 : 0.65;
    return shape("circle", { class: "sample", cx, cy: y(one.y), r: 2.6, fill: colourOf(one), opacity });
  };
  const meanMark = (one) => {
    const [cx, cy, ink] = [centre(one), y(one.mean), grouped ? INK : colourOf(one)];
    const mark = grouped
      ? stroke(cx - 0.45 * lane, cy, cx + 0.45 * lane, cy, ink, { "stroke-width": 2 })
      : shape("circle", { cx, cy, r: 3, fill: ink });
    const error = stroke(cx, y(one.mean - one.error), cx, y(one.mean + one.error), ink, { "stroke-width": 1.4 });
    const said = `Mean ${NUMBER_FORMATS.decimal(one.mean)} ± ${one.error.toFixed(2)}, n = ${count(one.n)}`;
    return shape("g", { class: "mean" }, tooltip(said), mark, error);
  };
  const course = (own) => {
    const points = own.map((one) => [x(one.x), y(one.mean)].map((value) => value.toFixed(1))).join(" ");
    return shape("polyline", { points, fill: "none", stroke: colourOf(own[0]), "stroke-width": 2 });
  };
  const courses = grouped ? [] : [...groupBy(means, ({ level }) => level).values()].map(course);
  return chartOf(width, bottom, ...key.shapes, ...shapes, ...samples.map(dot), ...courses, ...means.map(meanMark));
}
