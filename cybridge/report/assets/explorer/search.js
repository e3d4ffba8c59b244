// The search box and the list of matches under it.
const MOST_MATCHES = 40;
const NO_MATCH = "No gene, module or significant term matches.";

function startSearch() {
  const [box, list] = [byId("search"), byId("matches")];
  let [matches, chosen] = [[], 0];

  function open(isOpen) {
    list.parentElement.hidden = !isOpen;
    box.ariaExpanded = String(isOpen);
  }

  function choose(place) {
    chosen = place;
    for (const option of list.children) option.ariaSelected = String(option === list.children[place]);
    box.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
    list.children[place]?.scrollIntoView({ block: "nearest" });
  }

  function take({ kind, id }) {
    open(false);
    go(address(kind, id));
  }

  function update() {
    const text = box.value.trim();
    const found = text ? matchesOf(text) : [];
    matches = found.slice(0, MOST_MATCHES);
    const option = (match, place) =>
      element(
        "li",
        { id: `match-${place}`, role: "option", onclick: () => take(match) },
        match.label,
        quiet(match.detail),
      );
    list.replaceChildren(...matches.map(option));
    const some = found.length > matches.length ? `The first ${matches.length} of ${count(found.length)} matches.` : "";
    byId("match-count").textContent = found.length ? some : NO_MATCH;
    open(Boolean(text));
    choose(0);
  }

  const isOpen = () => !list.parentElement.hidden;
  const step = (by) =>
    isOpen() && matches.length ? choose((chosen + by + matches.length) % matches.length) : update();
  const keys = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    Escape: () => (isOpen() ? open(false) : (box.value = "")),
    Enter: () => {
      if (!isOpen()) update();
      if (matches.length) take(matches[chosen]);
    },
  };
  box.oninput = update;
  box.onfocus = () => byTouch && !inNotebook && byId("explorer").scrollIntoView(); // A keyboard will cover half the screen.
  box.onblur = () => open(false);
  box.onkeydown = (event) => {
    if (!(event.key in keys) || event.isComposing) return;
    event.preventDefault();
    keys[event.key]();
  };
  list.parentElement.onmousedown = (event) => event.preventDefault(); // The box keeps the focus, so the list stays.
}
