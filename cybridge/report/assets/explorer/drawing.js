// A scene on the screen. Cytoscape.js draws the front: what has a label, and everything once few nodes are in sight.
// It would take seconds over tens of thousands of elements, so the crowd behind is painted on a plain canvas.
const FADED = 0.14;
const LEAST_LIT_PIXELS = 5;
const MOST_IN_FRONT = { nodes: 250, edges: 1000 };
const ZOOMS = { least: 0.004, fitted: 1.2, most: 3 };
const PADDING = { whole: 14, pick: 44 };
const BLURRED_FROM = 1.2;
const REDRAW_PAUSE = 120;
const FRONT_STYLE = [
  { selector: "node", style: { "font-family": FONT, "min-zoomed-font-size": 0, "text-opacity": 0 } },
  { selector: "[shown_font]", style: { "text-opacity": 1, "font-size": "data(shown_font)" } },
  { selector: "[shown_font]", style: { "text-outline-width": "data(outline)", "z-index": "data(height)" } },
  { selector: ".centre", style: { "underlay-color": "#ffb000", "underlay-opacity": 1, "underlay-padding": 9 } },
  { selector: ".centre", style: { "underlay-shape": "ellipse", "font-weight": "bold" } },
];

class Drawing {
  constructor(stage) {
    this.stage = stage;
    this.canvas = element("canvas");
    this.sheet = element("div", { className: "drawing" }, this.canvas, element("div"));
    stage.prepend(this.sheet);
    this.newFront();
  }

  // Cytoscape.js keeps a bitmap of each look, and would enlarge one that it made when the view was further out.
  newFront() {
    this.front?.destroy();
    this.front = cytoscape({ container: this.sheet.lastChild, layout: { name: "preset" }, userPanningEnabled: false });
    [this.stylesheet, this.leastZoom] = [null, Infinity];
  }

  show(scene) {
    this.scene = scene;
    this.fit();
  }

  // Fit again when the stage has a new size. In a notebook, or behind a module's page, it has none.
  follow() {
    if (this.stage.clientWidth !== this.width || this.stage.clientHeight !== this.height) this.fit();
  }

  // Show the lit nodes, or with `everything` or none lit, all of them.
  fit(everything = false) {
    if (!this.stage.clientWidth) return;
    const { scene } = this;
    [this.width, this.height] = [this.stage.clientWidth, this.stage.clientHeight];
    const whole = everything || !scene.lit;
    const box = whole ? scene.bounds(scene.nodes, scene.captions) : scene.bounds(scene.subject, scene.shownCaptions);
    const room = (side, length) => (side - 2 * (whole ? PADDING.whole : PADDING.pick)) / length;
    const zoom = Math.min(
      room(this.width, box.right - box.left),
      room(this.height, box.bottom - box.top),
      ZOOMS.fitted,
    );
    const [x, y] = [this.width - zoom * (box.left + box.right), this.height - zoom * (box.top + box.bottom)];
    this.camera = { zoom, x: x / 2, y: y / 2 };
    this.redraw();
  }

  pointAt({ x, y }) {
    return { x: (x - this.camera.x) / this.camera.zoom, y: (y - this.camera.y) / this.camera.zoom };
  }

  at(point) {
    return this.scene.at(this.pointAt(point), this.camera.zoom, this.fonts);
  }

