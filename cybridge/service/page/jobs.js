// The list of analyses. A card is rebuilt only when its status changes, so that nothing moves under the pointer.

import { api } from "./api.js";
import { analyses, canBeFollowedUp, followUps, remedied, startPath } from "./catalogue.js";
import { $, box, button, confirmIn, counted, element, fill, folded, link, moment, paragraph } from "./common.js";
import { cytoscapePanel } from "./cytoscape.js";
import { figuresPanel } from "./figures.js";
import { followUp, reopen } from "./form.js";
import { sharingPanel } from "./sharing.js";
import { advice, capitalised, labelOf, titleOf, typed } from "./words.js";

const STATUSES = { queued: "Waiting", running: "Running", complete: "Done", failed: "Failed", cancelled: "Cancelled" };
const EVALUATED = { reference: "Against the reference", topology: "Topology", modules: "Modules" };
const HOUR = 3_600_000;

let cards = new Map();

/** `list.update()` lists the jobs anew, and `list.showNewest()` also scrolls to the first. */
export function showJobs(jobs, list) {
  const before = cards;
  cards = new Map(
    jobs.map((job) => [job.id + job.status, before.get(job.id + job.status) ?? new Card(job, jobs, list)]),
  );
  for (const [key, old] of before) if (!cards.has(key)) old.element.remove();
  jobs.forEach((job, place) => {
    const card = cards.get(job.id + job.status);
    if (!card.element.isConnected) $("#jobs").insertBefore(card.element, $("#jobs").children[place] ?? null);
    card.update(job);
  });
  $("#no-jobs").hidden = jobs.length > 0;
}

const fact = ([name, value]) => box("", element("dt", {}, `${name}:`), " ", element("dd", {}, value));

const facts = (kind, items) => element("dl", { className: `facts ${kind}` }, items.map(fact));

class Card {
  constructor(job, jobs, list) {
    Object.assign(this, { job, list, analysis: analyses[job.analysis] });
    this.answer = element("div", { ariaLive: "polite" });
    this.question = box("");
    this.bar = element("progress", { max: 100, ariaLabel: "Progress" });
    this.doing = paragraph("message");
    this.report = link("Open report", "", "button primary");
    this.download = element("a", { className: "button" }, "Download");
    this.element = element(
      "article",
      { id: `job-${job.id}`, className: `job ${job.status}` },
      box("head", element("h3", {}, job.title), element("span", { className: "badge" }, STATUSES[job.status])),
      box("head quiet", `${titleOf(job.analysis)} · ${moment(job.created)}`, job.finished && this.deleteButton()),
      this.question,
      this.given(jobs.find(({ id }) => id === job.of)),
      job.finished ? this.outcome() : [this.bar, this.doing],
      this.actions(),
      job.finished && this.furtherSteps(),
      this.answer,
    );
  }

  /** A job's progress changes while it runs, and its addresses when they are revoked. */
  update(job) {
    Object.assign(this.job, job);
    [this.bar.value, this.doing.textContent] = [job.progress, job.message];
    [this.report.href, this.download.href] = [job.report, job.zip];
  }

  /** A handler that shows below the card what `work` gives, or why it failed. */
  showing(waiting, work) {
    return async (...given) => {
      const turn = (this.turn = Symbol());
      fill(this.answer, waiting && paragraph("busy", waiting));
      const shown = await work(...given).catch((error) => box("problem", advice(error.message, error.remedies)));
      if (turn === this.turn) fill(this.answer, shown);
    };
  }

  /** A button that opens a panel below the card, and closes it again. */
  opener(text, panel) {
    let opened;
    const open = this.showing("Opening", async () => (opened = await panel()));
    return button(text, () => (opened?.isConnected ? fill(this.answer) : open()));
  }

  call(method, path = "") {
    return api(method, `jobs/${this.job.id}${path}`);
  }

