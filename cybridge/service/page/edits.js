// Renaming, merging and splitting a result's modules, chosen from those that it has.

import { box, button, element, field, paragraph, removeButton, select } from "./common.js";
import { standsFor } from "./controls.js";
import { draft, live, setOption } from "./draft.js";
import { moduleChoices } from "./results.js";
import { setting } from "./words.js";

export const EDITS = ["rename", "merge", "split"];

const modules = () => draft.outline?.answer?.modules ?? [];

export const editsStep = () => [
  live(modules, () => (modules().length ? editor() : paragraph("quiet", "The result's modules will be listed here."))),
  live(
    () => EDITS.map((name) => draft.options[name]),
    () => box("set", EDITS.map(listed)),
  ),
];

function setEdits(name, edits) {
  setOption(name, edits.length ? edits : undefined);
}

function listed(name) {
  const edits = draft.options[name] ?? [];
  return edits.map((edit) => {
    const words = setting(name, edit);
    return element(
      "span",
      {},
      words,
      removeButton(words, () =>
        setEdits(
          name,
          edits.filter((other) => other !== edit),
        ),
      ),
    );
  });
}

function editor() {
  const add = (name, edit, replaced = (other) => other === edit) =>
    setEdits(name, [...(draft.options[name] ?? []).filter((other) => !replaced(other)), edit]);
  const choices = moduleChoices(modules());
  const [module, partner] = [
    select(choices, null, () => (name.value = "")),
    select(choices, choices[1]?.[0], () => {}),
  ];
  const name = element("input", { placeholder: "New name", ariaLabel: "New name" });
  const rename = () =>
    name.value.trim() &&
    add("rename", `${module.value}=${name.value.trim()}`, (other) => other.startsWith(`${module.value}=`));
  name.onchange = rename;
  partner.ariaLabel = "Module to merge with";
  return [
    field("Module", standsFor(module, ...EDITS)),
    box("edit", name, button("Rename", rename)),
    box(
      "edit",
      partner,
      button("Merge", () => add("merge", `${module.value}+${partner.value}`)),
    ),
    box(
      "edit",
      element("small", {}, "A module is cut in two. A submodule becomes a module."),
      button("Split", () => add("split", module.value)),
    ),
  ];
}
