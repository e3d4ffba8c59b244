// The analysis that is being set up. The form shows this and nothing else, so what it shows is what runs.

import { api, form } from "./api.js";
import { analyses, remedied, service, withOption } from "./catalogue.js";
import { element, fill } from "./common.js";

const OF_THE_SHEET = ["subject", "independent", "traits", "by", "conditions", "time", "survival", "adjust"];

/** `files` lists each input's entries. An entry has a `key` and a `name`, and then an `upload` or an `error`. */
const blank = (result = null) => ({ result, options: {}, files: {}, pasted: {}, cleared: null });

const drafts = new Map();
const observers = [];
let entries = 0;
export let analysis;
export let draft = blank();

export const observe = (observer) => observers.push(observer);

export function changed() {
  for (const observer of observers) observer();
  for (const node of document.querySelectorAll("#new [data-watching]")) node.refresh();
}

/** Has `refresh` called now, and after each change for as long as `node` is in the form. */
export function watch(node, refresh) {
  node.dataset.watching = "";
  node.refresh = refresh;
  refresh();
  return node;
}

/** A part of the form that is made again only when `state()` differs, so that the focus stays where it is. */
export function live(state, render) {
  const part = element("div");
  let shown = null;
  return watch(part, () => {
    const now = JSON.stringify(state());
    if (now !== shown) fill(part, render());
    shown = now;
  });
}

/** Analyses of the same kind of input share a draft. `start`, if given, replaces it. */
export function choose(name, start = null) {
  const organism = analysis?.followsUp ? undefined : draft.options.organism;
  analysis = analyses[name];
  const kind = analysis.followsUp ? name : Object.keys(analysis.inputs)[0];
  if (start || !drafts.has(kind)) drafts.set(kind, { ...blank(), ...start });
  draft = drafts.get(kind);
  if (!start && !analysis.followsUp && draft.options.organism === undefined) draft.options.organism = organism;
}

export const offers = (name) => name in analysis.options || name in analysis.inputs;

export const entriesOf = (input) => (input in analysis.inputs && draft.files[input]) || [];

export const matrixInput = () => ["matrix", "matrices"].find((name) => name in analysis.inputs);

/** The options that this analysis takes and that are set. */
export const chosenOptions = () =>
  Object.fromEntries(
    Object.entries(draft.options).filter(([name, value]) => name in analysis.options && value != null),
  );

/** An undefined `value` leaves the option out. */
export function setOption(name, value) {
  draft.options = withOption(draft.options, name, value);
  changed();
}

export function applyRemedy(remedy) {
  draft.options = remedied(draft.options, remedy);
  changed();
}

export function addFile(input, file) {
  const entry = { key: ++entries, name: file.name, share: 0, sending: new AbortController() };
  const onprogress = ({ loaded, total }) => settle({ share: loaded / total });
  const settle = (news) => {
    Object.assign(entry, news);
    changed();
  };
  if (file.size > service.max_upload * 1e6) {
    entry.error = `${file.name} is larger than this service's limit of ${service.max_upload.toLocaleString("en")} MB.`;
  } else {
    api("POST", "uploads", form({ file }), { onprogress, signal: entry.sending.signal }).then(
      (upload) => settle({ upload }),
      (error) => settle({ error: error.message }),
    );
  }
  addEntry(input, entry);
}

export const entryOf = (upload) => ({ key: ++entries, name: upload.name, upload });

export function addEntry(input, entry) {
  if (!analysis.inputs[input].many) for (const old of entriesOf(input)) takeOut(input, old);
  const hasOwnSheet = ({ reading }) => reading?.answer?.columns.length > 0;
  if (input === "samples" && !entriesOf(input).length && entriesOf(matrixInput()).some(hasOwnSheet))
    leaveOut(draft, input);
  draft.files[input] = [...entriesOf(input), entry];
  if (draft.cleared) leaveOut(draft.cleared, input);
  changed();
}

export function removeEntry(input, entry) {
  takeOut(input, entry);
  changed();
}

function takeOut(input, entry) {
  entry.sending?.abort();
  draft.files[input] = entriesOf(input).filter((other) => other !== entry);
  if (draft.files[input].length > 0) return;
  if (input === matrixInput()) clearAfter(entry);
  else leaveOut(draft, input);
}

/** Take an input out of `held`. The choices among a sheet's columns go with it. */
function leaveOut(held, input) {
  delete held.files[input];
  if (input === "samples") for (const name of OF_THE_SHEET) delete held.options[name];
}

/** All that was set for a matrix goes with it, except the organism, and a sheet that was never found to be its own. */
function clearAfter(matrix) {
  const { organism, ...options } = draft.options;
  const { samples, ...others } = draft.files;
  const cleared = { options, files: matrix.hadSheet ? { samples, ...others } : others };
  Object.assign(draft, { options: { organism }, files: matrix.hadSheet ? {} : { samples }, cleared });
}

export function putBack() {
  const { options, files } = draft.cleared;
  const kept = Object.fromEntries(Object.entries(draft.files).filter(([, some]) => some?.length));
  Object.assign(draft, { options: { ...options, ...draft.options }, files: { ...files, ...kept }, cleared: null });
  changed();
}

export function forgetUpload({ id }) {
  for (const { files } of [...drafts.values()].flatMap((one) => (one.cleared ? [one, one.cleared] : [one]))) {
    const gone = Object.values(files)
      .flat()
      .filter((entry) => entry?.upload?.id === id);
    for (const entry of gone)
      Object.assign(entry, { upload: null, error: `${entry.name} has been deleted. Choose it again.` });
  }
  changed();
}
