// What the page calls each analysis, input and option, and the service's messages in those words.

import { analyses } from "./catalogue.js";
import { box, button, element } from "./common.js";

const ANALYSES = {
  run: "Network and modules",
  network: "Network alone",
  modules: "Modules alone",
  enrich: "Test gene lists",
  compare: "Compare two conditions",
  consensus: "Consensus of cohorts",
  project: "Project onto a cohort",
};
const LABELS = {
  annotations: "GO annotations",
  by: "Condition column",
  differential: "Differential table",
  fdr: "FDR",
  gene: "Genes of interest",
  gene_info: "Gene info file",
  independent: "Independent samples",
  k: "Number of modules",
  labels: "Module labels",
  lists: "Gene lists",
  matrices: "Expression matrices",
  matrix: "Expression matrix",
  missing: "Missing values",
  modules: "Modules from elsewhere",
  nmi: "NMI",
  ontology: "GO ontology",
  reference: "Reference network",
  samples: "Sample sheet",
  sheet: "Workbook sheet",
  subject: "Subject column",
  top: "Top genes",
  transpose: "Samples are",
};
const YES_NO = { transpose: ["in rows", "in columns"] };
const OPTION = /`([a-z][a-z_]*)(?:=[^`]+)?`/; // as a message names it: `subject`, or `transpose=True`

export const capitalised = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const titleOf = (analysis) => ANALYSES[analysis] ?? capitalised(analysis);

export const labelOf = (name) => LABELS[name] ?? capitalised(name);

/** A value as it is typed into its field. In a list, an item with a comma is quoted. */
export function typed(name, value) {
  if (typeof value === "boolean") return (YES_NO[name] ?? ["yes", "no"])[value ? 0 : 1];
  if (!Array.isArray(value)) return String(value ?? "");
  return value.map((item) => (/[,"]|^\s|\s$|^$/.test(item) ? `"${item.replaceAll('"', '""')}"` : item)).join(", ");
}

export function listTyped(text) {
  const items = [...text.matchAll(/\s*"((?:[^"]|"")*)"\s*(?:,|$)|([^,]+)/g)];
  return items.flatMap(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? (bare.trim() || []));
}

export const setting = (name, value) => `${labelOf(name)}: ${typed(name, value)}`;

const isKnown = (name) =>
  name in LABELS || Object.values(analyses).some(({ inputs, options }) => name in inputs || name in options);

/**
 * A message with each option named as the page names it.
 *
 * `help.offers(name)` says whether there is such a control. If so, its name calls `help.show(name)`, and a
 * setting among the `remedies` gets a button that starts with `help.verb` and calls `help.apply(remedy)`.
 */
export function advice(message, remedies = [], help = { offers: () => false }) {
  const [parts, buttons] = [[], []];
  let rest = message.replace(/\b([Pp])ass (?=`)/g, (_, letter) => (letter === "P" ? "Set " : "set "));
  for (let found; (found = OPTION.exec(rest)); rest = rest.slice(found.index + found[0].length)) {
    const [said, name] = found;
    const remedy = remedies.find((one) => one.said === said);
    const words = remedy || isKnown(name) ? `“${remedy ? setting(name, remedy.value) : labelOf(name)}”` : said;
    parts.push(
      rest.slice(0, found.index),
      help.offers(name) && !remedy ? button(words, () => help.show(name), "mention") : words,
    );
    if (remedy && help.offers(name)) buttons.push(button(`${help.verb} ${words}`, () => help.apply(remedy)));
  }
  return [element("span", {}, parts, rest), buttons.length > 0 && box("remedies", buttons)];
}
