// Starts the page, and keeps its lists current.

import { api } from "./api.js";
import { $, button, deleteButton, element, say } from "./common.js";
import { forget, setUp, use } from "./form.js";
import { showJobs } from "./jobs.js";

let listed = 20;
let timer;
let latest = 0;
let uploadsShown = null;

async function update() {
  const turn = ++latest;
  let busy = false;
  try {
    const [jobs, uploads] = await Promise.all([api("GET", `jobs?limit=${listed + 1}`), api("GET", "uploads")]);
    if (turn !== latest) return;
    showJobs(jobs.slice(0, listed), update);
    $("#older").hidden = jobs.length <= listed;
    showUploads(uploads);
    busy = jobs.some((job) => !job.finished);
    say($("#offline"), null);
  } catch (error) {
    say($("#offline"), error.message);
  }
  clearTimeout(timer);
  timer = setTimeout(update, busy ? 500 : 5000);
}

function showUploads(uploads) {
  const ids = uploads.map(({ id }) => id).join();
  if (ids === uploadsShown) return;
  uploadsShown = ids;
  const row = (upload) => {
    const size = upload.size < 1e6 ? `${Math.ceil(upload.size / 1e3)} kB` : `${(upload.size / 1e6).toFixed(1)} MB`;
    const remove = () => api("DELETE", `uploads/${upload.id}`).then(() => forget(upload)).finally(update);
    return element(
      "li",
      {},
      element("span", {}, upload.name, " ", element("small", {}, size)),
      button("As matrix", () => use("matrix", upload), "plain"),
      button("As sheet", () => use("samples", upload), "plain"),
      deleteButton(remove),
    );
  };
  $("#uploads").hidden = uploads.length === 0;
  $("#uploads ul").replaceChildren(...uploads.map(row));
}

function showApps(apps) {
  for (const [title, address] of Object.entries(apps)) {
    const copy = button("Copy address", () => navigator.clipboard.writeText(address).then(() => (copy.textContent = "Copied")), "plain");
    const byHand = element("input", { value: address, readOnly: true, ariaLabel: title }); // the clipboard needs https or localhost
    $("#apps ul").append(element("li", {}, element("span", {}, title), navigator.clipboard ? copy : byHand));
  }
}

try {
  const [about, openapi] = await Promise.all([api("GET", ""), api("GET", "openapi.json")]);
  $("#version").textContent = `cybridge ${about.version}`;
  setUp(about, openapi, update);
  showApps(about.apps);
  $("#older").onclick = () => {
    listed *= 2;
    update();
  };
  await update();
} catch (error) {
  say($("#offline"), error.message);
}
