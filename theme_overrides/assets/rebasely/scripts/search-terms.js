// Splits texts into terms, as _write/search/terms.py does.

const LETTER = `(?![${SEARCH.unspaced}])[\\p{L}\\p{N}${SEARCH.vowelSigns}]`;
const WORD = new RegExp(`([${SEARCH.unspaced}]+)|((?:${LETTER})+)`, "gu");
const HUMP = /(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Za-z])(?=[0-9]+$)/;
const OPERATOR = /[-=<>!&|?+*:.%^~/]{2,}/g;
const SIGNED_NAME = new RegExp(SEARCH.signedName, "gi");
const SNAKE_CASE = /(?<![a-z0-9])[a-z0-9]+(?:_[a-z0-9]+)+/gi;
const PHRASE_WORD = new RegExp(
  `([${SEARCH.unspaced}]|v(?=[0-9]+\\.[0-9])|(?:${LETTER})+(?:\\+\\+|#(?![a-z0-9]))?)|[.!?]["')”’]?$|。`,
  "gu",
);
// In a text that is shown, accents still belong to their words.
const SHOWN_WORD = new RegExp(WORD.source.replace("\\p{N}", "\\p{N}\\p{M}"), "gu");

const partsOf = (word) => word.split(HUMP).map(lowerCase);
const twos = (run, count) => Array.from({ length: count }, (_, at) => run.slice(at, at + 2));
const chunksOf = (text) => text.split(/\s+/).filter(Boolean);
const shortened = (query) => [...query.trim()].slice(0, SEARCH.maxQueryLength).join("");
const signedTerms = (text) => (text.match(SIGNED_NAME) ?? []).map((name) => SEARCH.signedMark + name.toLowerCase());

/** The one term for a run of parts. A dot keeps numbers apart, as 1.23 is not 12.3. */
const joinedTerm = (parts) => SEARCH.joinedMark + parts.join(" ").replace(/(?<=\d) (?=\d)/g, ".").replaceAll(" ", "");

/** The one term that stands for a whole id or title. */
function nameTerm(query) {
  const text = folded(shortened(query));
  return ` ${[...(text.match(WORD) ?? []), ...signedTerms(text)].join(" ")}`;
}
