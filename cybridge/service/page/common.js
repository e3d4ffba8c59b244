// Calls to the API, and building elements. Text from a file or a user only ever becomes a text node.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child !== null && child !== false));
  return made;
}

export const button = (text, onclick, className = "") => element("button", { type: "button", onclick, className }, text);

export const paragraph = (className, ...children) => element("p", { className }, ...children);

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const capitalised = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export function say(where, text) {
  where.textContent = text ?? "";
  where.hidden = !text;
}

/** A button that deletes on a second click, but not a double one, and forgets the first when the focus leaves. */
export function deleteButton(action) {
  const click = ({ detail }) => (made.classList.contains("armed") && detail < 2 ? action() : arm(true));
  const made = button("Delete", click, "plain danger");
  const arm = (armed) => {
    made.classList.toggle("armed", armed);
    made.textContent = armed ? "Delete for good" : "Delete";
  };
  made.onblur = () => arm(false);
  return made;
}
