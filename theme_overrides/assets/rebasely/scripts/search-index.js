// Fetches the parts of the index that a query needs, and ranks as _write/search/index.py does.

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const [AS_WRITTEN, EXACT] = [1e7, 1e9];

const searchFiles = new Map();
let searchVersion = "";

window.rebaselySearch = (version, data) => document.currentScript.receive(version, data);

/** The data of one file. A script is the one thing that a page opened from disk can load. */
function searchFile(name) {
  if (searchFiles.has(name)) return searchFiles.get(name);
  const src = new URL(`${SEARCH.folder}/${name}.js${searchVersion && `?${searchVersion}`}`, SITE);
  const script = element("script", { src, charset: "utf-8" });
  const loading = new Promise((resolve, reject) => {
    let hasAnswered = false;
    script.receive = (version, data) => {
      hasAnswered = true;
      const isOutdated = searchVersion && version !== searchVersion;
      searchVersion = version;
      if (!isOutdated) return resolve(data);
      searchFiles.clear();
      reject(new Error("The site has been built again since."));
    };
    // What loads may also be another page, such as one that asks the reader to sign in.
    script.onload = script.onerror = () => {
      script.remove();
      if (hasAnswered) return;
      // A smaller index lacks the file, and the next query finds that out with an address that no cache has.
      searchFiles.clear();
      searchVersion &&= `${Date.now()}`;
      reject(new Error(`${src} did not load.`));
    };
  });
  document.head.append(script);
  searchFiles.set(name, loading);
  return loading;
}

async function searchDocument(number) {
  const documents = await searchFile(`pages-${Math.floor(number / SEARCH.documentsInAFile)}`);
  return documents[number % SEARCH.documentsInAFile];
}

/** Python sorts by code point, which puts the characters that take two units of UTF-16 after all others. */
const inCodePointOrder = (text) => text.replace(/[\ud800-\udfff]/g, "\uffff$&");

/** The entries of the index that match a term of the query. */
async function entriesOf(wanted, { starts }) {
  const sorted = starts.map(inCodePointOrder);
  const shardOf = (term) => Math.max(sorted.findLastIndex((start) => start <= term), 0);
  const longer = [...starts.keys()].filter((number) => wanted.isPrefix && starts[number].startsWith(wanted.text));
  const shards = new Set([...[...wanted.forms, wanted.twin].filter(Boolean).map(inCodePointOrder).map(shardOf), ...longer]);
  const entries = starts.length ? await Promise.all([...shards].map((number) => searchFile(`terms-${number}`))) : [];
  return entries.flat().filter(([term]) => shareOf(wanted, term));
}

/** The weight of a query's term in each document that has it, and the commonest word that it starts. */
async function findTerm(wanted, index) {
  const weights = new Map();
  let [completion, isKnown] = [{ term: "", size: 0 }, false];
  for (const [term, postings] of await entriesOf(wanted, index)) {
    const share = shareOf(wanted, term);
    isKnown ||= share === 1;
    if (term.startsWith(wanted.text) && postings.length > completion.size) completion = { term, size: postings.length };
    let [number, passedOver] = [-1, 0];
    for (const character of postings) {
      if (character <= "9") {
        passedOver = passedOver * 10 + Number(character);
      } else {
        number += passedOver + 1;
        passedOver = 0;
        weights.set(number, Math.max(weights.get(number) ?? 0, LETTERS.indexOf(character) * share));
      }
    }
  }
  return { weights, isKnown, completion: completion.term, corrected: [] };
}

/** If no document has that very word, its corrections count too. */
async function findTermOrCorrections(wanted, index) {
  const found = await findTerm(wanted, index);
  if (found.isKnown) return found;
  const startsAWord = found.weights.size > 0;
  const corrected = (await corrections(wanted, startsAWord, index)).map(wordTerm);
  const share = startsAWord ? SEARCH.lateTypoShare : SEARCH.typoShare;
  for (const { weights } of await Promise.all(corrected.map((term) => findTerm(term, index)))) {
    for (const [number, weight] of weights) found.weights.set(number, Math.max(found.weights.get(number) ?? 0, weight * share));
  }
  return { ...found, corrected };
}

/**
 * The numbers of the documents that match, the best first, the corrections of typos, and the last term's completion.
 * A few of the documents may lack the query's phrases, which only their text can tell.
 */
async function searchIndex(text, { terms, phrases }) {
  const index = await searchFile("index");
  const [exact, free, required, candidates] = await Promise.all([
    findTerm(exactTerm(nameTerm(text)), index),
    Promise.all(terms.map((term) => findTermOrCorrections(term, index))),
    Promise.all(phrases.flatMap((phrase) => phrase.terms).map((term) => findTerm(term, index))),
    Promise.all(phrases.map((phrase) => phraseCandidates(phrase, index))),
  ]);
  const hasSigns = terms.some((term) => [SEARCH.joinedMark, SEARCH.signedMark].includes(term.text[0]));
  const scores = scored([...free, ...required], hasSigns, index);
  const favour = ({ weights }, bonus) => weights.forEach((_, number) => scores.set(number, (scores.get(number) ?? 0) + bonus));
  for (const signed of free.filter((_, at) => terms[at].text[0] === SEARCH.signedMark)) favour(signed, AS_WRITTEN);
  favour(exact, EXACT);
  const isCandidate = (number) =>
    required.every(({ weights }) => weights.has(number)) && candidates.every((numbers) => !numbers || numbers.has(number));
  const bySupersession = (a, b) => (a in index.successors) - (b in index.successors);
  const numbers = phrases.length ? byScore(scores).filter(isCandidate).sort(bySupersession) : ranked(scores, index.successors);
  return { numbers, corrected: free.flatMap((found) => found.corrected), completion: free.at(-1)?.completion };
}

/** BM25, with more for having more terms. If the query has signs, having all of it comes first. */
function scored(matches, hasSigns, { count: total, boosts }) {
  const [sums, counts] = [new Float64Array(total), new Uint16Array(total)];
  for (const { weights } of matches) {
    const rarity = Math.log(1 + (total - weights.size + 0.5) / (weights.size + 0.5));
    weights.forEach((weight, number) => {
      sums[number] += weight * rarity;
      counts[number] += 1;
    });
  }
  const scores = new Map();
  counts.forEach((count, number) => {
    const bonus = hasSigns && count === matches.length ? AS_WRITTEN : 0;
    if (count) scores.set(number, sums[number] * count * (boosts[number] ?? 1) + bonus);
  });
  return scores;
}

function byScore(scores) {
  const rounded = Array.from(scores.keys(), (number) => ({ number, score: Math.round(scores.get(number) * 1000) }));
  return rounded.sort((a, b) => b.score - a.score || a.number - b.number).map(({ number }) => number);
}

/** By score, except that superseded notes follow the one in force, which takes their best place. */
function ranked(scores, successors) {
  const chains = new Map();
  for (const number of byScore(scores)) {
    const end = successors[number]?.[0] ?? number;
    if (!chains.has(end)) chains.set(end, []);
    if (number !== end) chains.get(end).push(number);
  }
  const bySteps = (a, b) => successors[a][1] - successors[b][1];
  const numbers = [];
  chains.forEach((replaced, end) => numbers.push(end, ...replaced.sort(bySteps)));
  const named = numbers.findIndex((number) => scores.get(number) >= EXACT);
  if (named > 2) numbers.splice(2, 0, ...numbers.splice(named, 1));
  return numbers;
}
