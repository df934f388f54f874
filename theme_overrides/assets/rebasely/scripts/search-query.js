// Reads a query, as _write/search/query.py does.

const exactTerm = (text, isPrefix = false, twin = "") => ({ text, stem: text, forms: new Set([text]), isPrefix, twin });
const unspacedTerms = (run) => twos(run, Math.max(run.length - 1, 1)).map((pair) => exactTerm(pair, pair.length === 1));
const lengthOf = (text) => [...text].length;

/** The terms outside quotation marks, and the phrases within. */
function parseQuery(text) {
  const [chunks, phrases] = [[], []];
  withoutAccents(shortened(text))
    .split(new RegExp(SEARCH.quoted))
    .forEach((piece, position) => {
      if (position % 2 && piece.match(WORD)) phrases.push(parsePhrase(piece));
      else chunks.push(...chunksOf(piece));
    });
  const found = [...new Map(chunks.flatMap(chunkTerms).map((term) => [term.text, term])).values()];
  let terms = found.filter((term) => !SEARCH.filler.includes(term.text));
  if (!terms.length && !phrases.length) {
    const signs = new Set(chunks.flatMap((chunk) => chunk.match(OPERATOR) ?? chunk));
    terms = found.length ? found : [...signs].map((sign) => exactTerm(sign));
  }
  return { terms: terms.slice(0, SEARCH.maxTerms), phrases: phrases.slice(0, SEARCH.maxTerms) };
}

function wordTerm(word) {
  const endings = ["", ...(/[ -~]$/.test(word) ? SEARCH.englishEndings : SEARCH.cyrillicEndings)];
  const stems = endings
    .filter((ending) => word.endsWith(ending))
    .map((ending) => word.slice(0, word.length - ending.length))
    .filter((stem) => lengthOf(stem) > 2)
    .sort();
  if (!stems.length) return exactTerm(word);
  const forms = new Set(stems.flatMap((stem) => endings.map((ending) => stem + ending)));
  return { text: word, stem: stems[0], forms, isPrefix: true, twin: lengthOf(word) > 3 ? joinedTerm([word]) : "" };
}

function chunkTerms(chunk) {
  const [terms, parts] = [[], []];
  for (const [, unspaced, word] of chunk.matchAll(WORD)) {
    terms.push(...(unspaced ? unspacedTerms(unspaced) : [wordTerm(lowerCase(word))]));
    if (word) parts.push(...partsOf(word));
  }
  const pairs = parts.slice(1).map((second, at) => joinedTerm([parts[at], second]));
  const signed = signedTerms(chunk).map((name) => exactTerm(name));
  // R2 is not the start of R25.
  return [...terms, ...pairs.map((pair) => exactTerm(pair, /\D$/.test(pair), pair.slice(1))), ...signed];
}

/** Its words, the terms by which it is ranked, and those by which it is marked in a text. */
function parsePhrase(text) {
  const own = [...text.matchAll(WORD)].flatMap(([word, unspaced]) =>
    unspaced ? unspacedTerms(unspaced) : exactTerm(lowerCase(word)),
  );
  const longest = [...own].sort((a, b) => lengthOf(b.text) - lengthOf(a.text)).slice(0, SEARCH.wordsOfAPhrase);
  const operators = text.replace(/^[ .!?]+|[ .!?]+$/g, "").match(OPERATOR) ?? [];
  const signs = [...signedTerms(text), ...operators].map((sign) => exactTerm(sign));
  const words = chunksOf(phraseWords(text).join(" ").replace(/^[ .]+|[ .]+$/g, ""));
  return { words, terms: [...longest, ...signs], shownTerms: [...own, ...signs] };
}

/** How much a term of the index counts for one of the query: nothing, if it does not match. */
function shareOf({ text, forms, isPrefix, twin }, term) {
  if (forms.has(term) || term === twin) return 1;
  return isPrefix && term.startsWith(text) ? SEARCH.prefixShare : 0;
}
