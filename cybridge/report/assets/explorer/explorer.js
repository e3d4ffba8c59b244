// The linked views: their tabs and styles, and the pick that they share.
const PICTURE_SCALE = 3;
const STYLE_NAMES = { evidence: "edge evidence", pies: "share of genes", regulation: "fold change" };
const HINT = byTouch ? "Use two fingers to move and zoom." : "Drag to move; click, then scroll to zoom.";

const drawable = study.views.filter((view) => view.pack);
const scenes = new Map();
let drawing = null;
let picked = null;

const unpackView = async (view) => Object.assign(view, await unpack(view.pack));
const unpackOtherViews = () => Promise.all(drawable.slice(1).map(unpackView));

async function drawFirstView() {
  if (!drawable.length) {
    const sentences = ["There is no network to draw.", ...study.views.map((view) => view.note)];
    byId("stage").replaceWith(element("p", { className: "nothing" }, sentences.join(" ")));
    return byId("explorer").classList.add("undrawn");
  }
  for (const { key, name } of drawable) {
    const properties = { type: "button", className: "button", role: "tab", value: key, onclick: () => showView(key) };
    byId("tabs").append(element("button", properties, name));
  }
  await unpackView(drawable[0]);
  drawing = new Drawing(byId("stage"));
  showView(drawable[0].key);
}

function showView(key) {
  if (!scenes.has(key)) scenes.set(key, new Scene(drawable.find((view) => view.key === key)));
  const scene = scenes.get(key);
  for (const tab of byId("tabs").children) tab.ariaSelected = String(tab.value === key);
  const styles = Object.keys(scene.view.styles);
  byId("style").replaceChildren(...styles.map((name) => new Option(`By ${STYLE_NAMES[name] ?? name}`, name)));
  Object.assign(byId("style"), { hidden: styles.length < 2, value: scene.style });
  byId("view-note").textContent = `${HINT} ${scene.view.note}`;
  lightPick(scene);
  drawing.show(scene);
  showLegend();
}

function showLegend() {
  const { view, style } = drawing.scene;
  byId("legend").replaceChildren(
    element("h4", {}, "Legend"),
    element("ul", {}, ...view.legends[style].map(legendItem)),
  );
}

function lightPick(scene) {
  const { genes = [], terms = [], modules = [], centre } = picked ?? {};
  const [geneIds, termIds] = [new Set(genes.map((gene) => study.genes.ids[gene])), new Set(terms)];
  const isLit = (data) =>
    "gene" in data
      ? geneIds.has(data.gene)
      : "term" in data
        ? termIds.has(data.term)
        : modules.includes(`${data.module}`);
  scene.light(isLit, centre);
  const lit = scene.lit?.size ?? 0;
  const some =
    scene.nodes.every(isGene) && lit < genes.length
      ? `${count(lit)} of these ${count(genes.length)} genes are drawn in this view.`
      : "";
  if (picked) byId("absence").textContent = !genes.length ? "" : lit ? some : "Nothing of this is drawn in this view.";
}

// Describe a pick, or none, and light it up. Returns its heading.
function setPick(pick, move) {
  const changed = pick || picked;
  picked = pick;
  const heading = pick && landing("h3", pick.title);
  const clear = element("a", { href: "#explorer", className: "button" }, "Clear");
  const absence = element("p", { id: "absence", className: "quiet" });
  byId("details").replaceChildren(...(pick ? [heading, clear, absence, ...pick.details] : []));
  byId("details").parentElement.scrollTop = 0;
  if (drawing && changed) {
    lightPick(drawing.scene);
    move ? drawing.fit() : drawing.redraw();
  }
  return heading;
}

// A disc stands for a group of terms, a module or a submodule. One within another lies a step further down their tree.
function regionAddress(region) {
  const { scene } = drawing;
  const nodes = scene.within(region);
  if ("group" in nodes[0].data) return address("group", nodes[0].data.group);
  if (!columnOf("genes", "module")) return address("genes", nodes.map(({ data }) => data.gene).join(" "));
  const smallest = (gene) => valuesOf("genes", "submodule")[gene] ?? valuesOf("genes", "module")[gene];
  const [first, ...others] = nodes.map(({ data }) => lineage(smallest(study.genes.places.get(data.gene))));
  const shared = first.filter((id) => others.every((other) => other.includes(id)));
  const depth = lineage(/^module (.*)/.exec(scene.view.key)?.[1]).length + scene.discsAround(region).length;
  return address("show", shared.slice(0, depth).at(-1) ?? NO_MODULE);
}

function tap(point) {
  const item = drawing.at(point);
  if (!item) return picked && go("#explorer", { still: true });
  if ("diameter" in item.data) return go(regionAddress(item));
  const kind = ["gene", "term", "module"].find((key) => key in item.data);
  go(address(kind === "module" ? "show" : kind, item.data[kind]), { still: true });
}

function hover(point) {
  const [item, tip] = [point && drawing.at(point), byId("tip")];
  byId("stage").style.cursor = item ? "pointer" : "";
  tip.textContent = item?.data.description ?? item?.data.label ?? "";
  tip.hidden = !tip.textContent;
  if (tip.hidden) return;
  tip.style.left = `${Math.min(point.x + 12, drawing.width - tip.offsetWidth)}px`;
  tip.style.top = `${Math.max(point.y - tip.offsetHeight - 6, 0)}px`;
}

async function savePicture() {
  const picture = await drawing.picture(PICTURE_SCALE);
  const { scene } = drawing;
  const title = { shape: "text", label: scene.lit ? picked.title : study.title };
  const entries = [title, ...legendFor(scene.view.legends[scene.style], drawing.inSight(scene.subject))];
  withLegend(picture, entries, PICTURE_SCALE).toBlob((blob) => download(blob, `${scene.view.name}.png`));
}

function startExplorer() {
  byId("toolbar").disabled = false;
  startSearch();
  if (!drawing) return;
  const move = (...gesture) => {
    hover(null);
    drawing.move(...gesture);
  };
  const middle = () => ({ x: drawing.width / 2, y: drawing.height / 2 });
  followGestures(byId("stage"), { move, tap, hover });
  byId("style").onchange = (event) => {
    drawing.scene.setStyle(event.target.value);
    drawing.redraw();
    showLegend();
  };
  byId("zoom-in").onclick = () => move(ZOOM_STEP, middle(), middle());
  byId("zoom-out").onclick = () => move(1 / ZOOM_STEP, middle(), middle());
  byId("fit").onclick = () => drawing.fit(true);
  byId("picture").onclick = savePicture;
  new ResizeObserver(() => drawing.follow()).observe(byId("stage"));
}
