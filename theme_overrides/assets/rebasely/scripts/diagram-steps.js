// Steps through a flow, in its drawing and its list together.

function createStepper(figure, svg, { edges, heads }, viewer, light, say, signal) {
  const [layout, frame, view, list] = ["layout", "frame", "view", "steps"].map((name) => part(figure, name));
  const items = [...list.children];
  // In a changed flow, a removed step has no number.
  const numberOf = (item) => item.dataset.number ?? items.indexOf(item) + 1;
  const count = items.filter(numberOf).length;
  let step = -1;

  function goTo(index) {
    items[step]?.removeAttribute("aria-current");
    step = index < items.length ? index : -1;
    const item = items[step];
    light(item ? [edges[step]] : []);
    if (!item) {
      delete layout.dataset.stepping;
      return say(`${count} step${count === 1 ? "" : "s"}`);
    }
    const [ends, label] = [...item.children].map((child) => child.textContent);
    say(`${numberOf(item) ? `${numberOf(item)} of ${count}, ` : ""}${ends}: ${label}`);
    item.setAttribute("aria-current", "step");
    keepInSight(item, edges[step].parts[0]);
  }

  /** Scrolls a step into view, in the drawing and in the list. The stylesheet lets each scroll by itself. */
  function keepInSight(item, line) {
    const isBeside = list.getBoundingClientRect().top < frame.getBoundingClientRect().bottom - 1;
    layout.dataset.stepping = isBeside ? "beside" : "below";
    layout.scrollIntoView({ block: "nearest", behavior: "instant" });
    viewer.reveal(line, heads.getBBox().height);
    viewer.reveal(line.querySelector("text") ?? line);
    list.scrollBy(0, centreOf(item)[1] - centreOf(list)[1]);
    holdHeads();
  }

  function holdHeads() {
    const scale = svg.getBoundingClientRect().height / sizeOf(svg).height;
    heads.classList.toggle("rb-is-stuck", view.scrollTop > 0);
    heads.style.translate = `0 ${view.scrollTop / scale}px`;
  }

  view.addEventListener("scroll", holdHeads);
  items.forEach((item, index) => {
    const choose = (event) => event.target.closest("a") || goTo(index === step ? -1 : index);
    for (const target of [item, ...edges[index].parts]) target.addEventListener("click", choose);
  });
  for (const link of all(figure, ".rb-diagram__marks a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      event.stopPropagation();
      view.focus({ preventScroll: true });
      goTo(items.findIndex(({ id }) => `#${id}` === link.hash));
    });
  }
  // On the document, since a click on a step doesn't move the focus. In full screen the key leaves that.
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !layout.closest("dialog") && goTo(-1), { signal });
  goTo(-1);
  return {
    actions: { next: () => goTo(step + 1), previous: () => goTo((step < 0 ? items.length : step) - 1) },
    refresh: () => step < 0 || goTo(step),
    place: () => step,
    goBackTo: goTo,
  };
}
