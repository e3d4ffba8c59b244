// The analyses with their inputs and options, read from the API's own description. The page offers whatever that takes.

import { api } from "./api.js";

export const service = {}; // as the API's root describes it
export const analyses = {};
export const readingOptions = [];
export const styles = [];

const START = /^\/(?:analyses|(jobs)\/\{id\})\/(\w+)$/;

export async function loadCatalogue() {
  const [about, { paths }] = await Promise.all([api("GET", ""), api("GET", "openapi.json")]);
  Object.assign(service, about);
  for (const [path, { post }] of Object.entries(paths)) {
    if (!post?.["x-go"]) continue;
    const [, followsUp, name] = path.match(START);
    analyses[name] = { name, help: post.summary, go: post["x-go"], followsUp: Boolean(followsUp), ...fieldsOf(post) };
  }
  const reading = paths["/uploads/{id}/reading"].get.parameters.map(({ name }) => name);
  readingOptions.push(...reading.filter((name) => !["samples", "preset"].includes(name)));
  styles.push(...fieldsOf(paths["/jobs/{id}/push"].post).options.style.choices);
}

function fieldsOf(operation) {
  const { properties, required } = operation.requestBody.content["application/json"].schema;
  const [inputs, options] = [{}, {}];
  for (const [name, schema] of Object.entries(properties)) {
    const { type, enum: choices } = schema.anyOf?.[0] ?? schema;
    if (schema["x-input"])
      inputs[name] = { help: schema["x-input"], many: type === "array", required: required.includes(name) };
    else options[name] = { help: schema.description, topic: schema["x-topic"], usual: schema.default, type, choices };
  }
  return { inputs, options };
}

export const followUps = () => Object.values(analyses).filter(({ followsUp }) => followsUp);

export const canBeFollowedUp = (job) => "modules.tsv" in job.files || "edges.tsv" in job.files;

export const startPath = (analysis, result) =>
  analysis.followsUp ? `jobs/${result}/${analysis.name}` : `analyses/${analysis.name}`;

const RULES_OUT = { subject: "independent", independent: "subject" };

/** `options` with this one set, and without any that it contradicts. */
export function withOption(options, name, value) {
  const changed = { ...options, [name]: value };
  if (value) delete changed[RULES_OUT[name]];
  if (name === "adjust" && value && changed.traits)
    changed.traits = changed.traits.filter((trait) => !value.includes(trait));
  return changed;
}

/** `options` with a message's remedy applied. What a reading skips or takes as missing adds up. */
export function remedied(options, { option, value }) {
  const adds = Array.isArray(value) && readingOptions.includes(option);
  return withOption(options, option, adds ? [...new Set([...(options[option] ?? []), ...value])] : value);
}
