// Runs Material's search box on our index, with the keys and features that the theme gives it.

const RESULTS_AT_A_TIME = 5;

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
  let [latest, showMore] = [Promise.resolve(), () => {}];

  meta.setAttribute("role", "status");
  list.removeAttribute("role");
  const lastInSight = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && showMore());

  async function run(query, tries = 3) {
    const isCurrent = () => input.value === query;
    const terms = queryTerms(query);
    const highlights = features.includes("search.highlight") && query.trim();
    const resultsFrom = async (numbers, start) => {
      const documents = await Promise.all(numbers.slice(start, start + RESULTS_AT_A_TIME).map(searchDocument));
      return documents.map((found) => searchResult(found, terms, highlights));
    };
    const fail = (error) => {
      if (!isCurrent()) return;
      if (tries > 1) return run(query, tries - 1);
      list.replaceChildren();
      meta.textContent = "The search index did not load. Check the connection, and try again.";
      console.warn(error);
    };
    const show = (numbers, results) => {
      list.append(...results);
      lastInSight.disconnect();
      const start = list.children.length;
      showMore = async () => {
        showMore = () => {};
        const more = await resultsFrom(numbers, start).catch((error) => void fail(error));
        if (more && isCurrent() && list.children.length === start) show(numbers, more);
      };
      if (start < numbers.length) lastInSight.observe(list.lastChild);
    };
    try {
      const { numbers, completions } = terms.length ? await searchIndex(query) : { numbers: [], completions: [] };
      const results = isCurrent() && (await resultsFrom(numbers, 0));
      if (!isCurrent()) return;
      list.replaceChildren();
      show(numbers, results);
      list.closest(".md-search__scrollwrap").scrollTop = 0;
      const count = numbers.length;
      say(count > 1 ? "other" : count ? "one" : terms.length ? "none" : "placeholder", count.toLocaleString("en"));
      const [typed, completion] = [terms.at(-1)?.text, completions.at(-1)];
      if (suggestion && completion && query.toLowerCase().endsWith(typed)) {
        suggestion.textContent = query + completion.slice(typed.length);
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

  const keysWhenOpen = {
    ArrowDown: () => moveFocus(1),
    ArrowUp: () => moveFocus(-1),
    Escape: close,
    Enter: () => latest.then(() => (list.querySelector("a:focus") ?? list.querySelector("a"))?.click()),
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

function highlightPage(query) {
  const [terms, content] = [queryTerms(query), document.querySelector("[data-md-component=content]")];
  if (!terms.length || !content) return;
  const [walker, texts] = [document.createTreeWalker(content, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((node) => !node.parentElement.closest("script, style, svg, .rb-diagram__frame"))) {
    const nodes = marked(text.data, terms, { "data-md-highlight": "" });
    if (nodes.length > 1) text.replaceWith(...nodes);
  }
}
