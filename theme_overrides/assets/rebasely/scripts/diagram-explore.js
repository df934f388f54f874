// Marks a drawing's components with their kinds and links, and highlights neighbours.

/** Finds the parts of our graph in Mermaid's drawing, and marks them for the stylesheet. */
function annotate(svg, graph, type) {
  const nodes = new Map();
  const isFlow = type === "flow";
  // A flow's participants get a layer of their own, which stays in sight above its steps.
  const heads = svgElement("g", { class: "rb-heads" });
  for (const shape of all(svg, isFlow ? "g.actor-top[data-id]" : "g.node[data-id]")) {
    const { id } = shape.dataset;
    const node = graph.nodes[id];
    if (!node?.name) continue;
    const group = svgElement(node.href ? "a" : "g", { class: "rb-node", "data-kind": node.kind });
    if (node.href) {
      setAttributes(group, { href: new URL(node.href, location.href), "aria-description": node.description });
    }
    const link = shape.querySelector("a");
    link?.replaceWith(...link.childNodes);
    if (isFlow) heads.append(group);
    else shape.before(group);
    group.append(shape);
    group.classList.toggle("rb-is-focus", node.isFocus);
    // Mermaid leaves room for regular type, and a long name in bold would outgrow it.
    group.classList.toggle("rb-is-bold", node.name.length <= 24);
    if (!isFlow) separateLines(shape, node);
    nodes.set(id, group);
  }
  // How much each name may grow in an overview. All are measured before any is changed, which is quicker.
  const rooms = [...nodes.values()].map((group) => group.getBBox().width / (group.querySelector("text")?.getBBox().width || 1));
  [...nodes.values()].forEach((group, index) => group.style.setProperty("--rb-room", clamp(rooms[index] * 0.95, LEAST_NAME_GROWTH, 2.6)));
  if (heads.firstChild) {
    const { x, y, width } = sizeOf(svg);
    svg.append(heads);
    const height = heads.getBBox().height - y + 6;
    heads.prepend(svgElement("rect", { class: "rb-backdrop", x, y: y - 16, width, height: height + 16 }));
  }

  const labels = new Map(all(svg, "g.edgeLabel").map((label) => [label.dataset.id, label]));
  const edges = isFlow
    ? all(svg, "g.message").map((line, index) => ({ ends: graph.edges[index], parts: [line] }))
    : all(svg, "g.edge").map((line) => ({
        ends: line.dataset.id?.match(/n\d+/g) ?? [],
        parts: [line, labels.get(line.dataset.id) ?? line],
      }));
  return { nodes, edges, heads };
}

/** Makes the lines of a label read as they were typed: the name, and the caption in a text of its own. */
function separateLines(shape, { name, caption }) {
  const lines = all(shape, "text > tspan");
  const takeLines = (words) => {
    const taken = [];
    for (let rest = words.trim(); rest && lines.length; ) {
      const line = lines.shift();
      const shown = line.textContent.trim();
      // Mermaid drops the spaces at which it wraps.
      line.textContent = shown.padEnd(rest.length - rest.slice(shown.length).trimStart().length);
      rest = rest.slice(line.textContent.length);
      taken.push(line);
    }
    return taken;
  };
  takeLines(name);
  if (!caption || !lines.length) return;
  const text = setAttributes(lines[0].parentNode.cloneNode(), { class: "rb-caption" });
  shape.appendChild(text).append(...takeLines(caption), ...lines);
  // While the caption is hidden, the name moves down to the middle.
  shape.style.setProperty("--rb-caption-lines", text.children.length);
}

/**
 * Lights up the neighbours of the component that is pointed at.
 * Returns a function that sets what is lit the rest of the time: some edges and, optionally, a component.
 */
function createLights(figure, svg, graph, { nodes, edges }, viewer, signal) {
  const [view, frame] = [part(figure, "view"), part(figure, "frame")];
  const ids = new Map([...nodes].map(([id, group]) => [group, id]));
  const card = element("div", { class: "rb-diagram__card", role: "tooltip", hidden: "" });
  frame.append(card);
  signal.addEventListener("abort", () => card.remove());
  let resting = [[]];

  function light(chosen, id) {
    for (const shape of all(svg, ".rb-is-lit")) shape.classList.remove("rb-is-lit");
    const lit = chosen.flatMap(({ ends, parts }) => [...parts, ...ends.map((end) => nodes.get(end))]);
    // With those whose connection is left out.
    const near = id ? [...neighboursOf(graph, id)].map((neighbour) => nodes.get(neighbour)) : [];
    for (const shape of [...lit, ...near]) shape?.classList.add("rb-is-lit");
    svg.classList.toggle("rb-is-dimmed", lit.length > 0 || id !== undefined);
  }

  function rest() {
    card.hidden = true;
    light(...resting);
  }

  function point(event) {
    const group = event.target.closest(".rb-node");
    if (!group) return rest();
    const id = ids.get(group);
    light(edgesOf(edges, id), id);
    const { name, caption, description } = graph.nodes[id];
    card.replaceChildren(element("b", {}, name), " ", element("small", {}, caption));
    card.append(element("div", {}, description));
    card.hidden = !description && !svg.matches(".rb-is-overview");
    if (event.type === "focusin" && group.matches(":focus-visible")) viewer.reveal(group);
    placeCard(card, group, all(svg, ".rb-is-lit:not(.edge, .message)"));
  }

  for (const type of ["pointerover", "focusin"]) view.addEventListener(type, point, { signal });
  for (const type of ["pointerleave", "focusout"]) view.addEventListener(type, rest, { signal });
  // On the document, since pointing at a component doesn't move the focus.
  document.addEventListener("keydown", ({ key }) => key === "Escape" && rest(), { signal });
  return (...lit) => {
    resting = lit;
    rest();
  };
}

const edgesOf = (edges, id) => edges.filter(({ ends }) => ends.includes(id));

/** Puts the card beside its target, on the side where it hides least of what is lit. */
function placeCard(card, target, lit) {
  const [box, room, ...obstacles] = [target, card.parentNode, ...lit].map((shape) => shape.getBoundingClientRect());
  const { offsetWidth: width, offsetHeight: height } = card;
  const [x, y] = centreOf(target);
  const shared = (start, size, from, to) => Math.max(0, Math.min(start + size, to) - Math.max(start, from));
  const [best] = [
    [x - width / 2, box.top - height - 8],
    [x - width / 2, box.bottom + 8],
    [box.right + 8, y - height / 2],
    [box.left - width - 8, y - height / 2],
  ]
    .map(([wantedLeft, wantedTop]) => {
      const left = clamp(wantedLeft, room.left + 4, room.right - width - 4);
      const top = clamp(wantedTop, 64, innerHeight - height);
      const addHiddenArea = (sum, obstacle) =>
        sum + shared(left, width, obstacle.left, obstacle.right) * shared(top, height, obstacle.top, obstacle.bottom);
      return { left, top, hidden: obstacles.reduce(addHiddenArea, 0) };
    })
    .sort((a, b) => a.hidden - b.hidden);
  card.style.translate = `${best.left - room.left}px ${best.top - room.top}px`;
}
