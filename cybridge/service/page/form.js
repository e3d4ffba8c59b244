// The form for a new analysis: files, how they were read, and the choices that follow from that.

import { api } from "./api.js";
import { $, button, capitalised, counted, element, paragraph, say } from "./common.js";
import { chosen, control, controlsNamedIn, fill, inPageWords } from "./options.js";

const OWN_CONTROLS = ["organism", "subject", "traits", "by", "conditions"];
const NONE = "none";
const TOPIC_FILES = { Preparation: ["probe_map"], Comparison: ["differential"], Study: ["gene_sets", "regulators"] };

const files = { matrix: null, samples: null }; // the uploads in use
const prompts = {};
let readable = false;
let columns = null; // of a sample sheet that matches the matrix
let latestReading = 0;
let about, schemas, onChange;

export function setUp(aboutService, openapi, changed) {
  [about, onChange] = [aboutService, changed];
  const schemaOf = (name) => openapi.paths[`/analyses/${name}`].post.requestBody.content["application/json"].schema;
  schemas = { run: schemaOf("run").properties, compare: schemaOf("compare").properties };

  const reading = openapi.paths["/uploads/{id}/reading"].get.parameters.filter(({ name }) => !["samples", "preset"].includes(name));
  $("#read-more .fields").append(...reading.map(({ name, schema }) => control(name, schema)));
  const elsewhere = [...OWN_CONTROLS, ...Object.keys(files), ...Object.values(TOPIC_FILES).flat(), ...reading.map(({ name }) => name)];
  const more = Object.entries({ ...schemas.run, ...schemas.compare }).filter(([name]) => !elsewhere.includes(name) && (schemas.run[name] ?? schemas.compare[name])["x-topic"]);
  for (const [topic, fields] of Map.groupBy(more, ([, schema]) => schema["x-topic"])) {
    const controls = [...(TOPIC_FILES[topic] ?? []).map(fileControl), ...fields.map((field) => control(...field))];
    const summary = element("summary", {}, topic);
    $("#more").append(element("details", { open: topic === "Study" }, summary, element("div", { className: "fields" }, controls)));
  }

  const organisms = schemas.run.organism.anyOf[0].enum.filter((name) => name !== about.go);
  const own = about.go ? [["own", `This service's annotations (${about.go})`]] : [["", "Choose one"]];
  const without = about.go ? [] : [[NONE, "Another organism, or gene sets alone: no GO terms"]];
  fill($("#organism"), [...own, ...organisms.map((name) => [name, capitalised(name)]), ...without]);

  for (const role of Object.keys(files)) acceptFiles(role);
  for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
  $("#settle").onchange = $("#read-more").onchange = read;
  $("#by").onchange = offerConditions;
  $("#new").onchange = refresh;
  $("#new").onsubmit = run;
  $("#new").onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.dataset.option) return;
    event.preventDefault(); // Enter in an option settles that option; it does not start the analysis
    event.target.blur();
  };
  refresh();
}

function fileControl(name) {
  const schema = schemas.run[name] ?? schemas.compare[name];
  const input = element("input", { type: "file", multiple: schema.type === "array" });
  input.dataset.file = name;
  const help = schema.description.replace(" The id of an upload.", "");
  return element("label", { className: "field" }, capitalised(name), input, element("small", {}, help));
}

function acceptFiles(role) {
  const zone = $(`#${role}-drop`);
  const input = zone.querySelector("input");
  prompts[role] = [...zone.querySelectorAll("strong, span")].map((part) => part.textContent);
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    if (event.dataTransfer.files.length) upload(role, event.dataTransfer.files[0]);
  };
  input.onchange = () => {
    if (input.files.length) upload(role, input.files[0]);
    input.value = "";
  };
}

