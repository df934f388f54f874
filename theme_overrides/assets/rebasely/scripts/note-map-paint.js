// Paints the map of notes on a canvas, which stays quick where thousands of SVG elements would not.

const MAX_LABELS = 70;
const MAX_LINKS_IN_MOTION = 1000;
// More would take long to paint, and show only as a haze.
const MAX_LINKS_PAINTED = 4000;

/** The links that may cross the canvas. Of too many, an even sample of those with an end on it. */
function linksInSight(links) {
  const crossing = links.filter(({ source, target }) => !(source.outside & target.outside));
  if (crossing.length <= MAX_LINKS_PAINTED) return crossing;
  const ending = crossing.filter(({ source, target }) => !source.outside || !target.outside);
  const stride = Math.ceil(ending.length / MAX_LINKS_PAINTED);
  return ending.filter((_, index) => index % stride === 0);
}

function noteMapPainter(canvas, scene, frame) {
  const context = canvas.getContext("2d");
  const byDegree = scene.nodes.toSorted((a, b) => b.neighbours.size - a.neighbours.size);
  const dots = all(frame, ".rb-dot[data-hue]");

  function strokeLinks(links, colour, alpha, width) {
    Object.assign(context, { strokeStyle: colour, globalAlpha: alpha, lineWidth: width });
    for (const { source: a, target: b } of links) {
      // One by one: a single path of crossing lines is far slower to fill.
      context.beginPath();
      context.moveTo(a.left, a.top);
      context.lineTo(b.left, b.top);
      context.stroke();
    }
  }

  /** Labels the nodes in order, leaving out each label that would cover an earlier one. */
  function label(nodes, foreground, background, size) {
    const taken = [];
    const [gap, avoided] = nodes.length > MAX_LABELS ? [46, []] : [15, nodes];
    const longest = scene.width < 500 ? 20 : 34;
    Object.assign(context, { globalAlpha: 1, fillStyle: foreground, strokeStyle: background, lineWidth: 4, lineJoin: "round", textAlign: "center" });
    for (const node of nodes.slice(0, 6 * MAX_LABELS)) {
      const letters = [...node.title];
      const text = letters.length > longest ? `${letters.slice(0, longest - 1).join("").trim()}…` : node.title;
      const half = context.measureText(text).width / 2 + 4;
      const x = clamp(node.left, half, scene.width - half);
      const isFree = (y) => !taken.some((box) => Math.abs(box.y - y) < gap && Math.abs(box.x - x) < box.half + half);
      const places = [node.top + node.radius * size + 14, node.top - node.radius * size - 6].filter(isFree);
      const hidesNoNote = (y) => !avoided.some((dot) => Math.abs(dot.top - y + 4) < 10 && Math.abs(dot.left - x) < half);
      const y = places.find(hidesNoNote) ?? places[0];
      if (y === undefined) continue;
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
      if (taken.push({ x, y, half }) === MAX_LABELS) break;
    }
  }

  function paint() {
    const { nodes, links, width, height, scale, active, matches } = scene;
    const { color: foreground, backgroundColor: background, borderTopColor: accent, fontFamily } = getComputedStyle(canvas);
    const hues = Object.fromEntries(dots.map((dot) => [dot.dataset.hue, getComputedStyle(dot).backgroundColor]));
    const ratio = devicePixelRatio;
    const [columns, lines] = [width, height].map((length) => Math.round(length * ratio));
    if (canvas.width !== columns || canvas.height !== lines) Object.assign(canvas, { width: columns, height: lines });
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(context, { globalAlpha: 1, fillStyle: background, font: `12px ${fontFamily}` });
    // Themes' colours are see-through, and a printer leaves backgrounds out.
    context.clearRect(0, 0, width, height);
    context.fillRect(0, 0, width, height);

    for (const node of nodes) {
      const [x, y] = ([node.left, node.top] = [node.x * scale + scene.x, node.y * scale + scene.y]);
      node.outside = (x < -20) | ((x > width + 20) << 1) | ((y < -20) << 2) | ((y > height + 20) << 3);
    }
    const lit = active ? new Set([active, ...active.neighbours]) : matches;
    const shownLinks = linksInSight(links);
    const density = clamp(7 / Math.sqrt(Math.min(links.length, MAX_LINKS_PAINTED)), 0.04, 0.25);
    // Lines of one device pixel are drawn many times faster than wider ones.
    strokeLinks(shownLinks, foreground, (lit ? 0.4 : 1) * density * Math.sqrt(ratio), 1 / ratio);
    if (active) strokeLinks([...active.neighbours].map((target) => ({ source: active, target })), accent, 0.8, 1.2);

    const size = clamp(Math.sqrt(scale), 0.3, 1.2);
    const shown = byDegree.filter((node) => !node.outside);
    const bright = shown.filter((node) => lit?.has(node) !== false);
    for (const [group, alpha] of [[shown.filter((node) => lit?.has(node) === false), 0.18], [bright, 1]]) {
      Object.assign(context, { globalAlpha: alpha, lineWidth: 2 * size });
      for (const node of group) {
        context.beginPath();
        context.arc(node.left, node.top, (node.radius + (node === active) * 3 - node.isHollow) * size, 0, 7);
        context.fillStyle = node.isHollow ? background : hues[node.hue];
        context.fill();
        if (!node.isHollow) continue;
        context.strokeStyle = hues[node.hue];
        context.stroke();
      }
    }
    label(active ? [...new Set([active, ...bright])] : bright, foreground, background, size);
  }

  /** Moves and stretches a copy of the last painting, which takes the same time at any size. */
  function slide() {
    if (!painted.isCopied) {
      Object.assign(copy, { width: canvas.width, height: canvas.height }).getContext("2d").drawImage(canvas, 0, 0);
      painted.isCopied = true;
    }
    const { x, y, width, height } = scene;
    const change = scene.scale / painted.scale;
    context.clearRect(0, 0, width, height);
    context.drawImage(copy, x - painted.x * change, y - painted.y * change, width * change, height * change);
  }

  const copy = element("canvas");
  let painted, request, rest, isOutdated;
  /** Asks for a new frame. While a large map only moves, it is painted afresh at each pause. */
  return function redraw({ hasOnlyMoved } = {}) {
    isOutdated ||= !hasOnlyMoved || !painted || scene.links.length < MAX_LINKS_IN_MOTION;
    request ??= requestAnimationFrame(() => {
      clearTimeout(rest);
      if (isOutdated) {
        paint();
        painted = { ...scene };
      } else {
        slide();
        rest = setTimeout(redraw, 150);
      }
      request = isOutdated = null;
    });
  };
}
