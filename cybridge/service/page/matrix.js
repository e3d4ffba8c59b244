// The step for matrices, with how each was read.

import { readingOptions } from "./catalogue.js";
import { matrices } from "./checks.js";
import { box, counted, element, folded, paragraph } from "./common.js";
import { fileControl, notice, optionControl } from "./controls.js";
import { analysis, live, offers, watch } from "./draft.js";

const FORMATS =
  "CSV, TSV, Excel, a GEO series matrix, a protein table, GCT, h5ad, or a zipped folder with a file for each sample.";

export function matrixStep(input) {
  const { many } = analysis.inputs[input];
  const prompt = many
    ? "Drop a file for each cohort, or click to choose them"
    : "Drop a file here, or click to choose one";
  const describe = (entry) =>
    live(
      () => stateOf(entry.reading),
      () => entry.reading && readingOf(entry, many),
    );
  const options = folded(
    many ? "Read them differently" : "Read it differently",
    box("fields", readingOptions.filter(offers).map(optionControl)),
  );
  return [
    fileControl(input, { prompt, hint: FORMATS, className: "", describe }),
    watch(options, () => (options.hidden = !matrices().length)),
  ];
}

export const stateOf = (check) => [check?.path, Boolean(check?.answer), Boolean(check?.error)];

function readingOf({ name, reading: { answer, error } }, briefly) {
  if (error) return notice("problem", error.message, error.remedies);
  if (!answer) return paragraph("busy", `Reading ${name}`);
  const { genes, samples, obstacle, summary, warnings, remedies } = answer;
  return [
    paragraph(obstacle ? "bad" : "good", `${counted(genes, "gene")} × ${counted(samples, "sample")}`),
    notice("quiet", summary, remedies),
    !briefly && preview(answer),
    obstacle && notice("problem", obstacle, remedies),
    warnings.map((text) => notice("warning", text, remedies)),
  ];
}

function preview({ preview: { genes, samples, values }, samples: width }) {
  const more = width > samples.length ? ["…"] : [];
  const shown = (value) =>
    value === null ? "missing" : Number.isInteger(value) ? String(value) : String(+value.toPrecision(4));
  const heading = (text) => element("th", { title: text }, text);
  const rows = genes.map((gene, row) =>
    element(
      "tr",
      {},
      heading(gene),
      [...values[row].map(shown), ...more].map((text) => element("td", {}, text)),
    ),
  );
  const head = element("thead", {}, element("tr", {}, ["Gene", ...samples, ...more].map(heading)));
  return box("preview", element("table", {}, head, element("tbody", {}, rows)));
}
