// Returns the reader to where they were on a page, after Back or Reload.

// The browser and the theme do so only once, before diagrams are drawn and a list shows its further rows.
onPage((signal) => {
  const content = document.querySelector(".rb-page") ?? document.querySelector(".rb-diagram")?.parentElement;
  if (!content?.querySelector(".rb-diagram, .rb-list")) return;
  // Material's own record in `history.state` won't do: it is overwritten while a slow page loads.
  const top = keepPlace("page", () => scrollY, signal);
  if (top === null) return;
  const restore = () => scrollTo({ top, behavior: "instant" });
  const observer = new ResizeObserver(restore);
  const stop = () => observer.disconnect();
  observer.observe(content);
  for (const type of ["wheel", "pointerdown", "touchstart", "keydown", "popstate"]) {
    addEventListener(type, stop, { signal, capture: true, passive: true });
  }
  signal.addEventListener("abort", stop);
});