async function upload(role, file) {
  const bar = $(`#${role}-drop progress`);
  await use(role, null);
  try {
    if (file.size > about.max_upload * 1e6) {
      throw new Error(`${file.name} is larger than this service's limit of ${about.max_upload.toLocaleString("en")} MB.`);
    }
    const form = new FormData();
    form.append("file", file);
    Object.assign(bar, { hidden: false, value: 0 });
    use(role, await api("POST", "uploads", form, { onprogress: (event) => (bar.value = event.loaded / event.total) }));
    onChange();
  } catch (error) {
    $(role === "matrix" ? "#reading" : "#sheet").replaceChildren(paragraph("problem", error.message));
  } finally {
    bar.hidden = true;
  }
}

/** Take an upload, or none, as the matrix or the sample sheet. */
export function use(role, upload) {
  files[role] = upload;
  const zone = $(`#${role}-drop`);
  const texts = upload ? [upload.name, "Drop another file, or click, to replace it."] : prompts[role];
  zone.querySelectorAll("strong, span").forEach((part, index) => (part.textContent = texts[index]));
  zone.classList.toggle("filled", Boolean(upload));
  if (role === "matrix") {
    $("#read-more .fields").prepend(...$("#settle").children);
    for (const input of $("#read-more").querySelectorAll("[data-option]")) input.value = "";
  }
  return read(role === "samples" && readable);
}

export function forget(upload) {
  for (const role of Object.keys(files)) if (files[role]?.id === upload.id) use(role, null);
}

const readOptions = () => chosen($("#settle"), $("#read-more"));

function fetchReading(more = {}) {
  const pairs = Object.entries({ ...readOptions(), ...more }).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return api("GET", `uploads/${files.matrix.id}/reading?${new URLSearchParams(pairs)}`).catch((error) => error);
}

async function read(sheetAlone) {
  const turn = ++latestReading;
  const busy = (name) => paragraph("busy", `Reading ${name}`);
  showSheet(null);
  if (sheetAlone !== true) {
    readable = false;
    $("#read-more").hidden = !files.matrix;
    $("#reading").replaceChildren(files.matrix ? busy(files.matrix.name) : "");
    refresh();
    const reading = files.matrix && (await fetchReading());
    if (turn !== latestReading) return;
    if (reading) showReading(reading);
  }
  if (files.samples && readable) {
    $("#sheet").replaceChildren(busy(files.samples.name));
    const reading = await fetchReading({ samples: files.samples.id });
    if (turn === latestReading) showSheet(reading);
  }
}

function showReading(reading) {
  readable = !(reading instanceof Error);
  if (readable) {
    const size = `${counted(reading.genes, "gene")} × ${counted(reading.samples, "sample")}`;
    const warnings = reading.warnings.map((text) => paragraph("warning", inPageWords(text)));
    $("#reading").replaceChildren(paragraph("good", size), paragraph("quiet", inPageWords(reading.summary)), preview(reading), ...warnings);
  } else {
    $("#reading").replaceChildren(paragraph("problem", inPageWords(reading.message)));
    const offered = controlsNamedIn(reading.message).filter((input) => input.closest("#read-more"));
    $("#settle").append(...offered.map((input) => input.parentElement));
  }
  refresh();
}

function preview({ preview: { genes, samples, values }, samples: width }) {
  const more = width > samples.length ? ["…"] : [];
  const shown = (value) => (value === null ? "missing" : Number.isInteger(value) ? String(value) : String(+value.toPrecision(4)));
  const heading = (text) => element("th", { title: text }, text);
  const rows = genes.map((gene, row) =>
    element("tr", {}, heading(gene), [...values[row].map(shown), ...more].map((text) => element("td", {}, text))),
  );
  const head = element("thead", {}, element("tr", {}, ["Gene", ...samples, ...more].map(heading)));
  return element("div", { className: "preview" }, element("table", {}, head, element("tbody", {}, rows)));
}

