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

/** The numbers of the documents that may have a phrase, by its first, middle and last two words. One word gives nothing. */
async function phraseCandidates({ words }, { count, phraseBuckets }) {
  if (words.length < 2) return null;
  const [last, shift] = [words.length - 2, 32 - Math.clz32(count)];
  // Where the phrase starts, if the two words at this offset are part of it.
  const startsBy = async (offset) => {
    const [first, second] = words.slice(offset, offset + 2).map((word) => crc32(word) | 1);
    const key = first ^ (second >>> 1);
    const bucket = atob(await searchFile(`phrases-${key & (phraseBuckets - 1)}`));
    const entries = new Int32Array(Uint8Array.from(bucket, (byte) => byte.charCodeAt(0)).buffer);
    const own = entries.filter((entry) => !((entry ^ key) & SEARCH.pairBits));
    return new Set(own.map((entry) => (entry - (offset << shift)) & SEARCH.placeBits));
  };
  const [starts, ...others] = await Promise.all([0, last >> 1, last].map(startsBy));
  const agreed = [...starts].filter((place) => others.every((other) => other.has(place)));
  return new Set(agreed.map((place) => place % 2 ** shift));
}

function crc32(word) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(word)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum;
}
