// Starts the page, and keeps its lists current.

import { api } from "./api.js";
import { loadCatalogue, service } from "./catalogue.js";
import { $, copyButton, element, fill, say } from "./common.js";
import { observe } from "./draft.js";
import { setUpForm } from "./form.js";
import { showJobs } from "./jobs.js";
import { offerResults } from "./results.js";
import { showUploads } from "./uploads.js";

let listed = 20;
let uploads = [];
let timer;
let latest = 0;

async function update() {
  const turn = ++latest;
  let busy = false;
  try {
    const [jobs, uploaded] = await Promise.all([api("GET", `jobs?limit=${listed + 1}`), api("GET", "uploads")]);
    if (turn !== latest) return;
    uploads = uploaded;
    showJobs(jobs.slice(0, listed), { update, showNewest });
    offerResults(jobs);
    $("#older").hidden = jobs.length <= listed;
    busy = jobs.some((job) => !job.finished);
    say($("#offline"), null);
  } catch (error) {
    say($("#offline"), error.message);
  }
  clearTimeout(timer);
  timer = setTimeout(update, busy ? 300 : 5000);
}

async function showNewest() {
  await update();
  $("#jobs").firstElementChild?.scrollIntoView({ block: "nearest" });
}

const addressRow = ([title, address]) => element("li", {}, element("span", {}, title), copyButton(title, address));

try {
  await loadCatalogue();
  $("#version").textContent = `cybridge ${service.version}`;
  fill($("#apps ul"), Object.entries(service.apps).map(addressRow));
  fill($("#api ul"), addressRow(["The OpenAPI document", service.openapi]));
  setUpForm(showNewest);
  observe(() => showUploads(uploads, update));
  $("#older").onclick = () => {
    listed *= 2;
    update();
  };
  $("main").hidden = false;
  await update();
} catch (error) {
  say($("#offline"), error.message);
}
