// Steps through a flow, in its drawing and its list together.

function createStepper(figure, svg, { edges, heads }, viewer, light, say, signal) {
  const [layout, frame, view, list] = ["layout", "frame", "view", "steps"].map((name) => part(figure, name));
  const items = [...list.children];
  // In a changed flow, a removed step has no number.
  const numberOf = (item) => item.dataset.number ?? items.indexOf(item) + 1;
  const count = items.filter(numberOf).length;
  let step = -1;

  /** `clicked` is what the pointer chose the step with, which should stay under it. */
  function goTo(index, clicked) {
    items[step]?.removeAttribute("aria-current");
    step = index < items.length ? index : -1;
    const item = items[step];
    light(item ? [edges[step]] : []);
    if (!item) {
      delete layout.dataset.stepping;
      releaseFromWindow(figure);
      return say(`${count} step${count === 1 ? "" : "s"}`);
    }
    const [ends, label] = [...item.children].map((child) => child.textContent);
    say(`${numberOf(item) ? `${numberOf(item)} of ${count}, ` : ""}${ends}: ${label}`);
    item.setAttribute("aria-current", "step");
    keepInSight(item, edges[step].parts[0], clicked);
  }

  /** Scrolls a step into view, in the drawing and in the list. The stylesheet lets each scroll by itself. */
  function keepInSight(item, line, clicked) {
    const clickedAt = clicked && centreOf(clicked)[1];
    const isBeside = list.getBoundingClientRect().top < frame.getBoundingClientRect().bottom - 1;
    layout.dataset.stepping = isBeside ? "beside" : "below";
    fitIntoWindow(figure, { prefersStill: Boolean(clicked) });
    if (clicked === line) view.scrollBy(0, centreOf(line)[1] - clickedAt);
    for (const target of [line, line.querySelector("text") ?? line]) viewer.reveal(target, heads.getBBox().height);
    const { top, bottom } = list.getBoundingClientRect();
    const half = Math.min(item.offsetHeight, bottom - top) / 2;
    const wanted = clicked === item ? clamp(clickedAt, top + half, bottom - half) : (top + bottom) / 2;
    list.scrollBy(0, centreOf(item)[1] - wanted);
    holdHeads();
  }

  function holdHeads() {
    const scale = svg.getBoundingClientRect().height / sizeOf(svg).height;
    heads.classList.toggle("rb-is-stuck", view.scrollTop > 0);
    heads.style.translate = `0 ${view.scrollTop / scale}px`;
  }

  view.addEventListener("scroll", holdHeads);
  items.forEach((item, index) => {
    const choose = (event) => event.target.closest("a") || goTo(index === step ? -1 : index, event.currentTarget);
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
  const buttons = part(figure, "stepper");
  const hold = buttons && holdUnderPointer(buttons, signal);
  // A click that the keyboard makes has a count of 0.
  const move = (index, click) => (click?.detail && hold ? hold(() => goTo(index, buttons)) : goTo(index));
  goTo(-1);
  return {
    actions: {
      next: (click) => move(step + 1, click),
      previous: (click) => move((step < 0 ? items.length : step) - 1, click),
    },
    refresh: () => step < 0 || goTo(step),
    place: () => step,
    goBackTo: goTo,
  };
}
