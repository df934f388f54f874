// What every script shares. All of them are joined into one closure, after the constants that assets.py writes.

/** The top of the site. */
const SITE = new URL("../../", document.currentScript.src);

const pageCallbacks = [];
let page;

/**
 * Calls back once for this page, and once for each that instant navigation brings.
 * The callback gets an AbortSignal that fires when its page is left.
 */
function onPage(callback) {
  pageCallbacks.push(callback);
}

function enterPage() {
  // Instant navigation replaces this element, and also announces the page that we began on.
  const content = document.querySelector("[data-md-component=container]") ?? document.body;
  if (content === page?.content) return;
  page?.visit.abort();
  page = { content, visit: new AbortController() };
  for (const callback of pageCallbacks) {
    try {
      callback(page.visit.signal);
    } catch (error) {
      reportError(error);
    }
  }
}

function start() {
  enterPage();
  window.document$?.subscribe(enterPage);
}

// Never at once: the scripts after this one have yet to register.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else queueMicrotask(start);

let isReturning = ["back_forward", "reload"].includes(performance.getEntriesByType("navigation")[0]?.type);
addEventListener("popstate", () => (isReturning = true));
addEventListener("click", (event) => event.target.closest?.("a[href]") && (isReturning = false), { capture: true });

/**
 * Keeps the reader's place in something on this page, as `read` gives it, for when they come back or reload.
 * Returns that place then, and otherwise nothing.
 */
function keepPlace(name, read, signal) {
  const { pathname } = location;
  const key = `rb-place ${pathname} ${name}`;
  // Not when the page is left: instant navigation has taken its elements away, or scrolled for the next page.
  const save = () => location.pathname === pathname && sessionStorage.setItem(key, JSON.stringify(read()));
  try {
    const kept = JSON.parse(sessionStorage.getItem(key));
    for (const type of ["click", "keydown", "scrollend", "pagehide"]) addEventListener(type, save, { signal, capture: true });
    return isReturning ? kept : null;
  } catch {
    // The browser is set to refuse storage.
    return null;
  }
}

/** Makes an element. Children that are strings stay text. */
function element(tag, attributes = {}, ...children) {
  const made = setAttributes(document.createElement(tag), attributes);
  made.append(...children);
  return made;
}

function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

const all = (parent, selector) => [...parent.querySelectorAll(selector)];

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

const ACCENT = new RegExp(`[${SEARCH.accents}]`, "g");

/** Removes accents. The marks that tell パ from バ are not accents, and stay. */
const withoutAccents = (text) => text.normalize("NFKD").replace(ACCENT, "").normalize("NFC");

const UNUSUAL_LETTER = new RegExp(`[${Object.keys(SEARCH.plainLetters).join("")}]`, "g");

/** Also writes letters such as ß and ł as people type them. */
const lowerCase = (text) => text.toLowerCase().replace(UNUSUAL_LETTER, (letter) => SEARCH.plainLetters[letter]);

const folded = (text) => lowerCase(withoutAccents(text));

/** Goes to a page as a click on a link would, so that instant navigation applies. */
function navigate(href) {
  const link = element("a", { href: new URL(href, location.href), hidden: "" });
  document.body.append(link);
  link.click();
  link.remove();
}

const libraryWindows = {};

/**
 * Loads a library of libraries.json, once, and resolves to the window that holds its globals.
 * That is a hidden frame, so it can't clash with a copy that the theme or another plugin loads.
 */
function loadLibrary(name) {
  return (libraryWindows[name] ??= new Promise((resolve, reject) => {
    const { address, integrity } = LIBRARIES[name];
    const frame = element("iframe", { hidden: "", title: name, srcdoc: "<!doctype html>" });
    frame.onload = () => {
      const script = frame.contentDocument.createElement("script");
      setAttributes(script, { src: new URL(address, SITE), charset: "utf-8" });
      if (integrity) setAttributes(script, { integrity, crossorigin: "anonymous" });
      script.onload = () => resolve(frame.contentWindow);
      script.onerror = () => {
        delete libraryWindows[name];
        frame.remove();
        reject(new Error(`${script.src} did not load.`));
      };
      frame.contentDocument.head.append(script);
    };
    document.body.append(frame);
  }));
}
