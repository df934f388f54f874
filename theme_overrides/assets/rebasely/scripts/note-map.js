// The map of notes: its layout, and what the pointer and the keyboard do. The table below it is the data.

function createNoteMap(frame, rows, signal) {
  const canvas = frame.querySelector("canvas");
  const card = frame.querySelector(".rb-atlas__card");
  const { nodes, links } = readNoteGraph(rows);
  const scene = { nodes, links, x: 0, y: 0, scale: 1, width: 0, height: 0, active: null, matches: null };
  const paint = noteMapPainter(canvas, scene, frame);
  let isPlaced, isUntouched = true, chosen, camera;

  const redraw = () => isPlaced && paint();
  const onScreen = (node) => [node.x * scene.scale + scene.x, node.y * scene.scale + scene.y];

  function fit(shown = scene.matches?.size ? [...scene.matches] : nodes) {
    if (!isPlaced) return;
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis) =>
      shown.reduce(([low, high], node) => [Math.min(low, node[axis]), Math.max(high, node[axis])], [Infinity, -Infinity]),
    );
    const { width, height } = scene;
    const scale = Math.min((width - Math.min(180, width / 3)) / (right - left), (height - 90) / (bottom - top), 1.8);
    camera.moveTo((width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2, scale);
    isUntouched = true;
    redraw();
  }

  function onMove({ x, y, k: scale }) {
    Object.assign(scene, { x, y, scale });
    isUntouched = false;
    if (isPlaced) paint({ hasOnlyMoved: true });
  }

  function activate(node) {
    if (node === scene.active) return;
    scene.active = node;
    card.replaceChildren(...(node ? [noteCard(describeNode(node))] : []));
    if (node && isPlaced) card.classList.toggle("rb-is-low", onScreen(node)[1] < scene.height / 2);
    redraw();
  }

  /** Chooses a note until another is chosen, and brings it into sight. */
  function choose(node) {
    chosen = node;
    if (node && isPlaced) {
      const [x, y] = onScreen(node);
      const isInSight = x > 40 && x < scene.width - 40 && y > 30 && y < scene.height - 30;
      if (!isInSight) camera.centreOn(node);
    }
    activate(node);
  }

  function nearest(cost, limit = Infinity) {
    let best = null;
    for (const node of isPlaced ? nodes : []) {
      const value = cost(node, ...onScreen(node));
      if (value < limit) [best, limit] = [node, value];
    }
    return best;
  }

  const under = ({ offsetX, offsetY }, reach) =>
    nearest((node, x, y) => Math.hypot(x - offsetX, y - offsetY) - node.radius, reach);

  const step = (dx, dy) => () => {
    const [fromX, fromY] = chosen ? onScreen(chosen) : [scene.width / 2, scene.height / 2];
    const next = nearest((node, x, y) => {
      const ahead = (x - fromX) * dx + (y - fromY) * dy;
      const aside = Math.abs((x - fromX) * dy + (y - fromY) * dx);
      if (scene.matches?.has(node) === false || (chosen && ahead <= 0)) return Infinity;
      return Math.abs(ahead) + 2 * aside;
    });
    choose(next ?? chosen);
  };

  const actions = { in: () => camera?.zoomBy(1.4), out: () => camera?.zoomBy(1 / 1.4), fit: () => fit() };
  const keys = {
    ArrowLeft: step(-1, 0),
    ArrowRight: step(1, 0),
    ArrowUp: step(0, -1),
    ArrowDown: step(0, 1),
    Enter: () => chosen && navigate(chosen.link.href),
    Escape: () => choose(null),
    "+": actions.in,
    "=": actions.in,
    "-": actions.out,
    0: actions.fit,
  };
  for (const button of all(frame, "[data-action]")) button.onclick = actions[button.dataset.action];
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  };
  canvas.onpointermove = (event) => {
    if (event.buttons) return;
    const node = under(event, 8);
    canvas.style.cursor = node ? "pointer" : "";
    activate(node ?? chosen);
  };
  canvas.onpointerleave = () => activate(chosen);
  let isTouch;
  canvas.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  canvas.onclick = (event) => {
    // A finger can't hover, so its first tap shows the note instead.
    const node = under(event, isTouch ? 20 : 8);
    if (!node || (isTouch && node !== chosen)) choose(node);
    else if (event.ctrlKey || event.metaKey) window.open(node.link.href);
    else navigate(node.link.href);
  };

  frame.hidden = false;
  const resizes = new ResizeObserver(() => {
    Object.assign(scene, { width: canvas.clientWidth, height: canvas.clientHeight });
    if (isUntouched) fit();
    redraw();
  });
  resizes.observe(canvas);
  const palettes = new MutationObserver(redraw);
  for (const themed of [document.documentElement, document.body]) palettes.observe(themed, { attributes: true });
  signal.addEventListener("abort", () => [resizes, palettes].forEach((observer) => observer.disconnect()));

  function goTo(index) {
    canvas.focus({ preventScroll: true });
    frame.scrollIntoView({ block: "nearest" });
    if (nodes.length > 60) fit([nodes[index], ...nodes[index].neighbours]);
    scene.active = undefined;
    choose(nodes[index]);
  }

  // A note links to its row of the table, which works without the map too.
  const anchor = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id");
  const wanted = rows.findIndex((row) => row.id === anchor);
  async function draw() {
    const { d3 } = await loadLibrary("d3");
    camera = createCamera(d3, canvas, onMove);
    await layOutNotes(d3, scene, signal, () => {
      isPlaced = true;
      if (isUntouched) fit();
      redraw();
    });
    frame.dataset.state = "drawn";
    if (wanted < 0 || signal.aborted) return;
    scrollTo(0, 0);
    goTo(wanted);
  }
  // The table below still lists every note and link.
  draw().catch(() => (frame.hidden = true));

  function highlight(indexes) {
    scene.matches = indexes && new Set(indexes.map((index) => nodes[index]));
    choose(null);
    fit();
  }
  return { highlight, goTo };
}

