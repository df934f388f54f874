// Fetches the parts of the index that a query needs, and ranks as _write/search/index.py does.

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const EXACT = 1e9;

const searchFiles = new Map();
let searchVersion = "";

window.rebaselySearch = (version, data) => document.currentScript.receive(version, data);

/** The data of one file. A script is the one thing that a page opened from disk can load. */
function searchFile(name) {
  if (searchFiles.has(name)) return searchFiles.get(name);
  const src = new URL(`${SEARCH.folder}/${name}.js${searchVersion && `?${searchVersion}`}`, SITE);
  const script = element("script", { src, charset: "utf-8" });
  const loading = new Promise((resolve, reject) => {
    script.receive = (version, data) => {
      const isOutdated = searchVersion && version !== searchVersion;
      searchVersion = version;
      if (!isOutdated) return resolve(data);
      searchFiles.clear();
      reject(new Error("The site has been built again since."));
    };
    script.onload = () => script.remove();
    script.onerror = () => {
      script.remove();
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

/** The weight of a query's term in each document that has it, and the commonest word that it starts. */
async function findTerm(wanted, { starts }) {
  const first = Math.max(starts.findLastIndex((start) => start <= wanted.stem), 0);
  const shards = [...starts.keys()].filter(
    (number) => number === first || (wanted.isPrefix && number > first && starts[number].startsWith(wanted.stem)),
  );
  const weights = new Map();
  let completion = { term: "", size: 0 };
  for (const [term, postings] of (await Promise.all(shards.map((number) => searchFile(`terms-${number}`)))).flat()) {
    const share = shareOf(wanted, term);
    if (!share) continue;
    if (term.startsWith(wanted.text) && postings.length > completion.size) completion = { term, size: postings.length };
    let number = -1;
    for (const [, passed, letter] of postings.matchAll(/(\d*)(\D)/g)) {
      number += Number(passed) + 1;
      weights.set(number, Math.max(weights.get(number) ?? 0, LETTERS.indexOf(letter) * share));
    }
  }
  return { weights, completion: completion.term };
}

/** The numbers of the documents that match, the best first, and a completion for each of the query's terms. */
async function searchIndex(query) {
  const index = await searchFile("index");
  const name = { text: nameTerm(query), stem: nameTerm(query), isPrefix: false };
  const [exact, ...results] = await Promise.all([name, ...queryTerms(query)].map((term) => findTerm(term, index)));
  const found = new Map();
  for (const { weights } of results) {
    const rarity = Math.log(1 + (index.count - weights.size + 0.5) / (weights.size + 0.5));
    for (const [number, weight] of weights) {
      const [sum, count] = found.get(number) ?? [0, 0];
      found.set(number, [sum + weight * rarity, count + 1]);
    }
  }
  const scores = new Map([...found].map(([number, [sum, count]]) => [number, sum * count * (index.boosts[number] ?? 1)]));
  for (const number of exact.weights.keys()) scores.set(number, (scores.get(number) ?? 0) + EXACT);
  return { numbers: ranked(scores, index.successors), completions: results.map((result) => result.completion) };
}

/** By score, except that superseded notes follow the one in force, which takes their best place. */
function ranked(scores, successors) {
  const rounded = (number) => Math.round(scores.get(number) * 1000);
  const chains = new Map();
  for (const number of [...scores.keys()].sort((a, b) => rounded(b) - rounded(a) || a - b)) {
    const end = successors[number]?.[0] ?? number;
    if (!chains.has(end)) chains.set(end, []);
    if (number !== end) chains.get(end).push(number);
  }
  const bySteps = (a, b) => successors[a][1] - successors[b][1];
  const numbers = [...chains].flatMap(([end, replaced]) => [end, ...replaced.sort(bySteps)]);
  const named = numbers.findIndex((number) => scores.get(number) >= EXACT);
  if (named > 2) numbers.splice(2, 0, ...numbers.splice(named, 1));
  return numbers;
}
