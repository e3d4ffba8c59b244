// Renaming, merging and splitting a result's modules, chosen from those that it has.

import { box, button, element, field, paragraph, removeButton, select } from "./common.js";
import { standsFor } from "./controls.js";
import { changed, draft, live, setOption, watch } from "./draft.js";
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
  const others = (name, isReplaced) => (draft.options[name] ?? []).filter((edit) => !isReplaced(edit));
  const add = (name, edit) => setEdits(name, [...others(name, (other) => other === edit), edit]);
  const choices = moduleChoices(modules());
  const [module, partner] = [select(choices, null, changed), select(choices, choices[1]?.[0], changed)];
  partner.ariaLabel = "Module to merge with";

  const name = element("input");
  const renamesIt = (edit) => edit.startsWith(`${module.value}=`);
  name.oninput = () => {
    const typed = name.value.trim();
    setEdits("rename", [...others("rename", renamesIt), ...(typed ? [`${module.value}=${typed}`] : [])]);
  };
  watch(name, () => {
    const given = draft.options.rename?.find(renamesIt)?.slice(module.value.length + 1) ?? "";
    if (given !== name.value.trim()) name.value = given;
  });

  const merge = button("Merge", () => add("merge", `${module.value}+${partner.value}`));
  watch(merge, () => (merge.disabled = module.value === partner.value));
  const split = button("Split", () => add("split", module.value));
  return [
    box("row", field("Module", standsFor(module, ...EDITS)), field("New name", name)),
    box("edit", partner, merge),
    box("edit", element("small", {}, "A module is cut in two. A submodule becomes a module."), split),
  ];
}
