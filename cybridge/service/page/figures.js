// A card's panel of figures: choose one, see it, and save it.

import { api, download, query } from "./api.js";
import { box, element, field, fill, paragraph, select } from "./common.js";
import { genesField, genesIn, styleChoice } from "./drawing.js";
import { moduleChoices } from "./results.js";
import { advice } from "./words.js";

const FORMATS = ["pdf", "svg", "png"];

export async function figuresPanel(job) {
  const { figures, modules, columns } = await api("GET", `jobs/${job.id}/outline`);
  if (!figures.length) return paragraph("info", "This result has no figures.");
  const named = columns.map(({ name }) => [name, name]);
  const figure = figureChoice(figures, draw);
  const oneModule = select(moduleChoices(modules), null, draw);
  const anyModule = select([["", "All"], ...moduleChoices(modules)], "", draw);
  const by = ["The clearest trait", "Nothing"].map((usual) => select([["", usual], ...named], "", draw));
  const [genes, style] = [genesField(draw), styleChoice(draw)];
  const fields = {
    one: field("Module", oneModule),
    any: field("Module", anyModule),
    by: field("Samples by", by[0]),
    then: field("Then by", by[1]),
    style: field("Style", style),
    genes,
  };
  const drawn = box("drawn");
  let drawing;

  /** Show the controls that the figure has a use for, and give its options. */
  function optionsOf({ options, of_a_module }) {
    const takes = (name) => options.includes(name);
    const gene = takes("gene") ? genesIn(genes) : [];
    const shown = {
      one: of_a_module,
      any: !of_a_module && takes("module") && modules.length > 0 && gene.length === 0,
      by: takes("by") && named.length > 0,
      then: takes("by") && named.length > 1 && by[0].value,
      genes: takes("gene"),
      style: takes("style"),
    };
    for (const [name, one] of Object.entries(fields)) one.hidden = !shown[name];
    const value = (name) => (shown[name] && fields[name].control.value) || [];
    return { module: ["one", "any"].flatMap(value), by: ["by", "then"].flatMap(value), gene, style: value("style") };
  }

  async function draw() {
    drawing?.abort();
    const { signal } = (drawing = new AbortController());
    const chosen = figures.find(({ name }) => name === figure.value);
    const options = query(optionsOf(chosen));
    const file = (format) => `${chosen.name}.${format}${options}`;
    const save = (format) =>
      element("a", { href: `${job.figures}/${file(format)}`, className: "button" }, format.toUpperCase());
    fill(drawn, paragraph("busy", "Drawing"));
    try {
      const preview = await download(`jobs/${job.id}/figures/${file("png")}`, signal);
      const src = URL.createObjectURL(preview.file);
      const image = element("img", { src, alt: chosen.title, onload: () => URL.revokeObjectURL(src) });
      const notes = preview.notes.map((text) => box("warning", advice(text)));
      fill(drawn, notes, box("actions", "Save as", FORMATS.map(save)), image);
    } catch (error) {
      if (!signal.aborted) fill(drawn, box("problem", advice(error.message)));
    }
  }

  draw();
  return box("opened", field("Figure", figure), box("row", Object.values(fields)), drawn);
}

function figureChoice(figures, onchange) {
  const group = (label, ofAModule) => {
    const some = figures.filter(({ of_a_module }) => of_a_module === ofAModule);
    const options = some.map(({ name, title }) => new Option(title, name));
    return some.length > 0 && element("optgroup", { label }, options);
  };
  return element("select", { onchange }, group("Of one module", true), group("Of the whole result", false));
}
