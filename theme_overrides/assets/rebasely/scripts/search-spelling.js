// Finds the words that a mistyped one may stand for, as _write/search/spelling.py does.

/** For a term that no document has: the commonest words one typo away, or else those whose start is. */
async function corrections({ text, stem }, startsAWord, index) {
  if (!/^\p{L}/u.test(text) || lengthOf(text) < SEARCH.minTypoLength + startsAWord) return [];
  const [first, second, third] = text;
  const keys = [first + second, second + third, first + third];
  const entries = await Promise.all(keys.map((key) => entriesOf(exactTerm(SEARCH.spellingMark + key), index)));
  const counts = new Map(entries.flat().flatMap(([, words]) => words.split(" ").map((word) => word.split(":"))));
  const [words, size] = [[...counts.keys()], lengthOf(stem)];
  let found = words.filter((word) => isOneTypo([...text], [...word]));
  if (!found.length && !startsAWord && size > SEARCH.minTypoLength) {
    const ends = [size - 1, size, size + 1];
    found = words.filter((word) => ends.some((end) => isOneTypo([...stem], [...word].slice(0, end))));
  }
  return found.sort((a, b) => counts.get(b) - counts.get(a) || (a < b ? -1 : 1)).slice(0, SEARCH.maxCorrections);
}

/** Whether one letter is missing, extra, wrong or swapped with the next. Another number is no typo. */
function isOneTypo(typed, word) {
  if (Math.abs(typed.length - word.length) > 1) return false;
  const at = [...typed, ""].findIndex((letter, position) => letter !== word[position]);
  if (at === typed.length && at === word.length) return false;
  const isSameAfter = (ours, theirs) => typed.slice(at + ours).join("") === word.slice(at + theirs).join("");
  const isSwap = typed[at] === word[at + 1] && typed[at + 1] === word[at] && isSameAfter(2, 2);
  const digits = (letters) => letters.join("").replace(/\D/g, "");
  return (isSwap || isSameAfter(1, 0) || isSameAfter(1, 1) || isSameAfter(0, 1)) && digits(typed) === digits(word);
}
