// The form for a new analysis. Its steps follow from the inputs and options of the one that is chosen.

import { api, form } from "./api.js";
import { analyses, startPath } from "./catalogue.js";
import { contrast, lacking, pastedText, runChecks } from "./checks.js";
import { $, element, fill, paragraph, select } from "./common.js";
import { fileControl, notice, showControl } from "./controls.js";
import {
  analysis,
  changed,
  choose,
  chosenOptions,
  draft,
  entriesOf,
  entryOf,
  live,
  observe,
  offers,
  watch,
} from "./draft.js";
import { EDITS, editsStep } from "./edits.js";
import { backgroundStep, listsStep } from "./lists.js";
import { matrixStep } from "./matrix.js";
import { resultName, results } from "./results.js";
import { clearedNotice, outOfSight, settingsStep } from "./settings.js";
import { sheetStep } from "./sheet.js";
import { labelOf, titleOf } from "./words.js";

const plainStep = (input) =>
  fileControl(input, { prompt: "Drop a file here, or click to choose one", hint: analysis.inputs[input].help });
const matrixWithNotice = (input) => [matrixStep(input), clearedNotice()];
const STEPS = {
  matrix: matrixWithNotice,
  matrices: matrixWithNotice,
  samples: sheetStep,
  lists: listsStep,
  background: backgroundStep,
  reference: plainStep,
  labels: plainStep,
};
const PASTED_AS = { lists: "pasted genes.txt", background: "pasted background.txt" };

let started; // is called when a job has been started
let starting = false;

export function setUpForm(onStart) {
  started = onStart;
  const choice = ({ name }) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name: "analysis", value: name, onchange: () => open(name) }),
      titleOf(name),
    );
  const choices = (followsUp) =>
    Object.values(analyses)
      .filter((one) => one.followsUp === followsUp)
      .map(choice);
  fill($("#from-files"), choices(false));
  fill($("#from-result"), choices(true));
  for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
  $("#new").onsubmit = run;
  $("#new").onkeydown = (event) => {
    if (event.key !== "Enter" || event.target.type !== "text") return;
    event.preventDefault(); // Enter in a field settles that field; it does not start the analysis
    event.target.dispatchEvent(new Event("change"));
  };
  observe(runChecks);
  open(Object.keys(analyses)[0]);
  watch($("#run"), () => ($("#run").disabled = starting || Boolean(lacking())));
  watch($("#lacking"), () => ($("#lacking").textContent = lacking() ?? ""));
}

/** Show the form of an analysis: as it was left, or anew with what `start` holds. */
function open(name, start = null) {
  choose(name, start);
  $(`[name=analysis][value=${name}]`).checked = true;
  $("#help").textContent = analysis.help;
  const inputs = Object.keys(analysis.inputs).filter(hasStep);
  const edits = EDITS.filter(offers);
  fill(
    $("#steps"),
    analysis.followsUp && step("Result", resultChoice()),
    edits.length > 0 && step("Edit the modules", editsStep(), true),
    inputs.map((input) => step(labelOf(input), (STEPS[input] ?? plainStep)(input), !isNeeded(input))),
    step("Settings", settingsStep([...inputs, ...edits])),
  );
  fill($("#beside-run"), outOfSight([...inputs, ...edits]));
  fill($("#refusal"));
  changed();
}

const hasStep = (input) => input in STEPS || analysis.inputs[input].required;

const isNeeded = (input) => analysis.inputs[input].required || (input === "samples" && offers("by"));

const step = (title, content, optional = false) =>
  element(
    "section",
    { className: "step" },
    element("h2", {}, title, optional && element("small", {}, "optional")),
    content,
  );

function resultChoice() {
  const unlisted = () =>
    draft.result && !results.some(({ id }) => id === draft.result) ? [[draft.result, "An earlier analysis"]] : [];
  const choices = () => [["", "Choose one"], ...results.map((job) => [job.id, resultName(job)]), ...unlisted()];
  const input = () =>
    Object.assign(
      select(choices(), draft.result, (id) => open(analysis.name, { result: id || null })),
      { ariaLabel: "Result" },
    );
  return live(choices, () =>
    results.length ? input() : paragraph("quiet", "No analysis of a matrix has finished yet."),
  );
}

/** Go to the form of a follow-up of `job`. */
export function followUp(job, name) {
  open(name, { result: job.id });
  $("#new").scrollIntoView();
  $("[name=analysis]:checked").focus({ preventScroll: true });
}

/** Fill the form with a job's own inputs and options, and go to the control of `option`, or else to the top. */
export async function reopen(job, option = null) {
  const uploads = Object.entries(await api("POST", `jobs/${job.id}/uploads`));
  const files = Object.fromEntries(uploads.map(([input, some]) => [input, some.map(entryOf)]));
  open(job.analysis, { result: job.of, options: structuredClone(job.options), files });
  if (option) showControl(option);
  else $("#new").scrollIntoView();
}

function inputFields() {
  const given = (input) => {
    const pasted = pastedText(input) ? [new File([pastedText(input)], PASTED_AS[input])] : [];
    return [input, [...entriesOf(input).map(({ upload }) => upload.id), ...pasted]];
  };
  return Object.fromEntries(Object.keys(analysis.inputs).map(given));
}

async function run(event) {
  event.preventDefault();
  if (starting || lacking()) return;
  starting = true;
  fill($("#refusal"));
  changed();
  try {
    await api("POST", startPath(analysis, draft.result), form({ ...inputFields(), ...chosenOptions(), ...contrast() }));
    await started();
  } catch (error) {
    fill($("#refusal"), notice("problem", error.message, error.remedies));
  }
  starting = false;
  changed();
}
