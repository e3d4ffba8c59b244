// The finished analyses that the form can start from.

import { canBeFollowedUp } from "./catalogue.js";
import { moment } from "./common.js";
import { changed } from "./draft.js";
import { titleOf } from "./words.js";

export let results = [];

export function offerResults(jobs) {
  results = jobs.filter(canBeFollowedUp);
  changed();
}

export const resultName = (job) => `${job.title} (${titleOf(job.analysis)}, ${moment(job.created)})`;

export const moduleChoices = (modules) => modules.map(({ id, name }) => [id, name ? `${id} · ${name}` : id]);
