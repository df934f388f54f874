// Keeps what a reader steps to or finds in a diagram within the browser's window.

// With less height than this, a diagram is worth moving the page for.
const ROOMY_HEIGHT = 340;

/** The headers of Material and of MkDocs' own theme cover the top of the window. */
const windowTop = () => (document.querySelector(".md-header, .navbar.fixed-top")?.offsetHeight ?? 0) + 8;

/** A phone's keyboard covers a part of the window. */
const windowBottom = () => Math.min(innerHeight, visualViewport.offsetTop + visualViewport.height * visualViewport.scale) - 8;

/**
 * Gives a figure no more height than the window has, and scrolls the page to it.
 * With `prefersStill`, it makes do with the room below its top if that is enough.
 */
function fitIntoWindow(figure, { prefersStill = false } = {}) {
  const layout = part(figure, "layout");
  if (layout.closest("dialog")) return;
  const { top, height } = layout.getBoundingClientRect();
  const hasRoom = top >= 0 && windowBottom() - top >= Math.min(height - 1, ROOMY_HEIGHT);
  const isStill = prefersStill && hasRoom;
  // A page that got shorter could be made to scroll.
  const bottom = figure.getBoundingClientRect().bottom;
  limitHeight(layout, windowBottom() - (isStill ? top : windowTop()));
  figure.style.minHeight = `${Math.min(bottom, innerHeight) - figure.getBoundingClientRect().top}px`;
  if (isStill) return;
  const box = layout.getBoundingClientRect();
  const distance = Math.min(box.top - windowTop(), Math.max(box.bottom - windowBottom(), 0));
  scrollBy({ top: distance, behavior: "instant" });
}

function limitHeight(layout, height) {
  layout.style.setProperty("--rb-window", `${height}px`);
  layout.classList.toggle("rb-is-short", windowBottom() - windowTop() < ROOMY_HEIGHT);
}

/** Gives a figure that was fitted the window's new height, as when a phone's keyboard closes. */
function followWindowHeight(figure, signal) {
  const layout = part(figure, "layout");
  const update = () => layout.style.getPropertyValue("--rb-window") && limitHeight(layout, windowBottom() - windowTop());
  visualViewport.addEventListener("resize", update, { signal });
}

function releaseFromWindow(figure) {
  part(figure, "layout").classList.remove("rb-is-short");
  part(figure, "layout").style.removeProperty("--rb-window");
  figure.style.minHeight = "";
}

/** The part of an element that is in the window, or all of it if that is too little to show anything in. */
function visiblePart(target) {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  const [from, to] = [Math.max(top, target.closest("dialog") ? 0 : windowTop()), Math.min(bottom, windowBottom())];
  return to - from >= 120 ? { left, right, top: from, bottom: to } : { left, right, top, bottom };
}

/**
 * Returns a function that runs an action and, if that moves some controls, leaves them floating where they were.
 * They go back to their place once the reader turns to something else.
 */
function holdUnderPointer(controls, signal) {
  let heldAt;
  function release() {
    controls.classList.remove("rb-is-held");
    controls.style.translate = "";
  }
  // A finger leaves after each tap.
  controls.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || release(), { signal });
  addEventListener("click", ({ target }) => controls.contains(target) || release(), { signal, capture: true });
  addEventListener("keydown", release, { signal, capture: true });
  addEventListener("scroll", () => scrollY === heldAt || release(), { signal });
  return (action) => {
    const before = controls.getBoundingClientRect().top;
    release();
    action();
    heldAt = scrollY;
    const distance = before - controls.getBoundingClientRect().top;
    if (Math.abs(distance) < 1) return;
    controls.classList.add("rb-is-held");
    controls.style.translate = `0 ${distance}px`;
  };
}
