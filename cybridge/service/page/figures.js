// A card's panel of figures: choose one, see it, and save it.

import { api, download, query } from "./api.js";
import { box, element, field, fill, paragraph, select } from "./common.js";
import { moduleChoices } from "./results.js";
import { advice } from "./words.js";

const FORMATS = ["pdf", "svg", "png"];

export async function figuresPanel(job) {
  const { figures, modules, columns } = await api("GET", `jobs/${job.id}/outline`);
  if (!figures.length) return paragraph("info", "This result has no figures.");
  const named = columns.map(({ name }) => [name, name]);
  const figure = select(
    figures.map(({ name, title }) => [name, title]),
    null,
    draw,
  );
  const module = select([["", "None"], ...moduleChoices(modules)], "", draw);
  const by = [select([["", "The clearest trait"], ...named], "", draw), select([["", "Nothing"], ...named], "", draw)];
  const drawn = box("drawn");
  let drawing;

  async function draw() {
    drawing?.abort();
    const { signal } = (drawing = new AbortController());
    const options = query({ module: module.value || null, by: by.map(({ value }) => value).filter(Boolean) });
    const save = (format) =>
      element(
        "a",
        { href: `${job.figures}/${figure.value}.${format}${options}`, className: "button" },
        format.toUpperCase(),
      );
    fill(drawn, paragraph("busy", "Drawing"));
    try {
      const src = URL.createObjectURL(await download(`jobs/${job.id}/figures/${figure.value}.png${options}`, signal));
      const image = element("img", {
        src,
        alt: figure.selectedOptions[0].text,
        onload: () => URL.revokeObjectURL(src),
      });
      fill(drawn, image, box("actions", "Save as", FORMATS.map(save)));
    } catch (error) {
      if (!signal.aborted) fill(drawn, box("problem", advice(error.message)));
    }
  }

  draw();
  const fields = [
    field("Figure", figure),
    field("Module", module),
    field("Samples by", by[0]),
    field("Then by", by[1]),
  ];
  return box("opened", box("row", fields), drawn);
}
