// From Mermaid source to an SVG element that is safe in the page, and from that to a file.

const svgElement = (tag, attributes = {}) =>
  setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);

const MERMAID_SETTINGS = {
  startOnLoad: false,
  securityLevel: "strict",
  suppressErrorRendering: true,
  // The one theme that derives all its colours from the variables that our stylesheet sets.
  theme: "base",
  themeVariables: { fontSize: "14px" },
};
// A fence can change none of these.
MERMAID_SETTINGS.secure = [
  ...Object.keys(MERMAID_SETTINGS),
  ...["secure", "maxTextSize", "maxEdges", "darkMode", "fontFamily", "imageLabels"],
];

/** Mermaid's settings for a drawing. The spacing is tighter than Mermaid's own, to suit a column of text. */
const settingsFor = (isOurs, width, wrappingWidth) => ({
  ...MERMAID_SETTINGS,
  ...(isOurs && { maxTextSize: 5e6, maxEdges: 1e5 }),
  flowchart: {
    nodeSpacing: 16,
    rankSpacing: 28,
    minNodeWidth: 68,
    padding: 13,
    diagramPadding: 4,
    wrappingWidth,
  },
  sequence: { mirrorActors: !isOurs, width: 84, height: 44, actorMargin: 12, diagramMarginX: 4 },
  gantt: { useWidth: Math.max(width - 24, 600) },
});

let drawings = 0;

/** `centre` is the id of the component whose neighbours a map shows, if it is such a map. */
async function drawSvg(source, type, width, centre) {
  const [{ mermaid }, { DOMPurify }] = await Promise.all(["mermaid", "dompurify"].map(loadLibrary));
  const render = async (text, wrappingWidth = type === "fence" ? 200 : 240) => {
    mermaid.initialize(settingsFor(type !== "fence", width, wrappingWidth));
    return sanitizeSvg(DOMPurify, (await mermaid.render(`rb-drawing-${++drawings}`, text)).svg);
  };
  const across = await render(source);
  if (type === "fence") contrastWithFills(across);
  if (type === "fence" || type === "flow" || sizeOf(across).width * 0.9 <= width) return across;
  // Too wide for the column: turn it, if more of it shows that way.
  const turned = source.replace("LR", "TB");
  const down = await render(turned);
  const fit = (svg) => Math.min(width / sizeOf(svg).width, isLarge(svg) ? tallestUncut() / sizeOf(svg).height : 1);
  const best = fit(down) > fit(across) ? down : across;
  const leastScale = isLarge(best) && !centre ? READABLE_SCALE / LEAST_NAME_GROWTH : READABLE_SCALE;
  const overflow = (svg) => (sizeOf(svg).width * leastScale) / (width - 24);
  if (type !== "map" || overflow(best) <= 1) return best;
  if (!centre) {
    // Wrapping the longer labels may be all that it takes.
    const wrapped = overflow(best) < 1.3 && (await render(best === down ? turned : source, 125));
    return wrapped && overflow(wrapped) <= 1 ? wrapped : best;
  }
  // A phone would show the component alone, with its neighbours off both sides.
  const oneSided = withNeighboursOnOneSide(source, centre);
  let narrow = await render(oneSided);
  // The dots and the legend tell an import too.
  if (overflow(narrow) > 1) narrow = await render(oneSided.replaceAll('.->|"import"|', ".->"), 88);
  for (const head of all(narrow, ".edge > .marker + .marker")) head.remove();
  return overflow(narrow) < overflow(best) ? narrow : best;
}

const sizeOf = (svg) => svg.viewBox.baseVal;

/** Whether a map has so many components that it may open with their names alone. */
const isLarge = (svg) => all(svg, "g.node").length > 20;

/** A drawing that is somewhat taller than the window is better scrolled with the page than cut off. */
const tallestUncut = () => innerHeight * 1.5;

/** Removes whatever could run, fetch or restyle the page, without relying on Mermaid's strict mode. */
function sanitizeSvg(DOMPurify, markup) {
  const purifier = DOMPurify(window);
  purifier.addHook("uponSanitizeAttribute", (node, attribute) => {
    const { attrName: name, attrValue: value } = attribute;
    const isLink = node.localName === "a" && /^(https?:|mailto:|[^:]*$)/i.test(value);
    const fetches = /\\|image-set|url\((?!["']?#)/i.test(value) && !/^(data|aria)-/.test(name);
    attribute.keepAttr = /href$/.test(name) ? isLink || value[0] === "#" : !fetches;
    // A fence names its own classes, and could borrow those of the theme or of another plugin.
    if (name === "class") attribute.attrValue = value.replace(/(?<!\S)(md-|rb-|mermaid)\S*/g, "").trim();
  });
  const fragment = purifier.sanitize(markup, {
    USE_PROFILES: { svg: true, svgFilters: true },
    FORBID_TAGS: ["style", "image", "feImage", "animateColor", "animateMotion", "animateTransform"],
    ADD_ATTR: ["target", "rel", "cursor"],
    RETURN_DOM_FRAGMENT: true,
  });
  return fragment.querySelector("svg");
}

/** Makes text black or white on a fill that a fence picks, where the page's own colour may not show. */
function contrastWithFills(svg) {
  for (const group of all(svg, ".node, .cluster")) {
    const fill = group.querySelector("[fill]:not(text, g)")?.getAttribute("fill") ?? "";
    if (!/^(#(\w{3}){1,2}|rgb\(.*|(?!none|transparent)[a-z]+)$/i.test(fill)) continue;
    for (const text of all(group, "text:not([fill]), text[fill^=var]")) {
      text.style.fill = `oklch(from ${fill} clamp(0, (0.6 - l) * 999, 1) 0 0)`;
    }
  }
}

const PAINTS = ["fill", "stroke", "stop-color"];
const COPIED_STYLES = [
  ...["stroke-width", "stroke-dasharray", "fill-opacity", "paint-order"],
  ...["font-family", "font-size", "font-weight", "white-space"],
];

/** Saves a drawing. The file must look the same without our stylesheet, in programs that know only plain colours. */
function downloadSvg(svg, title, background) {
  const context = element("canvas").getContext("2d", { willReadFrequently: true });
  const plain = (paint) => {
    if (!CSS.supports("color", paint)) return paint;
    context.clearRect(0, 0, 1, 1);
    context.fillStyle = paint;
    context.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
    return alpha < 255 ? `rgba(${red},${green},${blue},${alpha / 255})` : `rgb(${red},${green},${blue})`;
  };
  const classes = svg.getAttribute("class") ?? "";
  svg.classList.remove("rb-is-dimmed", "rb-is-overview", "rb-is-distant");
  const copy = svg.cloneNode(true);
  const copies = [copy, ...all(copy, "*")];
  [svg, ...all(svg, "*")].forEach((original, index) => {
    const style = getComputedStyle(original);
    const clone = copies[index];
    if (clone.localName === "style") return clone.remove();
    for (const { name, value } of [...clone.attributes]) {
      if (value.includes("var(--") && !/^(data|aria)-/.test(name)) clone.removeAttribute(name);
    }
    clone.removeAttribute("style");
    for (const name of PAINTS) clone.setAttribute(name, plain(style.getPropertyValue(name)));
    for (const name of COPIED_STYLES) clone.style.setProperty(name, style.getPropertyValue(name));
  });
  svg.setAttribute("class", classes);
  const { x, y, width, height } = sizeOf(svg);
  setAttributes(copy, { width, height }).prepend(
    svgElement("rect", { x, y, width, height, fill: plain(background) }),
  );
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(file);
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "diagram";
  element("a", { href, download: `${name}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 6e4);
}
