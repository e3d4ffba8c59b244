// The controls of options and of files, each tied to the draft.

import { readingOptions } from "./catalogue.js";
import { box, element, field, fill, paragraph, removeButton, select } from "./common.js";
import {
  addFile,
  analysis,
  applyRemedy,
  draft,
  entriesOf,
  live,
  matrixInput,
  offers,
  removeEntry,
  setOption,
  watch,
} from "./draft.js";
import { advice, labelOf, listTyped, typed } from "./words.js";

/** Marks `control` as the place where the options or inputs with these names are set. */
export function standsFor(control, ...names) {
  control.dataset.option = names.join(" ");
  return control;
}

/** Unfold the control of an option or input, and go there. */
export function showControl(name) {
  const control = [...document.querySelectorAll(`#new [data-option~=${name}]`)].find((one) => !one.closest("[hidden]"));
  for (let around = control; around; around = around.parentElement)
    if (around.tagName === "DETAILS") around.open = true;
  control?.scrollIntoView({ block: "center" });
  control?.focus({ preventScroll: true });
}

const inForm = { offers, show: showControl, verb: "Set", apply: applyRemedy };

/** A message about the draft, whose advice leads to the form's controls. */
export const notice = (className, message, remedies) => box(className, advice(message, remedies, inForm));

export function optionControl(name) {
  const { type, choices, help } = analysis.options[name];
  const values = type === "boolean" ? [true, false] : choices;
  const input = values ? choiceInput(name, values) : textInput(name, type === "array");
  return field(labelOf(name), standsFor(input, name), type === "array" ? `${help} Put commas between them.` : help);
}

/** What holds if the option is left out. A follow-up without a matrix of its own keeps what its result has. */
function unset(name) {
  const { usual, type } = analysis.options[name];
  if (analysis.followsUp && !matrixInput()) return "as in the result";
  return typed(name, usual) || (type === "array" ? "" : "automatic");
}

function choiceInput(name, values) {
  const others = values.filter((value) => typed(name, value) !== unset(name));
  const choices = [["", unset(name)], ...others.map((value) => [String(value), typed(name, value)])];
  const input = select(choices, "", (text) =>
    setOption(
      name,
      others.find((value) => String(value) === text),
    ),
  );
  return watch(input, () => (input.value = others.includes(draft.options[name]) ? draft.options[name] : ""));
}

function textInput(name, isList) {
  const input = element("input", { placeholder: unset(name) });
  const read = () => {
    const value = isList ? listTyped(input.value) : input.value.trim();
    return value.length > 0 ? value : undefined;
  };
  // Each change of a reading option has the matrix read again, and `adjust` unticks traits: they wait until typed out.
  const event = [...readingOptions, "adjust"].includes(name) ? "change" : "input";
  input.addEventListener(event, () => setOption(name, read()));
  let shown;
  return watch(input, () => {
    const now = typed(name, draft.options[name]);
    if (now !== shown && now !== typed(name, read())) input.value = now;
    shown = now;
  });
}

/** A place to drop or choose the files of an input, with those that it has. `describe(entry)` adds to each. */
export function fileControl(name, { prompt, hint, className = "slim", describe = () => null }) {
  const { many } = analysis.inputs[name];
  const refusal = box("");
  const take = (files) => fill(refusal, distribute(name, [...files]));
  const chooser = element("input", { type: "file", multiple: many || name === "matrix", ariaLabel: labelOf(name) });
  chooser.onchange = () => {
    take(chooser.files);
    chooser.value = "";
  };
  const words = element("strong");
  const zone = element(
    "label",
    { className: `drop ${className}` },
    standsFor(chooser, name),
    words,
    hint && element("span", {}, hint),
  );
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = ({ dataTransfer }) => {
    zone.classList.remove("over");
    if ([...dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory))
      fill(refusal, paragraph("problem", "A folder cannot be uploaded as it is. Zip it, and drop the zip file."));
    else take(dataTransfer.files);
  };
  watch(zone, () => {
    const filled = zone.classList.toggle("filled", entriesOf(name).length > 0);
    words.textContent = !filled
      ? prompt
      : many
        ? "Drop or choose a further file"
        : "Drop or choose another file instead";
  });
  const entries = live(
    () => entriesOf(name).map(({ key }) => key),
    () => entriesOf(name).map((entry) => [entryRow(name, entry), describe(entry)]),
  );
  return Object.assign(box("", entries, zone, refusal), { id: `input-${name}` });
}

/** Of two files for one matrix or sheet, the larger is the matrix. Gives a refusal if the files have no place. */
function distribute(name, files) {
  const pairable = ["matrix", "samples"].includes(name) && offers("matrix") && offers("samples");
  if (analysis.inputs[name].many || files.length < 2) {
    for (const file of files) addFile(name, file);
  } else if (pairable && files.length === 2) {
    const [sheet, matrix] = files.sort((one, other) => one.size - other.size);
    addFile("matrix", matrix);
    addFile("samples", sheet);
  } else {
    const wanted = pairable ? "one, a matrix with its sample sheet, or a zip of a file for each sample" : "one";
    return paragraph("problem", `None of these ${files.length} files was taken. Give ${wanted}.`);
  }
  return null;
}

function entryRow(input, entry) {
  const bar = element("progress", { ariaLabel: `Upload of ${entry.name}` });
  watch(bar, () => Object.assign(bar, { hidden: Boolean(entry.upload || entry.error), value: entry.share ?? 1 }));
  return [
    box(
      "file",
      element("strong", {}, entry.name),
      removeButton(entry.name, () => removeEntry(input, entry)),
    ),
    bar,
    live(
      () => entry.error,
      () => entry.error && paragraph("problem", entry.error),
    ),
  ];
}

/** An input among the folded options. */
export function fileField(name) {
  const control = fileControl(name, { prompt: "Drop or choose a file", className: "tiny" });
  return box("field", labelOf(name), control, element("small", {}, analysis.inputs[name].help));
}
