// The steps for gene lists and their background, pasted or as files.

import { download } from "./api.js";
import { box, element, field, select } from "./common.js";
import { fileControl, standsFor } from "./controls.js";
import { changed, draft, live, watch } from "./draft.js";
import { results, resultName } from "./results.js";

function pasteBox(input, label, placeholder) {
  const area = element("textarea", { rows: 5, placeholder, ariaLabel: label, spellcheck: false });
  area.oninput = () => {
    draft.pasted[input] = area.value;
    changed();
  };
  return watch(standsFor(area, input), () => {
    if (area.value !== (draft.pasted[input] ?? "")) area.value = draft.pasted[input] ?? "";
  });
}

export const listsStep = () => [
  pasteBox("lists", "Genes", "Paste symbols or ids, one to a line or with commas or spaces between them"),
  fileControl("lists", { prompt: "Or drop a file for each list", hint: "Several lists are tested side by side." }),
];

export const backgroundStep = () => [
  box(
    "quiet lead",
    "The genes that could have been on the lists, such as all that were measured. " +
      "Without them, whatever is typical of the tissue looks enriched.",
  ),
  pasteBox("background", "Background genes", "Paste symbols or ids"),
  fileControl("background", { prompt: "Or drop a file" }),
  live(
    () => results.map(({ id }) => id),
    () => results.length > 0 && genesOfAnalysis(),
  ),
];

function genesOfAnalysis() {
  const { pasted } = draft;
  const paste = async (id) => {
    const table = id && (await download(`jobs/${id}/files/genes.tsv`).then((file) => file.text()));
    pasted.background = table
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split("\t")[0])
      .join("\n");
    changed();
  };
  return field(
    "Or take the genes of an analysis",
    select([["", "Choose one"], ...results.map((job) => [job.id, resultName(job)])], "", paste),
  );
}
