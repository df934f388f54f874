// Previews a note when a link to it is pointed at or focused, and likewise the change behind a doubtful sentence.

/** A note in brief: for a preview, and for the map of notes. */
function noteCard({ title, type, status, freshness, summary }) {
  const badges = [status, freshness === "stale" && freshness]
    .filter(Boolean)
    .map((kind) => element("span", { class: "rb-badge", "data-kind": kind }, kind));
  return element(
    "div",
    { class: "rb-card" },
    element("div", {}, element("span", {}, type ?? ""), " ", ...badges),
    element("b", {}, title),
    element("div", {}, summary ?? ""),
  );
}

/** The changed lines that the stale banner has for a marked sentence. */
function changeCard({ sentence }) {
  const changes = all(document, `#rb-evidence-${sentence} .rb-change`).map((change) => change.cloneNode(true));
  if (!changes.length) return null;
  return element("div", { class: "rb-card" }, ...changes);
}

const MARKS = ".rb-doubt[data-sentence]";
const LINKS = "a.rb-link[data-title]";
const previews = new Map();

/** Only a page's first link to a note carries the facts. */
function gatherPreviews() {
  for (const { pathname, dataset } of all(document, LINKS)) {
    if (dataset.title) previews.set(pathname, { ...dataset });
  }
}

onPage((signal) => {
  gatherPreviews();
  let link, preview, timer;

  function show(target) {
    if (target === link) return;
    hide();
    const card = target.matches(MARKS) ? changeCard(target.dataset) : noteCard(previews.get(target.pathname) ?? target.dataset);
    if (!card) return;
    link = target;
    preview = element("div", { class: "rb-preview", id: "rb-preview", role: "tooltip" }, card);
    document.body.append(preview);
    link.setAttribute("aria-describedby", preview.id);
    place();
  }

  function place() {
    const box = link.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const { width, height, x, y } = preview.getBoundingClientRect();
    const isAbove = box.bottom + height + 8 > clientHeight && box.top > height + 8;
    const column = link.closest(".rb-page, article")?.getBoundingClientRect().right ?? Infinity;
    const left = clamp(box.left, 8, Math.min(column, clientWidth - 8) - width);
    const top = isAbove ? box.top - height - 6 : box.bottom + 6;
    Object.assign(preview.style, { left: `${left - x}px`, top: `${top - y}px` });
  }

  function hide() {
    clearTimeout(timer);
    link?.removeAttribute("aria-describedby");
    link = preview = preview?.remove();
  }

  const on = (type, listener) => document.addEventListener(type, listener, { signal });
  on("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    clearTimeout(timer);
    const pointed = target.closest(`${LINKS}, ${MARKS}`);
    if (pointed) timer = setTimeout(show, link ? 80 : 250, pointed);
    // The wait lets the pointer cross the gap to the preview.
    else if (link && !preview.contains(target) && !link.matches(`:focus-visible, ${MARKS}:focus`)) timer = setTimeout(hide, 250);
  });
  on("focusin", ({ target }) => target.matches(`${LINKS}:focus-visible`) && show(target));
  // The browser scrolls to a sentence only after it has the focus, which may be before the page is entered.
  const showFocusedMark = () => !signal.aborted && document.activeElement?.matches(MARKS) && show(document.activeElement);
  on("focusin", () => setTimeout(showFocusedMark));
  setTimeout(showFocusedMark);
  on("click", ({ target }) => !target.closest("a") && target.closest(MARKS) && show(target.closest(MARKS)));
  on("focusout", ({ target }) => target === link && !preview.matches(":hover") && hide());
  on("pointerdown", ({ target }) => preview?.contains(target) || hide());
  on("keydown", ({ key }) => key === "Escape" && hide());
  signal.addEventListener("abort", hide);
});