  // Zoom by `factor`, and bring what is at `from` to `to`. The last picture is stretched until the reader pauses.
  move(factor, from, to) {
    const { x, y } = this.pointAt(from);
    const zoom = clamp(this.camera.zoom * factor, ZOOMS.least, ZOOMS.most);
    this.camera = { zoom, x: to.x - x * zoom, y: to.y - y * zoom };
    const scale = zoom / this.drawn.zoom;
    const shift = [this.camera.x - this.drawn.x * scale, this.camera.y - this.drawn.y * scale];
    this.sheet.style.transform = `matrix(${[scale, 0, 0, scale, ...shift]})`;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.redraw(), REDRAW_PAUSE);
  }

  redraw() {
    if (!this.camera) return;
    clearTimeout(this.pause);
    this.drawn = this.camera;
    this.sheet.style.transform = "";
    const [corner, opposite] = [this.pointAt({ x: 0, y: 0 }), this.pointAt({ x: this.width, y: this.height })];
    this.sight = { left: corner.x, top: corner.y, right: opposite.x, bottom: opposite.y };
    this.drawFront();
    this.paint(this.canvas, devicePixelRatio);
  }

  inSight(items) {
    const { left, right, top, bottom } = this.sight;
    return items.filter(
      ({ position: { x, y }, look: { size } }) =>
        x + size > left && x - size < right && y + size > top && y - size < bottom,
    );
  }

  drawFront() {
    const { scene, camera } = this;
    const seen = this.inSight(scene.subject);
    this.fonts = placeLabels([...this.inSight(scene.shownCaptions), ...seen], camera.zoom, scene);
    const few = seen.length <= MOST_IN_FRONT.nodes;
    const nodes = new Set([...this.fonts.keys(), ...seen.filter(({ data }) => few || "slice1" in data)]);
    const among = few ? scene.edges.filter(({ from, to }) => nodes.has(from) && nodes.has(to)) : [];
    this.inFront = new Set([...nodes, ...(among.length <= MOST_IN_FRONT.edges ? among : [])]);
    // A node lies above those that its label reaches towards, so that none of them covers it.
    const height = ({ position: { y }, look }) => Math.round(1e6 + (look.side === "top" ? y : -y));
    const described = (item) => {
      const [made, font] = [asElement(item), this.fonts.get(item)];
      if (font) Object.assign(made.data, { shown_font: font, outline: font / 7, height: height(item) });
      return item === scene.centre ? { ...made, classes: "centre" } : made;
    };
    if (camera.zoom > BLURRED_FROM * this.leastZoom) this.newFront();
    this.leastZoom = Math.min(this.leastZoom, camera.zoom);
    this.front.elements().remove();
    if (this.stylesheet !== scene.stylesheet)
      this.front.style([...(this.stylesheet = scene.stylesheet), ...FRONT_STYLE]);
    this.front.resize().viewport({ zoom: camera.zoom, pan: { x: camera.x, y: camera.y } });
    this.front.add([...this.inFront].map(described));
  }

  // Paint all that is not in front, at `scale` pixels for each of the page's.
  paint(canvas, scale) {
    const { scene, camera, sight } = this;
    Object.assign(canvas, { width: this.width * scale, height: this.height * scale });
    const pen = canvas.getContext("2d");
    pen.setTransform(camera.zoom * scale, 0, 0, camera.zoom * scale, camera.x * scale, camera.y * scale);
    const { lit } = scene;
    const isLit = (item) => lit.has(item) || scene.filled.has(item) || (lit.has(item.from) && lit.has(item.to));
    const beyond = (a, b, low, high) => (a < low && b < low) || (a > high && b > high);
    const crosses = ({ from: { position: a }, to: { position: b } }) =>
      !beyond(a.x, b.x, sight.left, sight.right) && !beyond(a.y, b.y, sight.top, sight.bottom);
    paintCrowd(pen, camera.zoom, scale, {
      discs: scene.discs,
      edges: scene.edges.filter((edge) => crosses(edge) && !this.inFront.has(edge)),
      nodes: this.inSight(scene.nodes).filter((node) => !this.inFront.has(node)),
      strength: (item) => (!lit || isLit(item) ? 1 : FADED),
    });
    // A few genes that are spread over a large network would be too small to see.
    const size = LEAST_LIT_PIXELS / camera.zoom;
    pen.globalAlpha = 1;
    for (const { position, look } of lit?.size <= MOST_IN_FRONT.nodes ? lit : []) {
      if (look.size < size) paintNode(pen, position, { ...look, size, borderWidth: 0 });
    }
  }

  // What is on the screen, at `scale` times its resolution, as a canvas.
  async picture(scale) {
    this.redraw();
    const picture = element("canvas");
    this.paint(picture, scale);
    const front = await createImageBitmap(await this.front.png({ output: "blob-promise", maxWidth: picture.width }));
    const pen = picture.getContext("2d");
    pen.resetTransform();
    pen.globalAlpha = 1;
    pen.drawImage(front, 0, 0, picture.width, picture.height);
    return picture;
  }
}
