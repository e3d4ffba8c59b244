// The controls that a figure shares with a network for Cytoscape.

import { styles } from "./catalogue.js";
import { element, field, select } from "./common.js";
import { capitalised } from "./words.js";

export function genesField(onchange) {
  const area = element("textarea", { rows: 2, placeholder: "Paste symbols or ids", spellcheck: false, onchange });
  const made = field("Genes of interest", area, "They are shown with their neighbours and modules.");
  made.classList.add("wide");
  return made;
}

/** A comma between two digits is part of a name, as in ARG5,6. */
export const genesIn = ({ control }) => control.value.split(/\s|;(?!\d)|,(?!\d\b)/).filter(Boolean);

export const styleChoice = (onchange) =>
  select([["", "The view's own"], ...styles.map((name) => [name, capitalised(name)])], "", onchange);
