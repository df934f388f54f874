// Makes up for what some themes lack.

// MkDocs' own search can't weigh pages, so superseded notes are moved below the other results.
onPage((signal) => {
  const results = document.getElementById("mkdocs-search-results");
  if (!results) return;
  const observer = new MutationObserver(() => {
    const titles = all(results, "article > h3").filter((title) => title.textContent.endsWith(SUPERSEDED_SUFFIX));
    results.append(...titles.map((title) => title.parentElement));
    observer.takeRecords();
  });
  observer.observe(results, { childList: true });
  signal.addEventListener("abort", () => observer.disconnect());
});

// Not every browser lets the keyboard reach a table or a block of code that scrolls.
onPage((signal) => {
  const reach = () => {
    for (const box of all(document, ".rb-body :is(.md-typeset__scrollwrap, .wy-table-responsive, table, pre, pre > code)")) {
      if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
    }
  };
  const observer = new ResizeObserver(reach);
  for (const body of all(document, ".rb-body")) observer.observe(body);
  signal.addEventListener("abort", () => observer.disconnect());
});
