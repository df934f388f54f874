// One result of a search, in Material's own markup.

const SNIPPET_LENGTH = 200;
const SNIPPET_LEAD_IN = 50;

function searchResult({ url, title, type, status, sections }, query, highlights) {
  const { anchor, heading, text } = bestPassage(sections, query);
  // A note that no longer holds opens at its top, which says so.
  const href = new URL(url + (anchor && !status ? `#${anchor}` : ""), SITE);
  if (highlights) href.searchParams.set("h", highlights);
  const facts = [
    type && element("span", {}, type),
    status && element("span", { class: "rb-badge", "data-kind": status }, status),
    heading && element("span", { class: "rb-result__heading" }, ...marked(heading, query)),
  ].filter(Boolean);
  const article = element(
    "article",
    { class: "md-search-result__article md-typeset" },
    element("div", { class: "md-search-result__icon md-icon" }),
    element("h1", {}, ...marked(title, query)),
    ...(facts.length ? [element("p", { class: "rb-result__facts" }, ...facts.flatMap((fact) => [fact, " "]))] : []),
    element("p", {}, ...marked(text, query)),
  );
  const link = element("a", { href, class: "md-search-result__link", tabindex: -1 }, article);
  return element("li", { class: "md-search-result__item rb-result" }, link);
}

/** Part of the first block that has the most terms, with the section that it is in. */
function bestPassage(sections, query) {
  let best = { anchor: "", heading: "", text: "", start: 0, count: -1 };
  for (const [anchor, heading, ...blocks] of sections) {
    const inHeading = matchesIn(heading, query).flatMap((match) => match.terms);
    for (const text of blocks.length || !inHeading.length ? blocks : [""]) {
      const matches = matchesIn(text, query);
      const count = worth([...inHeading, ...matches.flatMap((match) => match.terms)]) + 0.5 * !!inHeading.length;
      const place = count ? { anchor, heading } : { anchor: "", heading: "" };
      if (count > best.count) best = { ...place, text, start: densest(matches), count };
    }
  }
  return { ...best, text: excerpt(best.text, best.start) };
}

/** How many different terms there are. A phrase counts for more than all the rest. */
const worth = (terms) => [...new Set(terms)].reduce((sum, term) => sum + (term.words ? SEARCH.maxTerms : 1), 0);

/** Where the stretch with the most different terms starts. */
function densest(matches) {
  const variety = ({ start }, index) => {
    const near = matches.slice(index, index + 20).filter((match) => match.end < start + SNIPPET_LENGTH - SNIPPET_LEAD_IN);
    return worth(near.flatMap((match) => match.terms));
  };
  const varieties = matches.slice(0, 1000).map(variety);
  return matches[varieties.indexOf(Math.max(...varieties))]?.start ?? 0;
}

function excerpt(text, at) {
  let start = clamp(at - SNIPPET_LEAD_IN, 0, text.length - SNIPPET_LENGTH);
  if (start) start += text.slice(start, at).search(/\s/) + 1;
  const rest = text.slice(start, start + SNIPPET_LENGTH);
  const isCut = start + rest.length < text.length;
  return (start ? "…" : "") + (isCut ? `${rest.replace(/\s\S{0,30}$/, "")}…` : rest);
}
