// Form controls made from the options' JSON schemas, so that the page offers whatever the API takes.

import { $, capitalised, element } from "./common.js";

const LABELS = { nmi: "NMI", fdr: "FDR", k: "Number of modules", transpose: "Samples are" };
const YES_NO = { transpose: ["in rows", "in columns"] };
const OPTION = /`([a-z][a-z_]*)(?:=([^`]+))?`/g; // as a message names it: `subject`, or `transpose=True`

const controlOf = (name) => $(`[data-option=${name}], [data-file=${name}]`);

export const controlsNamedIn = (message) => [...message.matchAll(OPTION)].map(([, name]) => controlOf(name)).filter(Boolean);

/** A message with each option replaced by the label of its control here, and its value as it is typed there. */
export function inPageWords(message) {
  return message.replace(OPTION, (_, name, value) => {
    const [yes, no] = YES_NO[name] ?? ["yes", "no"];
    const typed = { True: yes, False: no }[value] ?? value?.replace(/^\[?['"]|['"]\]?$/g, "").replace(/['"], ['"]/g, ", ");
    return `“${controlOf(name)?.parentElement.firstChild.textContent ?? capitalised(name)}${value ? `: ${typed}` : ""}”`;
  });
}

export function fill(select, choices) {
  const before = select.value;
  select.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
  if (choices.some(([value]) => value === before)) select.value = before;
}

export function control(name, schema) {
  const kind = schema.anyOf?.[0] ?? schema;
  const usual = [schema.default ?? []].flat().join(", ");
  const [yes, no] = YES_NO[name] ?? ["yes", "no"];
  const choices = kind.type === "boolean" ? [["true", yes], ["false", no]] : kind.enum?.map((one) => [one, one]);
  const input = choices ? element("select") : element("input", { placeholder: usual || (kind.type === "array" ? "" : "automatic") });
  if (choices) {
    const first = choices.find(([value]) => value === usual)?.[1] ?? "automatic";
    fill(input, [["", first], ...choices.filter(([value]) => value !== usual)]);
  }
  Object.assign(input.dataset, { option: name, type: kind.type });
  const help = schema.description + (kind.type === "array" ? " Put commas between them." : "");
  return element("label", { className: "field" }, LABELS[name] ?? capitalised(name), input, element("small", {}, help));
}

/** The options that are set inside `containers`. The service converts and checks the text. */
export function chosen(...containers) {
  const values = {};
  for (const input of containers.flatMap((one) => [...one.querySelectorAll("label:not([hidden]) > [data-option]")])) {
    const text = input.value.trim();
    const parts = text.split(",").map((part) => part.trim());
    if (text) values[input.dataset.option] = input.dataset.type === "array" ? parts.filter(Boolean) : text;
  }
  return values;
}
