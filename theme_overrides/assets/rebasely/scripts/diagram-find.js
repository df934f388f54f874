// Finds a component in a map, and narrows the map to its neighbours.

/** `redraw` takes the id of the component whose neighbours to draw, or nothing for the whole map. */
function createFinder(figure, graph, { nodes, edges }, viewer, light, say, redraw, signal) {
  const [box, toggle] = [part(figure, "find"), figure.querySelector("[data-action=near]")];
  const isNarrowed = Boolean(figure.dataset.around);
  const names = Object.entries(graph.nodes).map(([id, { name }]) => ({ id, name: folded(name) }));
  let found;

  if (!box.list) {
    const list = element("datalist", { id: `rb-names-${++drawings}` });
    list.append(...Object.values(graph.nodes).map(({ name }) => new Option(name)));
    setAttributes(box, { list: list.id }).after(list);
  }

  /** The components that the typed text fits, the best first. */
  function matches() {
    const typed = folded(box.value.trim());
    const rank = ({ name }) => (name === typed ? 0 : name.startsWith(typed) ? 1 : 2);
    return typed ? names.filter(({ name }) => name.includes(typed)).sort((a, b) => rank(a) - rank(b)) : [];
  }

  function show(id) {
    found = id;
    if (toggle) toggle.disabled = !id;
    if (isNarrowed && id !== figure.dataset.around && (id || !box.value.trim())) return redraw(id);
    light(id && !isNarrowed ? edgesOf(edges, id) : [], isNarrowed ? undefined : id);
    for (const [nodeId, group] of nodes) group.classList.toggle("rb-is-found", nodeId === id);
    if (!id) return say(box.value.trim() ? "No such component" : "");
    const count = neighboursOf(graph, id).size - 1;
    say(`${graph.nodes[id].name}: ${count} neighbour${count === 1 ? "" : "s"}`);
    if (!isNarrowed) viewer.centre(nodes.get(id));
    else viewer.reveal(nodes.get(id));
  }

  function find(id) {
    if (id) fitIntoWindow(figure);
    else if (!box.value) releaseFromWindow(figure);
    show(id);
  }

  box.addEventListener("input", () => find(matches()[0]?.id), { signal });
  const onKey = (event) => {
    if (event.key !== "Enter") return;
    const ids = matches().map(({ id }) => id);
    find(ids[(ids.indexOf(found) + 1) % ids.length]);
  };
  box.addEventListener("keydown", onKey, { signal });
  followWindowHeight(figure, signal);
  toggle?.setAttribute("aria-pressed", isNarrowed);
  show(figure.dataset.around || figure.dataset.wasAround || matches()[0]?.id);
  delete figure.dataset.wasAround;
  return {
    actions: {
      near() {
        if (isNarrowed) figure.dataset.wasAround = found;
        redraw(isNarrowed ? undefined : found);
      },
    },
    refresh: () => found && show(found),
  };
}
