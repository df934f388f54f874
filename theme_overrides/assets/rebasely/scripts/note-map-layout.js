// Places the notes on their map. Each note ends in the same place on every visit.

// Simulating forces between more notes than this keeps the reader waiting for seconds.
const MAX_SIMULATED_NOTES = 1200;

async function layOutNotes(d3, scene, signal, onMove) {
  if (scene.nodes.length <= MAX_SIMULATED_NOTES) await simulateForces(d3, scene, signal, onMove);
  else packByLinks(scene);
  onMove();
}

/** Works in slices, so that the page stays responsive. */
async function simulateForces(d3, { nodes, links }, signal, onMove) {
  const isSmall = nodes.length <= 60;
  const isWide = innerWidth > 600;
  const ticks = Math.round(Math.min(100_000 / nodes.length, 300));
  const simulation = d3
    .forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("links", d3.forceLink(links).distance(isSmall ? 90 : 40))
    .force("charge", d3.forceManyBody().strength(isSmall ? -700 : -160).theta(1.2))
    // An uneven pull gives the whole the shape of its frame.
    .force("x", d3.forceX().strength(isWide ? 0.04 : 0.2))
    .force("y", d3.forceY().strength(isWide ? 0.12 : 0.03));
  const isStill = isSmall || matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (let done = 0; done < ticks && !signal.aborted; ) {
    for (const end = performance.now() + 12; done < ticks && performance.now() < end; done++) simulation.tick();
    if (!isStill) onMove();
    await new Promise((resolve) => setTimeout(resolve));
  }
}

const PACKING_ROUNDS = 12;
const PULLS_IN_A_ROUND = 3;
const NOTE_SPACING = 44;

/**
 * Takes turns at pulling each note towards those it is linked with, and spreading all evenly over an ellipse.
 * Linked notes end up together, and none covers another.
 */
function packByLinks({ nodes, links }) {
  const count = nodes.length;
  const [sources, targets] = ["source", "target"].map((end) => Uint32Array.from(links, (link) => link[end].index));
  // A note that everything links to would pull the whole map to one point.
  const pulls = Float32Array.from(nodes, (node) => 1 / Math.sqrt(node.neighbours.size || 1));
  // Notes of one folder follow each other, so they start side by side.
  const xs = Float32Array.from(nodes, (_, index) => index);
  const ys = Float32Array.from(nodes, (_, index) => Math.sin(index * 12.9898));
  const columns = ellipseColumns(count, innerWidth > 600 ? 1.7 : 0.8);
  const order = Uint32Array.from(nodes.keys());

  function pull(values) {
    const [sums, weights] = [values.map((value, index) => value * pulls[index]), pulls.slice()];
    for (let link = 0; link < sources.length; link++) {
      const source = sources[link];
      const target = targets[link];
      sums[source] += values[target] * pulls[target];
      weights[source] += pulls[target];
      sums[target] += values[source] * pulls[source];
      weights[target] += pulls[source];
    }
    for (let index = 0; index < count; index++) values[index] = sums[index] / weights[index];
  }

  function spread() {
    order.sort((a, b) => xs[a] - xs[b]);
    let start = 0;
    columns.forEach((size, column) => {
      const members = order.subarray(start, (start += size)).sort((a, b) => ys[a] - ys[b]);
      members.forEach((index, row) => {
        // A little disorder, or links along a row or a column would hide each other.
        xs[index] = column - columns.length / 2 + Math.sin(index * 78.233) / 4;
        ys[index] = row - size / 2 + Math.sin(index * 12.9898) / 4;
      });
    });
  }

  spread();
  for (let round = 0; round < PACKING_ROUNDS; round++) {
    for (let turn = 0; turn < PULLS_IN_A_ROUND; turn++) [xs, ys].forEach(pull);
    spread();
  }
  for (const node of nodes) Object.assign(node, { x: xs[node.index] * NOTE_SPACING, y: ys[node.index] * NOTE_SPACING });
}

/** How many of `count` points each column of an ellipse holds. `aspect` is its width over its height. */
function ellipseColumns(count, aspect) {
  const length = Math.ceil(Math.sqrt((4 * count * aspect) / Math.PI));
  const countBefore = (column) => {
    const x = (2 * column) / length - 1;
    return Math.round(count * (0.5 + (Math.asin(x) + x * Math.sqrt(1 - x * x)) / Math.PI));
  };
  return Array.from({ length }, (_, column) => countBefore(column + 1) - countBefore(column));
}
