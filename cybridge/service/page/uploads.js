// The list of uploaded files, each of which can be used again or deleted.

import { api } from "./api.js";
import { $, box, button, confirmIn, element, fill, paragraph, select } from "./common.js";
import { showControl } from "./controls.js";
import { addEntry, analysis, entryOf, forgetUpload } from "./draft.js";
import { labelOf } from "./words.js";

let shown = null;

export function showUploads(uploads, changed) {
  const now = [analysis.name, ...uploads.map(({ id }) => id)].join();
  if (now === shown) return;
  shown = now;
  $("#uploads").hidden = uploads.length === 0;
  fill(
    $("#uploads ul"),
    uploads.map((upload) => row(upload, changed)),
  );
}

function row(upload, changed) {
  const size = upload.size < 1e6 ? `${Math.ceil(upload.size / 1e3)} kB` : `${(upload.size / 1e6).toFixed(1)} MB`;
  const question = box("question");
  const use = select(
    [["", "Use as…"], ...Object.keys(analysis.inputs).map((input) => [input, labelOf(input)])],
    "",
    (input) => {
      use.value = "";
      addEntry(input, entryOf(upload));
      showControl(input);
    },
  );
  use.ariaLabel = `Use ${upload.name} as`;
  const remove = () =>
    api("DELETE", `uploads/${upload.id}`).then(
      () => Promise.all([forgetUpload(upload), changed()]),
      (error) => fill(question, paragraph("problem", error.message)),
    );
  const ask = () => confirmIn(question, "Analyses keep their own copy.", "Delete for good", remove);
  return element(
    "li",
    {},
    element("span", {}, upload.name, " ", element("small", {}, size)),
    use,
    button("Delete", ask, "plain danger"),
    question,
  );
}
