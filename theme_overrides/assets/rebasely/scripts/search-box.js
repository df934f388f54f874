// Runs Material's search box on our index, with the keys and features that the theme gives it.

const RESULTS_AT_A_TIME = 5;
/** With no more candidates for a phrase than this, all are read at once, so that their number is exact. */
const FEW_CANDIDATES = 25;

let isSearchReady = false;

onPage(() => {
  const box = document.querySelector("[data-rb-search]");
  if (!box) return;
  const { features, translations } = JSON.parse(document.getElementById("__config").textContent);
  // The box is in the header, which instant navigation keeps.
  if (!isSearchReady) setUpSearch(box, features, translations);
  isSearchReady = true;
  if (features.includes("search.highlight")) highlightPage(new URL(location.href).searchParams.get("h") ?? "");
});

function setUpSearch(box, features, translations) {
  const toggle = document.getElementById("__search");
  const [input, meta, list, suggestion, share] = [
    ".md-search__input",
    ".md-search-result__meta",
    ".md-search-result__list",
    ".md-search__suggest",
    "[data-md-component=search-share]",
  ].map((selector) => box.querySelector(selector));
  const say = (name, count) => (meta.textContent = translations[`search.result.${name}`].replace("#", count));
  const setOpen = (isOpen) => toggle.checked === isOpen || toggle.click();
  let [latest, showMore, hasFailed] = [Promise.resolve(), () => {}, false];

  meta.setAttribute("role", "status");
  list.removeAttribute("role");
  const lastInSight = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && showMore());

  async function run(text, tries = 3) {
    const isCurrent = () => input.value === text;
    const query = parseQuery(text);
    const typed = query.terms.at(-1)?.text;
    let highlights = features.includes("search.highlight") && text.trim();
    // Also takes out of `numbers` the documents that turn out to lack a phrase.
    const resultsFrom = async (numbers, start) => {
      while (start < numbers.length && isCurrent()) {
        // A common phrase has already fetched large parts of the filter, so its first results are fewer.
        const isCostly = !start && query.phrases.length && numbers.length > FEW_CANDIDATES;
        const batch = numbers.slice(start, start + (isCostly ? 2 : RESULTS_AT_A_TIME));
        const documents = await Promise.all(batch.map(searchDocument));
        const kept = [...batch.keys()].filter((at) => hasPhrases(documents[at], query));
        numbers.splice(start, batch.length, ...kept.map((at) => batch[at]));
        if (kept.length) return kept.map((at) => searchResult(documents[at], query, highlights));
      }
      return [];
    };
    const fail = (error) => {
      if (!isCurrent()) return;
      if (tries > 1) return run(text, tries - 1);
      hasFailed = true;
      list.replaceChildren();
      meta.textContent = "The search index did not load. Check the connection, and press Enter to try again.";
      console.warn(error);
    };
    const show = (numbers, results) => {
      list.append(...results);
      lastInSight.disconnect();
      const [start, count] = [list.children.length, numbers.length];
      const isEstimate = query.phrases.length > 0 && start < count;
      const phrase = count > 1 ? "other" : count ? "one" : text.trim() ? "none" : "placeholder";
      say(phrase, (isEstimate ? "≈" : "") + count.toLocaleString("en"));
      showMore = async () => {
        showMore = () => {};
        const more = await resultsFrom(numbers, start).catch((error) => void fail(error));
        if (more && isCurrent() && list.children.length === start) show(numbers, more);
      };
      if (isEstimate && count <= FEW_CANDIDATES) showMore();
      else if (start < count) lastInSight.observe(list.lastChild);
    };
    try {
      hasFailed = false;
      const isEmpty = !query.terms.length && !query.phrases.length;
      const { numbers, corrected, completion } = isEmpty ? { numbers: [], corrected: [] } : await searchIndex(text, query);
      query.terms.push(...corrected);
      highlights &&= [highlights, ...corrected.map((term) => term.text)].join(" ");
      const results = await resultsFrom(numbers, 0);
      if (!isCurrent()) return;
      list.replaceChildren();
      show(numbers, results);
      list.closest(".md-search__scrollwrap").scrollTop = 0;
      if (suggestion && completion && text.toLowerCase().endsWith(typed)) {
        suggestion.textContent = text + completion.slice(typed.length);
      }
    } catch (error) {
      await fail(error);
    }
  }

  // One query at a time, so that the letters typed meanwhile fetch nothing of their own.
  function update() {
    const query = input.value;
    suggestion?.replaceChildren();
    if (share) share.href = share.dataset.clipboardText = new URL(`?${new URLSearchParams({ q: query })}`, location.href);
    latest = latest.then(() => input.value === query && run(query));
  }

  function close() {
    setOpen(false);
    document.activeElement.blur();
  }

  function moveFocus(step) {
    const stops = [input, ...all(list, "a")];
    stops.at((Math.max(stops.indexOf(document.activeElement), 0) + step) % stops.length).focus();
  }

  const openResult = () => (list.querySelector("a:focus") ?? list.querySelector("a"))?.click();
  const keysWhenOpen = {
    ArrowDown: () => moveFocus(1),
    ArrowUp: () => moveFocus(-1),
    Escape: close,
    Enter: () => (hasFailed ? update() : latest.then(openResult)),
  };
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (!toggle.checked) {
      const [target] = event.composedPath();
      const isTyping = target.isContentEditable || target.matches("textarea, select, input:not([type=checkbox])");
      if (isTyping || !["/", "f", "s"].includes(event.key)) return;
      input.focus();
      input.select();
      event.preventDefault();
    } else if (event.key === "Tab") {
      close();
    } else if (keysWhenOpen[event.key]) {
      keysWhenOpen[event.key]();
      event.preventDefault();
    } else if (event.key === "ArrowRight" && suggestion?.textContent && input.selectionStart === input.value.length) {
      input.value = suggestion.textContent;
      update();
    } else if (event.key !== "Shift") {
      input.focus();
    }
  });

  input.addEventListener("input", update);
  input.addEventListener("focus", () => {
    setOpen(true);
    searchFile("index").catch(() => {});
  });
  input.form.addEventListener("submit", (event) => event.preventDefault());
  input.form.addEventListener("reset", () => {
    input.value = "";
    input.focus();
    update();
  });
  // A phone shows its keyboard only for a focus that a tap causes.
  document.querySelector("header [for=__search]")?.addEventListener("click", (event) => {
    event.preventDefault();
    input.focus();
  });
  share?.addEventListener("click", (event) => event.preventDefault());
  list.addEventListener("click", (event) => event.target.closest("a") && close());
  toggle.addEventListener("change", () => {
    list.hidden = !toggle.checked;
    const address = new URL(location.href);
    if (toggle.checked || !address.searchParams.has("q")) return;
    address.searchParams.delete("q");
    history.replaceState(history.state, "", address);
  });

  input.value = new URL(location.href).searchParams.get("q") ?? input.value;
  if (location.search.match(/[?&]q=/)) input.focus();
  // The reader may have started before this script did.
  if (document.activeElement === input) setOpen(true);
  list.hidden = !toggle.checked;
  update();
}
