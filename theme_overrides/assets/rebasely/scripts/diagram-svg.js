// From Mermaid source to an SVG element that is safe in the page, and from that to a file.

const svgElement = (tag, attributes = {}) =>
  setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);

const MERMAID_SETTINGS = {
  startOnLoad: false,
  securityLevel: "strict",
  suppressErrorRendering: true,
  maxTextSize: 5e6,
  maxEdges: 1e5,
  // The one theme that derives all its colours from the variables that our stylesheet sets.
  theme: "base",
};
// A fence can change none of these.
MERMAID_SETTINGS.secure = [
  ...Object.keys(MERMAID_SETTINGS),
  ...["secure", "themeVariables", "darkMode", "fontFamily", "imageLabels"],
];
const COMPACT = {
  flowchart: { nodeSpacing: 24, rankSpacing: 36, minNodeWidth: 84, padding: 12, wrappingWidth: 1e4 },
  sequence: { mirrorActors: false, width: 96, height: 44, actorMargin: 24, diagramMarginX: 12 },
};

let drawings = 0;

async function drawSvg(source, type, width) {
  const { mermaid } = await loadLibrary("mermaid");
  const render = async (text) => {
    mermaid.initialize({ ...MERMAID_SETTINGS, ...(type === "fence" ? {} : COMPACT) });
    return disarm((await mermaid.render(`rb-drawing-${++drawings}`, text)).svg);
  };
  const across = await render(source);
  const isOurChart = type === "map" || type === "jobs";
  if (!isOurChart || sizeOf(across).width * 0.9 <= width) return across;
  // Too wide for the column: turn it, if more of it shows that way.
  const down = await render(source.replace("LR", "TB"));
  return sizeOf(down).width < sizeOf(across).width ? down : across;
}

const sizeOf = (svg) => svg.viewBox.baseVal;

/** Mermaid's strict mode comes first; this doesn't rely on it. A template's content is inert. */
function disarm(markup) {
  const template = element("template");
  template.innerHTML = markup;
  const svg = template.content.querySelector("svg");
  const active = "script,style,foreignObject,image,feImage,set,animate,animateMotion,animateTransform";
  for (const each of all(svg, active)) each.remove();
  for (const each of [svg, ...all(svg, "*")]) {
    for (const { name, value } of [...each.attributes]) {
      const isAddress = /href$/.test(name);
      const isLink = each.localName === "a" && /^(https?:|mailto:|[^:]*$)/i.test(value);
      const fetches = /\\|image-set|url\((?!["']?#)/i.test(value) && !/^(data|aria)-/.test(name);
      if (name.startsWith("on") || (isAddress ? !isLink && value[0] !== "#" : fetches)) {
        each.removeAttribute(name);
      }
    }
    // A fence names its own classes, and could borrow those of the theme or of another plugin.
    each.classList.remove(...[...each.classList].filter((name) => /^(md-|rb-|mermaid)/.test(name)));
  }
  return svg;
}

const PAINTS = ["fill", "stroke", "stop-color"];
const LOOKS = ["stroke-width", "stroke-dasharray", "font-family", "font-size", "font-weight", "white-space"];

/** The file must look the same without our stylesheet, in programs that know only plain colours. */
function downloadSvg(svg, title, background) {
  const pen = element("canvas").getContext("2d", { willReadFrequently: true });
  const plain = (paint) => {
    if (!CSS.supports("color", paint)) return paint;
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = paint;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
    return alpha < 255 ? `rgba(${red},${green},${blue},${alpha / 255})` : `rgb(${red},${green},${blue})`;
  };
  const copy = svg.cloneNode(true);
  const copies = [copy, ...all(copy, "*")];
  [svg, ...all(svg, "*")].forEach((original, index) => {
    const style = getComputedStyle(original);
    const each = copies[index];
    if (each.localName === "style") return each.remove();
    for (const { name, value } of [...each.attributes]) {
      if (value.includes("var(--") && !/^(data|aria)-/.test(name)) each.removeAttribute(name);
    }
    each.removeAttribute("style");
    for (const name of PAINTS) each.setAttribute(name, plain(style.getPropertyValue(name)));
    for (const name of LOOKS) each.style.setProperty(name, style.getPropertyValue(name));
  });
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
