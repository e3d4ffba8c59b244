// A card's panel for opening its result in Cytoscape Desktop or Cytoscape Web.

import { api } from "./api.js";
import { box, button, element, field, fill, link, paragraph, select } from "./common.js";
import { genesField, genesIn, styleChoice } from "./drawing.js";
import { moduleChoices } from "./results.js";
import { advice } from "./words.js";

const VIEWS = { network: "Network of genes", modules: "Network of modules", terms: "Network of terms" };

export async function cytoscapePanel(job) {
  const views = Object.entries(VIEWS).filter(([name]) => `${name}.cx2` in job.files);
  if (!views.length) return paragraph("info", "This result has no network to show.");
  const { modules } = await api("GET", `jobs/${job.id}/outline`);
  return box("opened", desktop(job, views, modules), web(job, views));
}

/** A button, and the place that shows what its `work` gives or why it failed. It cannot be pressed twice at once. */
function action(text, waiting, work) {
  const answer = element("div", { ariaLive: "polite" });
  const pressed = button(text, async () => {
    pressed.disabled = true;
    fill(answer, paragraph("busy", waiting));
    fill(answer, await work().catch((error) => box("problem", advice(error.message))));
    pressed.disabled = false;
  });
  return [pressed, answer];
}

function desktop(job, views, modules) {
  const choices = [
    ["", "The usual first view"],
    ...views,
    ...("terms.cx2" in job.files ? [["terms-with-genes", "Terms with their genes"]] : []),
    ...(modules.length ? [["module", "One module"]] : []),
    ...(modules.length || "network.cx2" in job.files ? [["gene", "Genes of interest"]] : []),
  ];
  const [module, genes] = [field("Module", select(moduleChoices(modules))), genesField()];
  const showFor = (name) => ([module.hidden, genes.hidden] = [name !== "module", name !== "gene"]);
  const [shown, style] = [select(choices, "", showFor), styleChoice()];
  showFor("");
  const [send, answer] = action("Send to Cytoscape", "Sending to Cytoscape", async () => {
    const parts = { module: { module: module.control.value }, gene: { gene: genesIn(genes) } };
    const options = { ...(parts[shown.value] ?? { view: shown.value || null }), style: style.value || null };
    return box("info", advice((await api("POST", `jobs/${job.id}/push`, options)).message));
  });
  return [
    element("h4", {}, "Cytoscape Desktop"),
    box("row", field("Show", shown), field("Style", style), module, genes),
    box("actions", send),
    answer,
  ];
}

function web(job, views) {
  const view = select(views);
  view.ariaLabel = "View for Cytoscape Web";
  const [make, answer] = action("Make a link", "Making a link", async () => {
    const { cytoscape_web, expires, note } = await api("POST", `jobs/${job.id}/links`, { view: view.value });
    const until = new Date(expires).toLocaleTimeString([], { timeStyle: "short" });
    return paragraph(
      "info",
      link("Open in Cytoscape Web", cytoscape_web),
      `. The link reads this network alone, until ${until}. ${note}`,
    );
  });
  return [
    element("h4", {}, "Cytoscape Web"),
    job.hierarchy &&
      paragraph(
        "message",
        link("Open the hierarchy", job.hierarchy),
        ": modules and submodules as nested circles, where a click shows the genes. Or open one network:",
      ),
    box("edit", view, make),
    answer,
  ];
}
