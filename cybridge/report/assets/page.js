// Making elements. Text enters the page only as text nodes, so names can hold anything.
const byTouch = matchMedia("(pointer: coarse)").matches;
const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);

const quiet = (text, tag = "span") => (text ? element(tag, { className: "quiet" }, text) : "");

// A heading that takes the keyboard's focus when the reader arrives at it.
const landing = (tag, ...children) => element(tag, { tabIndex: -1 }, ...children);

function swatch(colour) {
  if (!colour) return "";
  const made = element("span", { className: "swatch" });
  made.style.background = colour;
  return made;
}

const separated = (items, separator) => items.flatMap((item, place) => (place ? [separator, item] : [item]));
const count = (number) => number.toLocaleString("en-US");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const distinct = (values) => [...new Set(values)];
const range = (length) => Array.from({ length }, (_, place) => place);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const textOrder = new Intl.Collator("en", { numeric: true }).compare;

function extent(values) {
  return values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
