// Splits texts and queries into terms, as _write/search/terms.py does.

const WORD = new RegExp(
  `([${SEARCH.unspaced}]+)|((?:(?![${SEARCH.unspaced}])[\\p{L}\\p{N}${SEARCH.vowelSigns}])+)`,
  "gu",
);
const HUMP = /(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const OPERATOR = /[-=<>!&|?+*:.%^~/]{2,}/g;
// In a text that is shown, accents still belong to their words.
const PIECE = new RegExp(`${WORD.source.replace("\\p{N}", "\\p{N}\\p{M}")}|${OPERATOR.source}`, "gu");
const ENDING = new RegExp(`(?<=...)(?:${SEARCH.endings.join("|")})$`, "u");

const partsOf = (word) => word.split(HUMP).map(lowerCase);
const pairsOf = (parts) => parts.slice(1).map((second, index) => `~${parts[index]} ${second}`);
const twos = (run, count) => Array.from({ length: count }, (_, at) => run.slice(at, at + 2));
const shortened = (query) => [...query.trim()].slice(0, SEARCH.maxQueryLength).join("");

/** The terms of a text with no spaces. */
function termsOf(text) {
  const chunk = withoutAccents(text);
  const [terms, parts] = [chunk.match(OPERATOR) ?? [], []];
  for (const [, unspaced, word] of chunk.matchAll(WORD)) {
    if (unspaced) terms.push(...twos(unspaced, unspaced.length));
    else terms.push(lowerCase(word), ...partsOf(word));
    if (word) parts.push(...partsOf(word));
  }
  return terms.length ? [...terms, ...pairsOf(parts)] : [chunk];
}

function queryTerms(query) {
  const chunks = withoutAccents(shortened(query)).split(/\s+/).filter(Boolean);
  const found = new Map();
  const want = (text, isPrefix, stem = text) => found.has(text) || found.set(text, { text, stem, isPrefix });
  for (const chunk of chunks) {
    const parts = [];
    for (const [, unspaced, word] of chunk.matchAll(WORD)) {
      if (unspaced) {
        for (const pair of twos(unspaced, Math.max(unspaced.length - 1, 1))) want(pair, pair.length === 1);
      } else {
        const text = lowerCase(word);
        want(text, [...text].length > 2, text.replace(ENDING, ""));
        parts.push(...partsOf(word));
      }
    }
    for (const pair of pairsOf(parts)) want(pair, true);
  }
  if (!found.size) for (const sign of chunks.flatMap(termsOf)) want(sign, false);
  const telling = [...found.values()].filter(({ text }) => !SEARCH.filler.includes(text));
  return (telling.length ? telling : [...found.values()]).slice(0, SEARCH.maxTerms);
}

/** The one term that stands for a whole id or title. */
const nameTerm = (query) => ` ${(lowerCase(withoutAccents(shortened(query))).match(WORD) ?? []).join(" ")}`;

/** How much a term of the index counts for one of the query: nothing, if it does not match. */
function shareOf({ text, stem, isPrefix }, term) {
  if (term === text) return 1;
  if (!isPrefix || !term.startsWith(stem)) return 0;
  return ["", ...SEARCH.endings].includes(term.slice(stem.length)) ? 1 : SEARCH.prefixShare * term.startsWith(text);
}

/** The stretches of a text that match a query's terms, in order, each with the terms that it matches. */
function matchesIn(text, terms) {
  const found = [];
  const consider = (start, end, own) => {
    const matched = terms.filter((wanted) => own.some((term) => shareOf(wanted, term)));
    if (!matched.length) return;
    const last = found.at(-1);
    if (last && start <= last.end) Object.assign(last, { end, terms: [...last.terms, ...matched] });
    else found.push({ start, end, terms: matched });
  };
  let before;
  for (const { 0: piece, 1: unspaced, 2: word, index } of text.matchAll(PIECE)) {
    const end = index + piece.length;
    if (word && before && !/\s/.test(text.slice(before.end, index))) {
      consider(before.index, end, termsOf(`${before.word}.${word}`).filter((term) => term.startsWith("~")));
    }
    if (word) before = { word, index, end };
    if (!unspaced) consider(index, end, termsOf(piece));
    else twos(piece, piece.length).forEach((two, at) => consider(index + at, index + at + two.length, [two]));
  }
  return found;
}

/** A text as strings and `mark` elements. */
function marked(text, terms, attributes = {}) {
  let at = 0;
  const nodes = matchesIn(text, terms).flatMap(({ start, end }) => [
    text.slice(at, start),
    element("mark", attributes, text.slice(start, (at = end))),
  ]);
  return [...nodes, text.slice(at)];
}
