// Finds quoted phrases. _write/search/phrases.py says how, and writes the filter.

/** The words of a text, and a full stop for each end of a sentence. */
function phraseWords(text) {
  return chunksOf(text).flatMap((chunk) => [...folded(chunk).matchAll(PHRASE_WORD)].map((found) => found[1] ?? "."));
}

/** The stretches of a text in which a phrase stands, from the start of its first word's chunk to the end of its last's. */
function phrasePlaces(text, { words }) {
  const placed = [...text.matchAll(/\S+/g)].flatMap(({ 0: chunk, index }) =>
    phraseWords(chunk).map((word) => ({ word, start: index, end: index + chunk.length })),
  );
  return [...placed.keys()]
    .filter((at) => words.every((word, offset) => placed[at + offset]?.word === word))
    .map((at) => ({ start: placed[at].start, end: placed[at + words.length - 1].end }));
}

function hasPhrases({ title, names, sections }, { phrases }) {
  const texts = [title, ...names, ...sections.flatMap((section) => section.slice(1))];
  return phrases.every((phrase) => texts.some((text) => phrasePlaces(text, phrase).length));
}

/** Tests of a document's number. One that has the phrase passes them all, and few others do. */
function phraseTests({ words }, { phraseBuckets }) {
  if (words.length < 2) return [];
  const last = Math.max(words.length - 3, 0);
  return [...new Set([0, last >> 1, last])].map(async (at) => {
    const [first, second, third] = words.slice(at, at + 3).map((word) => crc32(word) | 1);
    const key = first ^ (second >>> SEARCH.thirdWordBits) ^ (third << (32 - SEARCH.thirdWordBits));
    const compared = ~SEARCH.documentBits & (third === undefined ? -1 >>> SEARCH.thirdWordBits : -1);
    const bucket = atob(await searchFile(`phrases-${key & (phraseBuckets - 1)}`));
    const entries = new Uint32Array(Uint8Array.from(bucket, (byte) => byte.charCodeAt(0)).buffer);
    const numbers = new Set(entries.filter((entry) => !((entry ^ key) & compared)).map((entry) => entry & SEARCH.documentBits));
    return (number) => numbers.has(number & SEARCH.documentBits);
  });
}

function crc32(word) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(word)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum;
}
