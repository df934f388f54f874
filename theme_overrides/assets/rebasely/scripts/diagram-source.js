// Derives from a map's Mermaid source the source of a part of it. Each statement has a line of its own.

const EDGE_LINE = /^ *(n\d+) (-\.?->)(.*) (n\d+)$/;

/** A component's id, and those of the components that it is connected with. */
const neighboursOf = (graph, id) => new Set([id, ...graph.edges.filter((ends) => ends.includes(id)).flat()]);

/** The source less the connections at some positions. */
function withoutEdges(source, positions) {
  const leftOut = new Set(positions);
  const newPositions = [];
  let count = 0;
  const isKept = (line) => {
    if (!EDGE_LINE.test(line)) return true;
    const isShown = !leftOut.has(newPositions.length);
    newPositions.push(isShown ? count++ : null);
    return isShown;
  };
  // The mark of a changed connection names it by its position.
  const renumbered = (line, position, style) =>
    newPositions[position] === null ? "" : `linkStyle ${newPositions[position]} ${style}`;
  return source.split("\n").filter(isKept).join("\n").replace(/^ *linkStyle (\d+) (.*)/gm, renumbered);
}

/** The source of a component, its neighbours and its own connections, without the boxes of folders. */
function sourceAround(source, graph, id) {
  const near = neighboursOf(graph, id);
  const others = [...graph.edges.keys()].filter((position) => !graph.edges[position].includes(id));
  const isKept = (line) => (line.replace(/"[^"]*"/g, "").match(/\bn\d+\b/g) ?? []).every((nodeId) => near.has(nodeId));
  const ungrouped = source.replace(/^ *subgraph [^]*?\n *end\n/gm, "");
  return withoutEdges(ungrouped, others).split("\n").filter(isKept).join("\n");
}

/**
 * Puts all the neighbours of a component on one side of it, which takes two columns rather than three.
 * Mermaid has no arrow that points backwards, so each that leads to the component gets a head at both ends.
 */
function withNeighboursOnOneSide(source, id) {
  const turned = (line, from, arrow, label, to) => (to === id && from !== id ? `${to} <${arrow}${label} ${from}` : line);
  return source.replace(new RegExp(EDGE_LINE, "gm"), turned);
}
