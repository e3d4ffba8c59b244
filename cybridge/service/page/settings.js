// The organism, the folded options, and the list beside Run of all that is set out of sight.

import { readingOptions, service } from "./catalogue.js";
import { box, button, element, field, folded, removeButton, select } from "./common.js";
import { fileField, optionControl, showControl, standsFor } from "./controls.js";
import {
  analysis,
  chosenOptions,
  draft,
  entriesOf,
  live,
  offers,
  putBack,
  removeEntry,
  setOption,
  watch,
} from "./draft.js";
import { chosenAmongColumns } from "./sheet.js";
import { capitalised, labelOf, setting } from "./words.js";

const TOPIC_OF_INPUT = {
  probe_map: "Preparation",
  differential: "Comparison",
  modules: "Modules",
  ontology: "Gene Ontology",
  annotations: "Gene Ontology",
  gene_info: "Gene Ontology",
};
const SPECIES = { ecoli: "E. coli", bsubtilis: "B. subtilis" };
const NO_ORGANISM = "none";

/** `shown` names the inputs and options that have a step of their own. */
export const settingsStep = (shown) => [
  box("row", ["title"].filter(offers).map(optionControl), offers("organism") && organism()),
  folded("More options", topics([...shown, "title", "organism", ...readingOptions])),
];

function organism() {
  const own = service.go && "The service's own";
  const usual = analysis.followsUp ? "As in the result" : own || "Choose one";
  const names = analysis.options.organism.choices.map((name) => [name, SPECIES[name] ?? capitalised(name)]);
  const without =
    own || analysis.followsUp ? [] : [[NO_ORGANISM, "Another: my own GO files or gene sets, or no terms"]];
  const input = select([["", usual], ...names, ...without], "", (name) =>
    setOption("organism", name === NO_ORGANISM ? null : name || undefined),
  );
  watch(input, () => (input.value = draft.options.organism === null ? NO_ORGANISM : (draft.options.organism ?? "")));
  return field(
    labelOf("organism"),
    standsFor(input, "organism"),
    `Its GO terms describe the genes.${service.go ? ` The service's own are from ${service.go}.` : ""}`,
  );
}

function topics(elsewhere) {
  const names = [...Object.keys(analysis.inputs), ...Object.keys(analysis.options)].filter(
    (name) => !elsewhere.includes(name),
  );
  const topicOf = (name) => analysis.options[name]?.topic ?? TOPIC_OF_INPUT[name] ?? "Study";
  const order = [...new Set(["Study", ...Object.keys(analysis.options).map(topicOf), ...names.map(topicOf)])];
  const control = (name) => {
    const made = name in analysis.inputs ? fileField(name) : optionControl(name);
    return watch(made, () => (made.hidden = chosenAmongColumns().includes(name)));
  };
  return order.map((topic) => {
    const controls = names.filter((name) => topicOf(name) === topic).map(control);
    return controls.length > 0 && Object.assign(folded(topic, box("fields", controls)), { className: "topic" });
  });
}

/** Each option and file that would be sent though no step shows it. */
export function outOfSight(shown) {
  const hidden = (name) => ![...shown, "title", "organism", ...chosenAmongColumns()].includes(name);
  const set = () =>
    [
      ...Object.entries(chosenOptions()).map(([name, value]) => [
        name,
        setting(name, value),
        () => setOption(name, undefined),
      ]),
      ...Object.keys(analysis.inputs).flatMap((name) =>
        entriesOf(name).map((entry) => [name, setting(name, entry.name), () => removeEntry(name, entry)]),
      ),
    ].filter(([name]) => hidden(name));
  const chip = ([name, words, remove]) =>
    element(
      "span",
      {},
      button(words, () => showControl(name), "mention"),
      removeButton(words, remove),
    );
  const list = live(
    () => [
      set(),
      Object.values(draft.files)
        .flat()
        .map((entry) => entry?.key),
    ],
    () => set().length > 0 && box("set", "With", set().map(chip)),
  );
  return Object.assign(list, { id: "also-set" });
}

/** What went with the last matrix, and the way to have it back. */
export function clearedNotice() {
  const cleared = () => [
    ...Object.entries(draft.cleared?.files ?? {}).flatMap(([name, entries]) =>
      (entries ?? []).map((entry) => setting(name, entry.name)),
    ),
    ...Object.entries(draft.cleared?.options ?? {}).flatMap(([name, value]) =>
      value == null ? [] : setting(name, value),
    ),
  ];
  const notice = () =>
    box("info", `Cleared with the last matrix: ${cleared().join("; ")}. `, button("Put back", putBack, "plain"));
  return Object.assign(
    live(cleared, () => cleared().length > 0 && notice()),
    { id: "cleared" },
  );
}