  given(earlier) {
    const { inputs, options, of } = this.job;
    const items = [
      ...(of ? [["From", earlier?.title ?? "an earlier analysis"]] : []),
      ...Object.entries(inputs).map(([name, files]) => [
        labelOf(name),
        files.length > 8 ? counted(files.length, "file") : files.join(", "),
      ]),
      ...Object.entries(options)
        .filter(([name, value]) => name !== "title" && value !== null)
        .map(([name, value]) => [labelOf(name), Array.isArray(value) ? value.join(", ") : typed(name, value)]),
    ];
    return facts("given", items);
  }

  figuresOfEvaluation() {
    const shown = (value) => value.toLocaleString("en", Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 });
    return Object.entries(EVALUATED).map(([part, title]) => {
      const figures = Object.entries(this.job.evaluation[part] ?? {})
        .filter(([, value]) => typeof value === "number")
        .map(([name, value]) => [capitalised(name), shown(value)]);
      return figures.length > 0 && [element("h4", {}, title), facts("figures", figures)];
    });
  }

  outcome() {
    const { status, message, warnings, notes, remedies, finished } = this.job;
    if (status === "cancelled") return null;
    const told = (text) => advice(text, remedies, this.help());
    const list = (summary, texts, properties) =>
      texts.length > 0 &&
      Object.assign(
        folded(
          summary,
          element(
            "ul",
            {},
            texts.map((text) => element("li", {}, told(text))),
          ),
        ),
        properties,
      );
    return [
      status === "failed"
        ? box("message problem", told(message))
        : box(
            "message",
            message.split("\n").map((line) => paragraph("", told(line))),
          ),
      this.job.evaluation && this.figuresOfEvaluation(),
      list(counted(warnings.length, "warning"), warnings, {
        className: "warnings",
        open: Date.now() - new Date(finished) < HOUR,
      }),
      list("What was done", notes, {}),
    ];
  }

  /** An app's test of genes takes its background from another analysis, which the form cannot. */
  get repeatable() {
    return this.analysis.followsUp || !this.job.of;
  }

  help() {
    return {
      offers: (name) => this.repeatable && (name in this.analysis.options || name in this.analysis.inputs),
      show: this.showing(null, (name) => reopen(this.job, name)),
      verb: "Run again with",
      apply: this.showing("Starting", (remedy) => this.runWith(remedy)),
    };
  }

  async runWith(remedy) {
    const { options, of } = this.job;
    const ids = ([input, uploads]) => [
      input,
      this.analysis.inputs[input].many ? uploads.map(({ id }) => id) : uploads[0].id,
    ];
    const inputs = Object.fromEntries(Object.entries(await this.call("POST", "/uploads")).map(ids));
    await api("POST", startPath(this.analysis, of), { ...inputs, ...remedied(options, remedy) });
    await this.list.showNewest();
  }

  actions() {
    const { job, list } = this;
    if (!job.finished)
      return box(
        "actions",
        button(
          "Cancel",
          this.showing(null, () => this.call("POST", "/cancel").then(list.update)),
        ),
      );
    if (job.status !== "complete") return null;
    return box(
      "actions",
      this.report,
      this.download,
      this.opener("Figures", () => figuresPanel(job)),
      this.opener("Cytoscape", () => cytoscapePanel(job)),
      this.opener("Share", () => sharingPanel(job, list.update)),
    );
  }

  furtherSteps() {
    const { job } = this;
    const next = ({ name, help }) =>
      Object.assign(
        button(`${capitalised(name)}…`, () => followUp(job, name), "plain"),
        { title: help },
      );
    const again =
      this.repeatable &&
      button(
        "Run again…",
        this.showing(null, () => reopen(job)),
        "plain",
      );
    return box("further", again, canBeFollowedUp(job) && followUps().map(next));
  }

  deleteButton() {
    const remove = this.showing(null, () => this.call("DELETE").then(this.list.update));
    const ask = () =>
      confirmIn(this.question, "Delete this analysis, with its inputs and result?", "Delete for good", remove);
    return button("Delete", ask, "plain danger");
  }
}
