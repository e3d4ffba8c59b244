// What the service says about the draft's files before anything runs, and what is still lacking.

import { api, query } from "./api.js";
import { readingOptions, service } from "./catalogue.js";
import { counted } from "./common.js";
import { analysis, changed, chosenOptions, draft, entriesOf, matrixInput } from "./draft.js";
import { labelOf } from "./words.js";

/** Keeps in `holder[slot]` the `answer` or `error` for `path`. An answer to an earlier path can never arrive late. */
function ask(holder, slot, path) {
  if (holder[slot]?.path === path) return;
  holder[slot]?.asking.abort();
  const check = (holder[slot] = path && { path, asking: new AbortController() });
  if (!check) return;
  const asked = api("GET", path, null, { signal: check.asking.signal });
  asked
    .then(
      (answer) => (check.answer = answer),
      (error) => (check.error = error),
    )
    .then(changed);
}

export const matrices = () => entriesOf(matrixInput());

const sheetFor = (place) => entriesOf("samples")[entriesOf("samples").length === 1 ? 0 : place];

/** Ask again whatever the latest change has outdated. */
export function runChecks() {
  const options = Object.fromEntries(
    Object.entries(chosenOptions()).filter(([name]) => [...readingOptions, "preset"].includes(name)),
  );
  matrices().forEach((matrix, place) => {
    const path = (more) => `uploads/${matrix.upload.id}/reading${query({ ...options, ...more })}`;
    const sheet = sheetFor(place)?.upload;
    ask(matrix, "reading", matrix.upload ? path({}) : undefined);
    ask(matrix, "match", sheet && matrix.reading?.answer ? path({ samples: sheet.id }) : undefined);
    matrix.hadSheet = Boolean(sheet) && (Boolean(matrix.match?.answer) || (matrix.hadSheet && !matrix.match?.error));
  });
  const further = matrixInput() ? undefined : sheetFor(0)?.upload?.id;
  ask(
    draft,
    "outline",
    draft.result && !matrixInput() ? `jobs/${draft.result}/outline${query({ samples: further })}` : undefined,
  );
}

/** Without a sheet, a matrix's own file may give its samples traits, as GEO's does. */
const sheetCheck = ({ match, reading }) =>
  entriesOf("samples").length ? match : reading?.answer?.columns.length > 0 && reading;

/** The checks of the sample sheets: against each matrix, or against the result that is followed up. */
export const sheetChecks = () => (matrixInput() ? matrices().map(sheetCheck) : [draft.outline]).filter(Boolean);

/** The columns that options can name. */
export function columns() {
  const all = sheetChecks().flatMap(({ answer }) => answer?.columns ?? []);
  return [...new Map(all.map((column) => [column.name, column])).values()];
}

const CONDITION = /condition|group|treat|status|disease|diagnos|class|[gh]enotype/i;
const NUISANCE = /sex|gender|replicate|batch|lane|plate|subject|patient|donor/i;

const unlikeliness = ({ name, numeric }) => 2 * (NUISANCE.test(name) - CONDITION.test(name)) + numeric;

/** The columns that could hold conditions, the likeliest first. */
export const conditionColumns = () =>
  columns()
    .filter(({ levels }) => levels.length > 1)
    .sort((one, other) => unlikeliness(one) - unlikeliness(other) || one.levels.length - other.levels.length);

/** The column and the two conditions to compare: as chosen, or else the likeliest. */
export function contrast() {
  const column = conditionColumns().find(({ name }) => name === (draft.options.by ?? name));
  const conditions = draft.options.conditions ?? column?.levels.slice(0, 2);
  return "by" in analysis.options && column ? { by: column.name, conditions } : {};
}

/** Why the chosen conditions are too small to compare, if they are. */
export function smallCondition() {
  const { by, conditions = [] } = contrast();
  const { levels, sizes } = columns().find(({ name }) => name === by) ?? {};
  const sizeOf = (level) => sizes[levels.indexOf(level)] ?? 0;
  const small = conditions.find((level) => sizeOf(level) < service.min_condition_size);
  const needed = `A comparison needs ${service.min_condition_size} in each condition.`;
  return small !== undefined && `“${small}” has ${counted(sizeOf(small), "sample")}. ${needed}`;
}

/** The sheet's check that leaves open whether samples are repeated, unless the draft settles that. */
export function subjectInDoubt() {
  const { subject, independent } = draft.options;
  return subject || independent ? undefined : sheetChecks().find(({ answer }) => answer?.subject_doubt)?.answer;
}

export const pastedText = (input) => (input in analysis.inputs && draft.pasted[input]?.trim()) || "";

const isGiven = (input) => entriesOf(input).length > 0 || Boolean(pastedText(input));

/** The first reason why the analysis cannot run yet, if there is one. */
export function lacking() {
  const { options } = draft;
  const inputs = Object.entries(analysis.inputs);
  const entries = inputs.flatMap(([name]) => entriesOf(name));
  const missing = inputs.find(([name, { required }]) => required && !isGiven(name))?.[0];
  const doubled = inputs.find(([name, { many }]) => !many && entriesOf(name).length > 0 && pastedText(name))?.[0];
  const [failed, sending] = [entries.find(({ error }) => error), entries.find(({ upload }) => !upload)];
  const unusable = matrices().find(({ reading }) => reading?.error || reading?.answer?.obstacle);
  const unread = matrices().find(({ reading }) => !reading?.answer);
  const sheets = entriesOf("samples").length;
  const { by = options.by, conditions } = contrast();
  const hasTerms = service.go || options.organism || isGiven("gene_sets") || isGiven("annotations");
  const needsTerms = analysis.go === "required" || (analysis.go === "optional" && options.organism !== null);
  return [
    [analysis.followsUp && !draft.result, "Choose the result to start from."],
    [missing, `Start with the ${labelOf(missing ?? "input").toLowerCase()}.`],
    [doubled, `Paste the ${doubled}, or give it as a file, but not both.`],
    [failed, `${failed?.name} is not on the service.`],
    [sending, `${sending?.name} is still being uploaded.`],
    [unusable, `${unusable?.name} cannot be used as it is read now.`],
    [unread, `${unread?.name} is being read.`],
    [matrixInput() === "matrices" && matrices().length < 2, "Add a matrix for each further cohort."],
    [sheets > 1 && sheets !== matrices().length, "Give one sample sheet for all the matrices, or one for each."],
    [
      sheetChecks().some(({ error }) => error),
      sheets ? "The sample sheet does not match the samples." : "That result cannot be opened.",
    ],
    [sheetChecks().some(({ answer }) => !answer), "The samples are being looked up."],
    [subjectInDoubt(), "Say whether the samples are independent."],
    ["by" in analysis.options && !by, "A comparison needs a sample sheet with a column of conditions."],
    [conditions && conditions[0] === conditions[1], "Choose two different conditions."],
    [smallCondition(), smallCondition()],
    ["traits" in analysis.options && options.traits?.length === 0, "Tick at least one trait."],
    ["rename" in analysis.options && !entries.length && !Object.keys(chosenOptions()).length, "Say what to change."],
    [needsTerms && !hasTerms && !analysis.followsUp, "Choose the organism."],
  ].find(([applies]) => applies)?.[1];
}