/** Pans and zooms the canvas. The plain wheel and a single finger are left to scroll the page. */
function createCamera(d3, canvas, onMove) {
  // A pinch on a trackpad arrives as the wheel with Ctrl.
  const isOurs = (event) =>
    event.type === "wheel" ? event.ctrlKey || event.metaKey : event.touches ? event.touches.length > 1 : !event.button;
  const zoom = d3
    .zoom()
    .filter(isOurs)
    .scaleExtent([0.01, 6])
    .clickDistance(5)
    .wheelDelta((event) => -clamp(event.deltaY, -25, 25) / 70)
    .on("zoom", (event) => onMove(event.transform));
  const view = d3
    .select(canvas)
    // At the ends of the scale d3 lets the wheel through, and the browser would zoom the page.
    .on("wheel touchstart", (event) => isOurs(event) && event.cancelable && event.preventDefault())
    .call(zoom)
    .on("dblclick.zoom", null);
  return {
    moveTo: (x, y, scale) => zoom.transform(view, d3.zoomIdentity.translate(x, y).scale(scale)),
    centreOn: ({ x, y }) => zoom.translateTo(view, x, y),
    zoomBy: (factor) => zoom.scaleBy(view, factor),
  };
}

function readNoteGraph(rows) {
  const nodes = rows.map((row, index) => {
    const link = row.querySelector("a");
    const { hue } = row.querySelector(".rb-dot").dataset;
    const isHollow = row.dataset.status === "superseded";
    return { index, row, link, title: link.textContent, hue, isHollow, neighbours: new Set() };
  });
  const links = [];
  for (const source of nodes) {
    for (const index of source.row.dataset.links.match(/\d+/g) ?? []) {
      const target = nodes[index];
      if (!source.neighbours.has(target)) links.push({ source, target });
      source.neighbours.add(target);
      target.neighbours.add(source);
    }
  }
  for (const node of nodes) node.radius = Math.min(3.5 + Math.sqrt(node.neighbours.size) * 1.3, 16);
  return { nodes, links };
}

const describeNode = ({ row, title }) => ({ ...row.dataset, title, summary: row.querySelector("small")?.textContent });
