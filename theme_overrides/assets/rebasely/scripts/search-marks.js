// Finds and marks what a query matches in a text that is shown.

/** The stretches of a text that match a query, in order, each with the terms and phrases that it matches. */
function matchesIn(text, { terms, phrases }) {
  const found = termMatches(text, terms);
  for (const phrase of phrases) {
    for (const { start, end } of phrasePlaces(text, phrase)) {
      // Brackets and quotation marks round the phrase stay unmarked.
      const inner = merged(termMatches(text.slice(start, end), phrase.shownTerms));
      found.push({ start: start + (inner[0]?.start ?? 0), end: inner.length ? start + inner.at(-1).end : end, terms: [phrase] });
    }
  }
  return merged(found);
}

function termMatches(text, terms) {
  const found = [];
  const consider = (start, end, own) => {
    const matched = terms.filter((wanted) => own.some((term) => shareOf(wanted, term)));
    if (matched.length) found.push({ start, end, terms: matched });
  };
  const considerAll = (pattern, termOf) => {
    for (const { 0: name, index } of text.matchAll(pattern)) consider(index, index + name.length, [termOf(name)]);
  };
  if (!terms.length) return found;
  // The last few parts since a space, each with the start of its word.
  let [run, before] = [[], 0];
  for (const { 0: piece, 1: unspaced, index } of text.matchAll(SHOWN_WORD)) {
    const end = index + piece.length;
    if (/\s/.test(text.slice(before, index))) run = [];
    before = end;
    if (unspaced) {
      twos(piece, piece.length).forEach((two, at) => consider(index + at, index + at + two.length, [two]));
      continue;
    }
    const parts = /^[a-z]+$/.test(piece) ? [piece] : partsOf(withoutAccents(piece));
    consider(index, end, [parts.join(""), ...parts]);
    for (const part of parts) {
      run = [...run, { part, index }].slice(-SEARCH.maxJoined);
      for (let at = 0; at < run.length - 1; at++) {
        consider(run[at].index, end, [joinedTerm(run.slice(at).map((entry) => entry.part))]);
      }
    }
  }
  considerAll(OPERATOR, (operator) => operator);
  considerAll(SIGNED_NAME, (name) => SEARCH.signedMark + name.toLowerCase());
  considerAll(SNAKE_CASE, (name) => name.toLowerCase().replaceAll("_", ""));
  return found;
}

/** In order, with those that touch made one. */
function merged(matches) {
  const apart = [];
  for (const match of matches.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (!last || match.start > last.end) apart.push(match);
    else Object.assign(last, { end: Math.max(last.end, match.end), terms: [...new Set([...last.terms, ...match.terms])] });
  }
  return apart;
}

/** A text as strings and `mark` elements. */
const marked = (text, query) => withMarks(text, matchesIn(text, query));

function withMarks(text, matches, attributes = {}) {
  let at = 0;
  const nodes = matches.flatMap(({ start, end }) => [
    text.slice(at, start),
    element("mark", attributes, text.slice(start, (at = end))),
  ]);
  return [...nodes, text.slice(at)];
}

function highlightPage(words) {
  const [query, content] = [parseQuery(words), document.querySelector("[data-md-component=content]")];
  if (!words || !content) return;
  // A phrase may run through a link, emphasis or coloured code, so the texts of a block are read as one.
  const [walker, blocks] = [document.createTreeWalker(content, NodeFilter.SHOW_TEXT), new Map()];
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    if (parent.closest("script, style, svg, .rb-diagram__frame")) continue;
    const block = parent.closest("p, pre") ?? parent.closest(":not(a, code, del, em, mark, strong)");
    if (!blocks.has(block)) blocks.set(block, []);
    blocks.get(block).push(walker.currentNode);
  }
  for (const texts of blocks.values()) {
    const matches = matchesIn(texts.map((text) => text.data).join(""), query);
    let offset = 0;
    for (const text of texts) {
      const own = matches
        .filter(({ start, end }) => end > offset && start < offset + text.length)
        .map(({ start, end }) => ({ start: Math.max(start - offset, 0), end: end - offset }));
      offset += text.length;
      if (own.length) text.replaceWith(...withMarks(text.data, own, { "data-md-highlight": "" }));
    }
  }
}
