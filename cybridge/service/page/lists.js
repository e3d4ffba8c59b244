// The steps for gene lists and their background, pasted or as files.

import { download } from "./api.js";
import { box, element, field, fill, select } from "./common.js";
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
  const failure = box("");
  const paste = async (id) => {
    fill(failure);
    try {
      pasted.background = id && (await genesOf(id)).join("\n");
    } catch (error) {
      fill(failure, box("problem", error.message));
    }
    changed();
  };
  const choices = [["", "Choose one"], ...results.map((job) => [job.id, resultName(job)])];
  return [field("Or take the genes of an analysis", select(choices, "", paste)), failure];
}

/** By symbol where there is one, since a matrix's own ids may be probes, which no list or annotation holds. */
async function genesOf(id) {
  const { file } = await download(`jobs/${id}/files/genes.tsv`);
  const [headings, ...rows] = (await file.text()).split(/\r?\n/).map((row) => row.split("\t"));
  return [...new Set(rows.map((row) => row[headings.indexOf("symbol")] || row[0]))].filter(Boolean);
}
