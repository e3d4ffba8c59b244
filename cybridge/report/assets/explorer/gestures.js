// Moving a drawing by mouse, touch and keys. One finger scrolls the page, and so does the wheel until the reader clicks.
const TAP_SLACK = 5;
const KEY_STEP = 60;
const ZOOM_STEP = 1.6;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

// `move` takes a factor of zoom, and a point on the surface before and after. `tap` and `hover` take a point.
function followGestures(surface, { move, tap, hover }) {
  const pointers = new Map();
  let [travelled, clicked] = [0, false];

  function pointOf({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function grip() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  }

  surface.onpointerdown = (event) => {
    if (event.button) return;
    travelled = pointers.size ? Infinity : 0;
    clicked = true;
    pointers.set(event.pointerId, pointOf(event));
    surface.setPointerCapture(event.pointerId);
  };
  surface.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return hover(pointOf(event));
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    const scrolls = event.pointerType === "touch" && pointers.size === 1;
    if (travelled > TAP_SLACK && !scrolls) move(after.span / before.span, before, after);
  };
  surface.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && travelled <= TAP_SLACK) tap(pointOf(event));
  };
  surface.onpointercancel = (event) => pointers.delete(event.pointerId);
  surface.onpointerleave = () => {
    clicked = false;
    hover(null);
  };
  surface.onwheel = (event) => {
    if (!clicked && !event.ctrlKey) return;
    event.preventDefault();
    move(Math.exp(-clamp(event.deltaY, -100, 100) / 300), pointOf(event), pointOf(event));
  };
  surface.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in ARROWS || event.key in ZOOM_KEYS)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key] ?? [0, 0];
    const middle = { x: surface.clientWidth / 2, y: surface.clientHeight / 2 };
    move(ZOOM_KEYS[event.key] ?? 1, middle, { x: middle.x + dx * KEY_STEP, y: middle.y + dy * KEY_STEP });
  };
}
