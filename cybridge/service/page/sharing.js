// A card's panel of the links that read its job, each of which can be copied or revoked.

import { api } from "./api.js";
import { box, button, confirmIn, copyButton, element, fill, moment, paragraph } from "./common.js";

const READS = {
  "report.html": "The report alone",
  "*": "The whole result, with its expression values",
  hierarchy: "The hierarchy of modules, in Cytoscape Web",
};

/** `changed` is called after a link has been revoked, since the card's own links are among them. */
export async function sharingPanel(job, changed) {
  const [list, question] = [element("ul", { className: "rows" }), box("")];

  async function revoke(link) {
    try {
      await api("DELETE", `jobs/${job.id}/links/${link.token}`);
      await Promise.all([show(), changed()]);
      fill(question, paragraph("info", "That address no longer works."));
    } catch (error) {
      fill(question, paragraph("problem", error.message));
    }
  }

  function row(link) {
    const what = READS[link.reads] ?? link.reads;
    const ask = () =>
      confirmIn(question, "Whoever has this address will lose it.", "Revoke for good", () => revoke(link));
    const until = link.expires && element("small", {}, ` until ${moment(link.expires)}`);
    return element(
      "li",
      {},
      element("span", {}, what, until),
      copyButton(what, link.url),
      button("Revoke", ask, "plain danger"),
    );
  }

  const leadsSomewhere = ({ reads }) => reads !== "hierarchy" || job.hierarchy;
  const show = async () => fill(list, (await api("GET", `jobs/${job.id}/links`)).filter(leadsSomewhere).map(row));
  await show();
  const reach = "Each address reads only what it names, for anyone who can reach this service.";
  return box("opened", paragraph("quiet", reach), list, question);
}
