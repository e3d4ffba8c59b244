// Taking lists, tables and pictures away: to the clipboard, or as files.
const SAID_FOR = 1500;

function download(content, name) {
  const address = content instanceof Blob ? URL.createObjectURL(content) : content;
  element("a", { href: address, download: `${study.title} ${name}`.replace(/[\\/:*?"<>|]/g, " ") }).click();
}

// The newer navigator.clipboard is refused in a notebook's sandbox, and on a page served without https.
function copy(text) {
  const focused = document.activeElement;
  const holder = document.body.appendChild(element("textarea", { value: text, readOnly: true, className: "unseen" }));
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  focused.focus({ preventScroll: true });
  return copied;
}

function copyButton(label, text) {
  const made = button("link", null, label);
  made.ariaLive = "polite";
  made.onclick = () => {
    made.textContent = copy(text()) ? "Copied" : "Could not copy";
    setTimeout(() => (made.textContent = label), SAID_FOR);
  };
  return made;
}

// Text stays text in a spreadsheet, as in the result folder's tables.
function guarded(text) {
  const safe = text.replace(/^('*[=+\-@\t\r])/, "'$1");
  return /["\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function tableText(columns, rows) {
  const cell = (column, row) => (isNumber(column) ? (column.values[row] ?? "") : guarded(cellText(column, row)));
  const lines = rows.map((row) => columns.map((column) => cell(column, row)));
  return [columns.map(({ label }) => guarded(label)), ...lines].map((cells) => `${cells.join("\t")}\n`).join("");
}

const genesText = (genes) => genes.map((gene) => `${guarded(geneName(gene))}\n`).join("");

// Copy and Download. `content` gives the text of the file, and `copied` that for the clipboard if it differs.
function takeaway(name, content, copied = content) {
  const save = () => download(new Blob([content()], { type: "text/tab-separated-values" }), `${name}.tsv`);
  return element("span", { className: "takeaway" }, copyButton("Copy", copied), button("link", save, "Download"));
}
