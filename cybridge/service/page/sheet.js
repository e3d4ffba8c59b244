// The step for sample sheets, and the choices among their columns.

import {
  columns,
  conditionColumns,
  contrast,
  matrices,
  sheetChecks,
  smallCondition,
  subjectInDoubt,
} from "./checks.js";
import { box, button, counted, element, field, paragraph, select } from "./common.js";
import { fileControl, notice, standsFor } from "./controls.js";
import { analysis, draft, entriesOf, live, matrixInput, offers, setOption, watch } from "./draft.js";
import { stateOf } from "./matrix.js";
import { labelOf } from "./words.js";

/** The options that are chosen here, and not typed, while the columns are known. */
export const chosenAmongColumns = () =>
  columns().length ? ["traits", "subject", "independent", ...Object.keys(contrast())] : [];

const FEW_TRAITS = 5;
const INDEPENDENT = "\0"; // no column has this name

const sheets = () => entriesOf("samples").length;

export function sheetStep() {
  const prompt = "Drop a table here, or click to choose one";
  return [
    fileControl("samples", { prompt, hint: analysis.inputs.samples.help }),
    live(() => [sheets(), sheetChecks().map(stateOf)], matches),
    live(
      () => [columns(), subject(), foundSubject(), subjectInDoubt(), contrast().by, draft.options.adjust, sheets()],
      () => columns().length > 0 && [contrast().by && conditions(), subjects(), traits()],
    ),
  ];
}

function matches() {
  if (!sheets())
    return matrixInput() && columns().length > 0 && paragraph("good", "The matrix's own file describes its samples");
  if (!sheetChecks().length) return paragraph("quiet", "It will be matched to the samples of the matrix.");
  return sheetChecks().map((check) => {
    const of = matrices().length > 1 ? ` of ${matrices().find(({ match }) => match === check).name}` : "";
    if (check.error)
      return notice("problem", `${of && `For the samples${of}: `}${check.error.message}`, check.error.remedies);
    if (!check.answer) return paragraph("busy", `Looking up the samples${of}`);
    return paragraph(
      "good",
      `All ${check.answer.samples ? counted(check.answer.samples, "sample") : "samples"}${of} found`,
    );
  });
}

const named = (some) => some.map(({ name }) => [name, name]);

const inResult = () => (matrixInput() ? null : draft.outline?.answer);

const subject = () => (draft.options.independent ? INDEPENDENT : (draft.options.subject ?? ""));

const foundSubject = () => sheetChecks().find(({ answer }) => answer?.subject)?.answer.subject;

function subjects() {
  const doubt = subjectInDoubt();
  const usual = doubt ? "Choose one" : `${inResult() ? "As in the result" : "As found"}: ${foundSubject() ?? "none"}`;
  const choices = [["", usual], [INDEPENDENT, "None: independent samples"], ...named(columns())];
  const input = select(choices, subject(), (name) => {
    draft.options.independent = undefined;
    if (name === INDEPENDENT) setOption("independent", true);
    else setOption("subject", name || undefined);
  });
  return [
    field(
      labelOf("subject"),
      standsFor(input, "subject", "independent"),
      "Repeated or paired samples share a value in it.",
    ),
    doubt && notice("problem", doubt.subject_doubt, doubt.remedies),
  ];
}

function traits() {
  if (!offers("traits")) return null;
  const namesOf = (wanted, ...others) =>
    columns().flatMap(({ name, testable }) => (testable === wanted && !others.includes(name) ? name : []));
  const all = namesOf(true, subject() || foundSubject(), ...(draft.options.adjust ?? []));
  const untestable = namesOf(false, subject(), foundSubject());
  if (!all.length) return standsFor(paragraph("quiet", "No column can be tested as a trait."), "traits");
  const usual = inResult()?.traits.length && !sheets() ? inResult().traits : all;
  const boxes = all.map((name) => element("input", { type: "checkbox", value: name }));
  const onchange = () => {
    const ticked = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    setOption(
      "traits",
      ticked.length === usual.length && ticked.every((name) => usual.includes(name)) ? undefined : ticked,
    );
  };
  const tick = (checked) => () => {
    for (const input of boxes) input.checked = checked;
    onchange();
  };
  const chips = box(
    "chips",
    boxes.map((input) => element("label", {}, input, input.value)),
    all.length > FEW_TRAITS && [button("All", tick(true), "plain"), button("None", tick(false), "plain")],
  );
  const group = element(
    "fieldset",
    { onchange, tabIndex: -1 },
    element("legend", {}, "Traits to relate the modules to"),
    chips,
    untestable.length > 0 && paragraph("quiet", `Too few or too many groups to test: ${untestable.join(", ")}.`),
  );
  return watch(standsFor(group, "traits"), () => {
    for (const input of boxes) input.checked = (draft.options.traits ?? usual).includes(input.value);
  });
}

function conditions() {
  const { by, conditions: chosen } = contrast();
  const { levels: names, sizes } = conditionColumns().find(({ name }) => name === by);
  const levels = names.map((level, place) => [level, `${level} (${sizes[place]})`]);
  const column = select(named(conditionColumns()), by, (name) => {
    draft.options.conditions = undefined;
    setOption("by", name);
  });
  const sides = chosen.map((level) =>
    select(levels, level, () =>
      setOption(
        "conditions",
        sides.map(({ value }) => value),
      ),
    ),
  );
  const fields = [
    field(labelOf("by"), standsFor(column, "by")),
    field("Reference", standsFor(sides[0], "conditions")),
    field("Compared with", sides[1]),
  ];
  return [box("row", fields), live(smallCondition, () => smallCondition() && paragraph("problem", smallCondition()))];
}
