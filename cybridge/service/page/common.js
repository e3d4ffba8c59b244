// Building elements. Text from a file or a user only ever becomes a text node.

export const $ = (selector) => document.querySelector(selector);

/** Children that are false, null or undefined are left out, so that `condition && child` works. */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return parent;
}

export const element = (tag, properties = {}, ...children) =>
  fill(Object.assign(document.createElement(tag), properties), children);

export const box = (className, ...children) => element("div", { className }, children);

export const paragraph = (className, ...children) => element("p", { className }, children);

export const button = (text, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, text);

export const link = (text, href, className = "") =>
  element("a", { href, className, target: "_blank", rel: "noreferrer" }, text);

export const folded = (summary, ...children) => element("details", {}, element("summary", {}, summary), children);

export const field = (label, input, help) =>
  element("label", { className: "field" }, label, input, help && element("small", {}, help));

/** A drop-down of [value, text] pairs. */
export function select(choices, chosen = null, onchange = null) {
  const options = choices.map(([value, text]) => new Option(text, value, false, value === chosen));
  return element("select", { onchange: ({ target }) => onchange?.(target.value) }, options);
}

export function removeButton(what, onclick) {
  return Object.assign(button("×", onclick, "plain remove"), { ariaLabel: `Remove ${what}`, title: `Remove ${what}` });
}

/** The clipboard needs https or localhost. Elsewhere the text is shown, to be copied by hand. */
export function copyButton(what, text) {
  if (!navigator.clipboard) return element("input", { value: text, readOnly: true, ariaLabel: what });
  const copy = button(
    "Copy address",
    () => navigator.clipboard.writeText(text).then(() => (copy.textContent = "Copied")),
    "plain",
  );
  return copy;
}

/** Asks inside `where`, away from the button that was pressed, so that no double click or repeated key can answer. */
export function confirmIn(where, question, yes, action) {
  const keep = button("Keep", () => fill(where));
  const confirm = button(yes, ({ detail }) => detail < 2 && action(), "destroy");
  fill(where, box("confirm", element("span", {}, question), keep, confirm));
  keep.focus();
}

export function say(where, text) {
  where.textContent = text ?? "";
  where.hidden = !text;
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const moment = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
