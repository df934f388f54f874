// Zoom, pan and full screen. The view is a plain scrolling box that the wheel and one finger can't
// scroll vertically, so they always move the page.

// Mermaid's text is 14 pixels high; this keeps it above 11.
const READABLE_SCALE = 0.82;

// Below that, a large map shows its components' names alone, and each can grow by at least this much.
const LEAST_NAME_GROWTH = 1.2;

// Below this, any map does, and the labels of its connections are hidden too.
const DISTANT_SCALE = 0.6;

/** `onReset` is called when the view has been laid out anew, as for full screen. */
function createViewer(figure, svg, onReset, signal) {
  const [view, layout, frame] = ["view", "layout", "frame"].map((name) => part(figure, name));
  const { width, height } = sizeOf(svg);
  const isMap = figure.dataset.type === "map";
  const isAboutOne = Boolean(graphOf(figure).centre);
  const isLargeMap = isMap && isLarge(svg) && !svg.querySelector(".rb-is-focus");
  const leastScale = isLargeMap ? READABLE_SCALE / LEAST_NAME_GROWTH : READABLE_SCALE;
  let scale, isUntouched;
  // A drawing may take the place of another in full screen.
  const dialog = () => layout.closest("dialog");

  const isCut = () => view.scrollWidth > view.clientWidth + 1 || view.scrollHeight > view.clientHeight + 1;
  const fittingScale = () => {
    const room = dialog() ? view.clientHeight : parseFloat(getComputedStyle(view).maxHeight) || Infinity;
    return Math.min((view.clientWidth - 24) / width, (room - 24) / height, dialog() ? 1.5 : 1);
  };

  function setScale(wanted) {
    scale = clamp(wanted, Math.min(fittingScale(), 0.5), 4);
    Object.assign(svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    svg.style.setProperty("--rb-scale", scale);
    svg.classList.toggle("rb-is-overview", isMap && scale < (isLargeMap ? READABLE_SCALE : DISTANT_SCALE));
    svg.classList.toggle("rb-is-distant", isMap && scale < DISTANT_SCALE);
    frame.classList.toggle("rb-is-cut", isCut());
  }

  /** Keeps the point under x and y where it is. */
  function zoom(factor, [x, y] = centreOf(view)) {
    // The page must not move under the pointer.
    if (isUntouched && !dialog()) view.style.height = `${Math.max(view.offsetHeight, 160)}px`;
    isUntouched = false;
    const before = svg.getBoundingClientRect();
    setScale(scale * factor);
    const after = svg.getBoundingClientRect();
    view.scrollBy(
      after.left + ((x - before.left) * after.width) / before.width - x,
      after.top + ((y - before.top) * after.height) / before.height - y,
    );
  }

  function reset() {
    isUntouched = true;
    view.style.height = "";
    // What is panned anyway, or has its subject in the middle, must fit in the window.
    const mustFit = isAboutOne || (isLargeMap && width * leastScale > view.clientWidth - 24);
    frame.classList.toggle("rb-is-tall", mustFit || height * leastScale > tallestUncut());
    setScale(Math.max(fittingScale(), leastScale));
    view.scrollTo(0, 0);
    const start = svg.querySelector(".rb-is-focus") ?? svg.querySelector(".node");
    if (start) reveal(start);
    // If a component's neighbours don't fit beside it, they get all the room that its name leaves.
    if (isAboutOne && start && leftOf(start) - leftOf(svg) < 24) view.scrollBy(leftOf(start.querySelector("text")) - leftOf(view) - 6, 0);
  }

  /** Brings something to the middle, large enough to read. */
  function centre(target) {
    zoom(Math.max(READABLE_SCALE / scale, 1));
    const [[x, y], [toX, toY]] = [centreOf(target), middleOf(visiblePart(view))];
    view.scrollBy(x - toX, y - toY);
  }

  /** Pans to something, unless it is in sight. `margin` is how much of the drawing's top stays in front of it. */
  function reveal(target, margin = 0) {
    const box = target.getBoundingClientRect();
    const room = visiblePart(view);
    room.top = Math.max(room.top, view.getBoundingClientRect().top + margin * scale);
    const [[x, y], [toX, toY]] = [centreOf(target), middleOf(room)];
    view.scrollBy(
      box.left < room.left || box.right > room.right ? x - toX : 0,
      box.top < room.top || box.bottom > room.bottom ? y - toY : 0,
    );
  }

  function toggleFullScreen() {
    if (dialog()) return dialog().close();
    const focused = document.activeElement;
    const button = layout.querySelector("[data-action=full]");
    const move = (parent, isFull) => {
      parent.append(layout);
      button.setAttribute("aria-pressed", isFull);
    };
    figure.style.height = `${figure.offsetHeight}px`;
    // A dialog, since phones grant real full screen only to videos.
    const full = element("dialog", { class: "rb-diagram__full", "aria-label": figure.getAttribute("aria-label") });
    full.onclose = () => {
      move(figure, false);
      full.remove();
      figure.style.height = "";
      focused.focus({ preventScroll: true });
      layout.dispatchEvent(new Event("rb-moved"));
    };
    figure.append(full);
    move(full, true);
    full.showModal();
    view.focus();
    layout.dispatchEvent(new Event("rb-moved"));
  }

  function resetAndTell() {
    reset();
    onReset();
  }

  layout.addEventListener("rb-moved", resetAndTell, { signal });
  listenForGestures(view, zoom, signal);
  // Lets the steps of a flow stand beside it only where that leaves it readable.
  frame.style.setProperty("--rb-needed", `${width * READABLE_SCALE + 26}px`);
  svg.style.setProperty("--rb-natural", `${width}px`);
  reset();
  let lastWidth = view.offsetWidth;
  const observer = new ResizeObserver(() => {
    if (view.offsetWidth !== lastWidth && isUntouched) requestAnimationFrame(() => signal.aborted || resetAndTell());
    lastWidth = view.offsetWidth;
  });
  observer.observe(view);
  signal.addEventListener("abort", () => observer.disconnect());

  const pan = (x, y) => () => view.scrollBy(x * 80, y * 80);
  const actions = {
    in: () => zoom(1.3),
    out: () => zoom(1 / 1.3),
    fit() {
      const wasWhole = !isCut();
      if (isMap) releaseFromWindow(figure);
      reset();
      if (isCut() && !wasWhole) zoom(fittingScale() / scale);
    },
    full: toggleFullScreen,
    ArrowLeft: pan(-1, 0),
    ArrowRight: pan(1, 0),
    ArrowUp: pan(0, -1),
    ArrowDown: pan(0, 1),
  };
  const place = () =>
    (isUntouched && !view.scrollLeft && !view.scrollTop) || dialog() ? null : [scale, view.scrollLeft, view.scrollTop];
  function goBackTo([oldScale, left, top]) {
    zoom(oldScale / scale);
    view.scrollTo(left, top);
  }
  return { actions, reveal, centre, place, goBackTo };
}

const leftOf = (target) => target.getBoundingClientRect().left;

const middleOf = ({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2];

const centreOf = (target) => middleOf(target.getBoundingClientRect());

function listenForGestures(view, zoom, signal) {
  const on = (type, listener) => view.addEventListener(type, listener, { passive: false, capture: true, signal });

  // A pinch on a trackpad arrives as the wheel with Ctrl.
  on("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY, -25, 25) / 100), [event.clientX, event.clientY]);
  });

  let grip, hasDragged;
  on("dragstart", (event) => event.preventDefault());
  on("pointerdown", (event) => {
    hasDragged = false;
    // A press on the scroll bar lands on the view, below its content.
    const isOnBar = event.target === view && event.offsetY >= view.clientHeight;
    grip = event.pointerType === "touch" || event.button || isOnBar ? null : event;
  });
  on("pointermove", (event) => {
    if (!event.buttons) grip = null;
    if (!grip) return;
    const [x, y] = [grip.clientX - event.clientX, grip.clientY - event.clientY];
    if (!hasDragged && Math.hypot(x, y) < 5) return;
    // Capturing also keeps the drag from ending in a click on a link.
    view.setPointerCapture(event.pointerId);
    hasDragged = true;
    view.scrollBy(x, y);
    grip = event;
  });

  let pinch;
  const touch = (event) => {
    const last = pinch;
    const [a, b] = event.touches;
    pinch = b && {
      centre: [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2],
      span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    };
    if (pinch && event.cancelable) event.preventDefault();
    if (!pinch || !last || event.type !== "touchmove") return;
    view.scrollBy(last.centre[0] - pinch.centre[0], last.centre[1] - pinch.centre[1]);
    zoom(pinch.span / last.span, pinch.centre);
  };
  on("touchstart", touch);
  on("touchmove", touch);
}
