// The list of analyses. A card is rebuilt only when its status changes, so that nothing moves under the pointer.

import { api } from "./api.js";
import { $, button, counted, deleteButton, element, paragraph } from "./common.js";
import { inPageWords } from "./options.js";

const KINDS = {
  run: "Network and modules",
  network: "Network",
  modules: "Modules",
  enrich: "GO terms",
  compare: "Comparison",
  evaluate: "Evaluation",
};
const STATUSES = { queued: "Waiting", running: "Running", complete: "Done", failed: "Failed", cancelled: "Cancelled" };

const HOUR = 3_600_000;

let cards = new Map();

export function showJobs(jobs, changed) {
  const before = cards;
  cards = new Map(jobs.map((job) => [job.id + job.status, before.get(job.id + job.status) ?? card(job, changed)]));
  for (const [key, old] of before) if (!cards.has(key)) old.remove();
  jobs.forEach((job, place) => {
    const shown = cards.get(job.id + job.status);
    if (!shown.isConnected) $("#jobs").insertBefore(shown, $("#jobs").children[place] ?? null);
    if (job.finished) return;
    shown.querySelector(".message").textContent = job.message;
    shown.querySelector("progress").value = job.progress;
  });
  $("#no-jobs").hidden = jobs.length > 0;
}

function card(job, changed) {
  const answer = element("div", { ariaLive: "polite" });
  const act = (method, path, waiting, show) => async () => {
    answer.replaceChildren(waiting ? paragraph("busy", waiting) : "");
    try {
      const reply = await api(method, `jobs/${job.id}${path}`);
      if (show) answer.replaceChildren(show(reply));
      else changed();
    } catch (error) {
      answer.replaceChildren(paragraph("problem", error.message));
    }
  };
  const link = (text, href, className) => element("a", { href, className, target: "_blank", rel: "noreferrer" }, text);
  const webLink = ({ cytoscape_web, expires, note }) => {
    const until = new Date(expires).toLocaleTimeString([], { timeStyle: "short" });
    return paragraph("info", link("Open in Cytoscape Web", cytoscape_web, ""), `. The link reads this network alone, until ${until}. ${note}`);
  };

  const actions = [];
  if (job.status === "complete") {
    actions.push(
      link("Open report", job.report, "button primary"),
      button("Send to Cytoscape", act("POST", "/push", "Sending to Cytoscape", ({ message }) => paragraph("info", message))),
      button("Cytoscape Web", act("POST", "/links", null, webLink)),
      element("a", { href: job.zip, className: "button", download: "" }, "Download"),
    );
  }
  if (!job.finished) actions.push(button("Cancel", act("POST", "/cancel")));

  const when = new Date(job.created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const folded = (className, summary, texts) =>
    texts.length > 0 &&
    element("details", { className }, element("summary", {}, summary), element("ul", {}, texts.map((text) => element("li", {}, inPageWords(text)))));
  const told = ["complete", "failed"].includes(job.status);
  const warnings = told && folded("warnings", counted(job.warnings.length, "warning"), job.warnings.map(inPageWords));
  if (warnings) warnings.open = Date.now() - new Date(job.finished) < HOUR;
  return element(
    "article",
    { className: `job ${job.status}` },
    element("div", { className: "head" }, element("h3", {}, job.title), element("span", { className: "badge" }, STATUSES[job.status])),
    element("div", { className: "head quiet" }, `${KINDS[job.analysis]} · ${when}`, job.finished && deleteButton(act("DELETE", ""))),
    !job.finished && element("progress", { max: 100, ariaLabel: "Progress" }),
    job.status === "failed" && paragraph("message problem", inPageWords(job.message)),
    !["failed", "cancelled"].includes(job.status) && paragraph("message", job.message.split("\n").map((line) => element("span", {}, line))),
    warnings,
    told && folded("", "What was done", job.notes.map(inPageWords)),
    actions.length > 0 && element("div", { className: "actions" }, actions),
    answer,
  );
}
