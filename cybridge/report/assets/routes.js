// Addresses. #module/3 is a module's page, #gene/IFIT1 and the like are picks, and any other names a section.
// A notebook's view shares its history with the notebook, so it keeps none.
const inNotebook = document.body.classList.contains("inline");
const visited = new Map();
let here = inNotebook ? "" : location.hash;

const address = (kind, id) => `#${kind}/${encodeURIComponent(id)}`;
const link = (kind, id, ...children) => element("a", { href: address(kind, id) }, ...children);

// With `still`, neither the page nor the drawing moves.
function go(to, { still = false } = {}) {
  if (!inNotebook && to !== here) history.pushState(null, "", to);
  leave(to);
  arrive({ still });
}

function leave(to) {
  visited.set(here, { top: scrollY, focused: document.activeElement });
  here = to;
}

function parsed(fragment) {
  const [kind, id = ""] = fragment.slice(1).split("/");
  try {
    return [kind, decodeURIComponent(id)];
  } catch {
    return [kind, id];
  }
}

// `earlier` is where the reader was when they last left this address.
async function arrive({ still = false, earlier } = {}) {
  const [kind, id] = parsed(here);
  const isPage = kind === "module" && study.modules.has(id) && !inNotebook;
  if (!inNotebook) [byId("report").hidden, byId("page").hidden] = [isPage, !isPage];
  document.title = [...(isPage ? [moduleTitle(id)] : []), study.title, "cybridge"].join(" · ");
  const picked = !isPage && setPick(pickAt(kind, id), !still);
  const target = isPage ? await showPage(id) : picked ? byId("explorer") : byId(kind);
  if (still) return;
  const heading = picked || target?.querySelector("h1, h2, #stage");
  (earlier?.focused.isConnected ? earlier.focused : heading)?.focus({ preventScroll: true });
  if (earlier) scrollTo(0, earlier.top);
  else if (isPage || !target) scrollTo(0, 0);
  else if (!inNotebook)
    target.scrollIntoView({ block: picked && target.offsetHeight < innerHeight ? "nearest" : "start" });
}

function followAddresses() {
  document.addEventListener("click", (event) => {
    const to = event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!to || (!inNotebook && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    go(to);
  });
  if (inNotebook) return;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    leave(location.hash);
    arrive({ earlier: visited.get(here) });
  });
  here = location.hash;
  if (here) return arrive();
}
