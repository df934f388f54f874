// Draws each diagram of a page, and wires up its tools.

const part = (figure, name) => figure.querySelector(`.rb-diagram__${name}`);

let hasLeftFirstPage = false;

onPage(async (signal) => {
  const figures = all(document, ".rb-diagram[data-engine]");
  const isInstant = hasLeftFirstPage;
  signal.addEventListener("abort", () => (hasLeftFirstPage = true));
  for (const figure of figures) {
    if (figure.dataset.engine === "mermaid2") watchMermaid2(figure, isInstant, signal);
    else if (!signal.aborted) await drawFigure(figure, signal);
  }
});

/** What ends the listeners of the drawing that a figure shows. */
const currentDrawings = new WeakMap();

const graphOf = (figure) => JSON.parse(figure.dataset.graph ?? '{"nodes": {}, "edges": []}');

const allButton = (figure) => figure.querySelector("[data-action=all]");
const showsAll = (figure) => allButton(figure)?.getAttribute("aria-pressed") === "true";
const impliedImports = (figure) => JSON.parse(part(figure, "left-out")?.dataset.edges ?? "[]");

function sourceToDraw(figure, graph, around) {
  const source = part(figure, "source").textContent;
  if (around) return sourceAround(source, graph, around);
  return allButton(figure) && !showsAll(figure) ? withoutEdges(source, impliedImports(figure)) : source;
}

/** Says what a crowded map leaves out, and wires up the button that brings it back. */
function explainLeftOut(figure, graph, redraw, signal) {
  const [bar, button] = [part(figure, "left-out"), allButton(figure)];
  if (!bar) return;
  const count = impliedImports(figure).length;
  const imports = count === 1 ? "1 import is left out: a longer chain implies it" : `${count} imports are left out: longer chains imply them`;
  bar.querySelector("span").textContent = showsAll(figure) ? `All ${graph.edges.length} connections are shown.` : `${imports}.`;
  // A component's neighbours are drawn with all its connections.
  bar.hidden = Boolean(figure.dataset.around);
  const toggle = () => {
    button.setAttribute("aria-pressed", !showsAll(figure));
    redraw();
  };
  button.addEventListener("click", toggle, { signal });
}

/** Draws a figure or, given a component's id, draws it anew with only that one's neighbours. */
async function drawFigure(figure, pageSignal, around = "") {
  const [source, view] = [part(figure, "source"), part(figure, "view")];
  const drawing = new AbortController();
  const signal = AbortSignal.any([pageSignal, drawing.signal]);
  currentDrawings.get(figure)?.abort();
  currentDrawings.set(figure, drawing);
  figure.dataset.state ??= "drawing";
  try {
    const graph = graphOf(figure);
    const svg = await drawSvg(sourceToDraw(figure, graph, around), figure.dataset.type, view.clientWidth, around || graph.centre);
    if (signal.aborted) return;
    view.replaceChildren(svg);
    source.hidden = true;
    figure.dataset.around = around;
    attachControls(figure, svg, signal, (id) => drawFigure(figure, pageSignal, id));
  } catch (error) {
    const reason = element("span", {}, String(error.shortMessage ?? error.message));
    const where = error.line ? ` (line ${error.line})` : "";
    const heading = element("b", {}, `This diagram could not be drawn${where}. `);
    view.replaceChildren(element("p", { class: "rb-diagram__error" }, heading, reason));
    source.hidden = false;
    figure.dataset.state = "failed";
  }
}

function watchMermaid2(figure, isInstant, signal) {
  const view = part(figure, "view");
  const target = view.querySelector("div.mermaid");
  // A site can set mermaid2 up to leave the drawing to Material, which lets nobody near it.
  if (!target) return;
  const check = () => {
    const svg = target.querySelector(":scope > svg[viewBox]");
    if (!svg) return;
    observer.disconnect();
    attachControls(figure, svg, signal);
  };
  const observer = new MutationObserver(check);
  observer.observe(target, { childList: true });
  check();
  if (!isInstant) return;
  // mermaid2 puts its scripts where instant navigation doesn't run them.
  if (window.mermaid?.run) window.mermaid.run({ nodes: [target], suppressErrors: true });
  else location.reload();
}

function attachControls(figure, svg, signal, redraw) {
  const graph = graphOf(figure);
  const isFirst = figure.dataset.state !== "drawn";
  const [view, tools, status] = ["view", "tools", "status"].map((name) => part(figure, name));
  const title = figure.getAttribute("aria-label");
  const say = (words) => (status.textContent = words);
  figure.dataset.state = "drawn";
  tools.hidden = false;

  const drawing = annotate(svg, graph, figure.dataset.type);
  // An image's links are hidden from screen readers.
  setAttributes(svg, { role: svg.querySelector("a") ? "group" : "img" });
  if (!svg.hasAttribute("aria-labelledby")) svg.setAttribute("aria-label", title);
  setAttributes(view, { tabindex: 0, role: "group", "aria-label": "Arrow keys pan; plus and minus zoom" });

  explainLeftOut(figure, graph, redraw, signal);

  let guide;
  const viewer = createViewer(figure, svg, () => guide?.refresh(), signal);
  const box = part(figure, "find");
  const read = () => ({
    view: viewer.place(),
    step: guide?.place?.(),
    typed: box?.value,
    around: figure.dataset.around,
    showsAll: showsAll(figure),
  });
  const kept = keepPlace(`diagram ${all(document, ".rb-diagram").indexOf(figure)}`, read, signal);
  const place = isFirst ? kept : null;
  if (box && isFirst) box.value = place?.typed ?? "";
  const needsRedraw = place?.showsAll && allButton(figure) && !showsAll(figure);
  if (needsRedraw) allButton(figure).setAttribute("aria-pressed", true);
  if (place?.around in graph.nodes && redraw) return redraw(place.around);
  if (needsRedraw) {
    // The rest of the place is restored in that drawing.
    figure.dataset.state = "drawing";
    return redraw();
  }
  if (drawing.nodes.size) {
    const light = createLights(figure, svg, graph, drawing, viewer, signal);
    if (box) guide = createFinder(figure, graph, drawing, viewer, light, say, redraw, signal);
    else if (part(figure, "steps")) guide = createStepper(figure, svg, drawing, viewer, light, say, signal);
  }
  if (place?.step >= 0) guide?.goBackTo?.(place.step);
  if (place?.view) viewer.goBackTo(place.view);

  const actions = {
    ...viewer.actions,
    ...guide?.actions,
    download: () => downloadSvg(svg, title, getComputedStyle(view).getPropertyValue("--rb-bg")),
    copy: async () => say((await copyText(part(figure, "source"))) ? "Copied" : "Select the source below"),
  };
  tools.addEventListener("click", (event) => actions[event.target.closest("button")?.dataset.action]?.(event), { signal });

  const keys = { "+": "in", "=": "in", "-": "out", 0: "fit", f: "full", n: "next", p: "previous" };
  const onKey = (event) => {
    const action = actions[keys[event.key] ?? event.key];
    if (!action || event.target === box || event.ctrlKey || event.metaKey || event.altKey) return;
    action();
    event.preventDefault();
    // Themes have keys of their own: f searches, and n and p turn the page.
    event.stopPropagation();
  };
  part(figure, "layout").addEventListener("keydown", onKey, { signal });

  svg.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    navigate(link.getAttribute("href"));
  });
}

/** A page served over plain HTTP has no clipboard, so there the source is shown instead. */
async function copyText(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    source.hidden = false;
    getSelection().selectAllChildren(source);
    return document.execCommand("copy") && (source.hidden = true);
  }
}