function showSheet(reading) {
  columns = reading?.columns ?? null;
  const remove = button("Leave it out", () => use("samples", null), "plain");
  let line = files.samples ? paragraph("quiet", "It will be matched to the matrix. ", remove) : "";
  if (reading instanceof Error) line = paragraph("problem", `${inPageWords(reading.message)} `, remove);
  if (columns) {
    line = paragraph("good", `All ${counted(reading.samples, "sample")} found `, remove);
    const box = (name) => element("input", { type: "checkbox", value: name, checked: true });
    $("#traits .chips").replaceChildren(...columns.map(({ name }) => element("label", {}, box(name), name)));
    const named = (some) => some.map(({ name }) => [name, name]);
    fill($("#subject"), [["", "Find the column, if there is one"], ...named(columns)]);
    fill($("#by"), named(columns.filter(({ levels }) => levels.length > 1).sort((a, b) => a.levels.length - b.levels.length)));
    offerConditions();
  }
  $("#sheet").replaceChildren(line);
  refresh();
}

function offerConditions() {
  const levels = columns.find(({ name }) => name === $("#by").value)?.levels ?? [];
  for (const select of [$("#reference"), $("#other")]) fill(select, levels.map((level) => [level, level]));
  if ($("#reference").value === $("#other").value) $("#other").value = levels.find((one) => one !== $("#reference").value);
}

const analysis = () => $("[name=analysis]:checked").value;
const traitBoxes = () => [...document.querySelectorAll("#traits input:enabled")];

function refresh() {
  $("[value=compare]").disabled = !(columns && $("#by").length);
  const comparing = analysis() === "compare";
  $("#design").hidden = !columns;
  $("#contrast").hidden = !(comparing && columns);
  for (const box of document.querySelectorAll("#traits input")) box.disabled = box.value === $("#subject").value;
  for (const input of $("#more").querySelectorAll("[data-option], [data-file]")) {
    input.parentElement.hidden = !((input.dataset.option ?? input.dataset.file) in schemas[analysis()]);
  }
  for (const topic of $("#more").querySelectorAll("details")) topic.hidden = !topic.querySelector("label:not([hidden])");
  const lacking = [
    [!readable, files.matrix ? "The matrix has not been read yet." : "Start with an expression matrix."],
    [files.samples && !columns, "The sample sheet has not been matched to the matrix."],
    [comparing && $("[value=compare]").disabled, "A comparison needs a sample sheet with a column of conditions."],
    [comparing && $("#reference").value === $("#other").value, "Choose two different conditions."],
    [columns && traitBoxes().length && !traitBoxes().some((box) => box.checked), "Tick at least one trait."],
    [!$("#organism").value, "Choose the organism."],
  ].find(([applies]) => applies);
  $("#run").disabled = Boolean(lacking);
  say($("#lacking"), lacking?.[1]);
}

async function run(event) {
  event.preventDefault();
  const fields = { matrix: files.matrix.id, ...readOptions(), ...chosen($("#more")) };
  if (![NONE, "own"].includes($("#organism").value)) fields.organism = $("#organism").value;
  if (columns) {
    const ticked = traitBoxes().filter((box) => box.checked);
    fields.samples = files.samples.id;
    fields.subject = $("#subject").value || [];
    fields.traits = ticked.length < traitBoxes().length ? ticked.map((box) => box.value) : [];
  }
  if (analysis() === "compare") Object.assign(fields, { by: $("#by").value, conditions: [$("#reference").value, $("#other").value] });
  for (const input of $("#more").querySelectorAll("label:not([hidden]) > [data-file]")) fields[input.dataset.file] = [...input.files];
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) for (const one of [value].flat()) form.append(name, one);

  $("#run").disabled = true;
  try {
    await api("POST", `analyses/${analysis()}`, form);
    say($("#refusal"), null);
    await onChange();
    $("#jobs").firstElementChild?.scrollIntoView({ behavior: "smooth", block: "nearest" });
  } catch (error) {
    say($("#refusal"), inPageWords(error.message));
  }
  refresh();
}
