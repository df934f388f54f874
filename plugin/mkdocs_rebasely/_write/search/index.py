"""An inverted index, and the ranking of its documents. search-index.js ranks in the same way."""

import math
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from msgspec.structs import replace

from .documents import Document
from .phrases import has_phrase, texts_of
from .query import Query, QueryTerm, parse_query, word_term
from .spelling import corrections, is_word, may_be_mistyped, spelling_keys, words_by_key
from .terms import JOINED_MARK, SIGNED_MARK, name_term
from .vocabulary import NO_TERM, Vocabulary

LEVELS = 64
"""A term's weight in a document is a whole number below this. It stays below 52, so it can be a letter."""
TYPO_SHARE = 0.5
"""What a corrected word counts for."""
LATE_TYPO_SHARE = 0.01
"""The same, where other words start with what was typed. It puts all of those first."""
_TEXT, _NAME, _LABEL = 17, 25, 8
_AS_WRITTEN, _EXACT = 1e7, 1e9


class Index:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = sorted(documents, key=lambda document: document.key)
        self.word_hashes: list[bytes] = []
        """For each document, the hashes of its words in their order."""
        vocabulary = Vocabulary()
        by_number: list[array[int]] = []
        sizes = [
            sum([len(b) for part in document.sections for b in part.blocks]) for document in self.documents
        ]
        usual = sum(sizes) / max(sum(map(bool, sizes)), 1) or 1
        for number, size in enumerate(sizes):
            self._add(number, size / usual, vocabulary, by_number)
        self.postings = dict(zip(vocabulary.numbers, by_number[NO_TERM + 1 :], strict=True))
        """For each term, a document's number times `LEVELS` plus the term's weight there, in order."""
        numbers = {document.key: number for number, document in enumerate(self.documents)}
        self.successors = {
            number: (numbers[document.successor], document.steps)
            for number, document in enumerate(self.documents)
            if document.successor and document.successor in numbers
        }

    def _add(
        self, number: int, relative_size: float, vocabulary: Vocabulary, postings: list["array[int]"]
    ) -> None:
        document = self.documents[number]
        names = (document.title, *document.names)
        labels = (*document.labels, *(section.title for section in document.sections))
        blocks = [block for section in document.sections for block in section.blocks]
        (in_names, in_labels, in_text), hashes = zip(
            *map(vocabulary.read, (names, labels, blocks)), strict=True
        )
        self.word_hashes.append(b"".join(hashes))
        extra = dict.fromkeys(in_names, _NAME)
        for term in set(in_labels):
            extra[term] = extra.get(term, 0) + _LABEL
        extra |= {vocabulary.numbers[term]: 1 for term in map(name_term, names) if term.strip()}
        postings += [array("I") for _ in range(len(postings), len(vocabulary.numbers) + 1)]
        counts, half_way = Counter(in_text), 1.2 * (0.25 + 0.75 * relative_size)
        by_count = {
            count: number * LEVELS + math.ceil(_TEXT * count / (count + half_way))
            for count in {0, *counts.values()}
        }
        for term, weight in extra.items():
            postings[term].append(by_count[counts.pop(term, 0)] + weight)
        for term, count in counts.items():
            postings[term].append(by_count[count])

    @cached_property
    def _spelling(self) -> dict[str, list[str]]:
        return words_by_key(filter(is_word, self.postings))

    @cached_property
    def _sorted_terms(self) -> list[str]:
        return sorted(self.postings)

    def search(self, text: str) -> tuple[list[Document], Query]:
        """The documents that match, the best first, and the query with the corrections of its typos added."""
        query = parse_query(text)
        forgiven = [self._forgiving_matches(term) for term in query.terms]
        required = [self._matches(term) for phrase in query.phrases for term in phrase.terms]
        has_signs = any(term.text[0] in (JOINED_MARK, SIGNED_MARK) for term in query.terms)
        scores = self._scores([*(weights for weights, _ in forgiven), *required], has_signs=has_signs)
        for term in query.terms:
            if term.text[0] == SIGNED_MARK:
                for number in self._matches(term):
                    scores[number] += _AS_WRITTEN
        for posting in self.postings.get(name_term(text), ()):
            scores[posting // LEVELS] = scores.get(posting // LEVELS, 0) + _EXACT
        if query.phrases:
            candidates = (number for number in scores if all(number in weights for weights in required))
            numbers = [number for number in candidates if self._has_phrases(number, query)]
            numbers.sort(key=lambda number: (number in self.successors, -round(scores[number], 3), number))
        else:
            numbers = self._ranked(scores)
        corrected = (term for _, terms in forgiven for term in terms)
        return [self.documents[number] for number in numbers], replace(
            query, terms=(*query.terms, *corrected)
        )

    def _scores(self, matches: list[dict[int, float]], *, has_signs: bool) -> dict[int, float]:
        """BM25, with more for having more terms. If the query has signs, having all of it comes first."""
        found: dict[int, list[float]] = defaultdict(list)
        for weights in matches:
            rarity = math.log(1 + (len(self.documents) - len(weights) + 0.5) / (len(weights) + 0.5))
            for number, weight in weights.items():
                found[number].append(weight * rarity)
        return {
            number: sum(own) * len(own) * self.documents[number].boost
            + _AS_WRITTEN * (has_signs and len(own) == len(matches))
            for number, own in found.items()
        }

    def _has_phrases(self, number: int, query: Query) -> bool:
        texts = list(texts_of(self.documents[number]))
        return all(any(has_phrase(text, phrase.words) for text in texts) for phrase in query.phrases)

    def _forgiving_matches(self, wanted: QueryTerm) -> tuple[dict[int, float], list[QueryTerm]]:
        """The weights of a term, and its corrections, which count too if no document has that very word."""
        weights = self._matches(wanted)
        is_known = any(term in self.postings for term in (*wanted.forms, wanted.twin))
        if is_known or not may_be_mistyped(wanted, starts_a_word=bool(weights)):
            return weights, []
        near = (word for key in spelling_keys(wanted.text) for word in self._spelling.get(key, ()))
        counts = {word: len(self.postings[word]) for word in near}
        corrected = list(map(word_term, corrections(wanted, counts, starts_a_word=bool(weights))))
        share = LATE_TYPO_SHARE if weights else TYPO_SHARE
        for term in corrected:
            for number, weight in self._matches(term).items():
                weights[number] = max(weights.get(number, 0), weight * share)
        return weights, corrected

    def _matches(self, wanted: QueryTerm) -> dict[int, float]:
        following = self._sorted_terms[bisect_left(self._sorted_terms, wanted.stem) :]
        weights: dict[int, float] = {}
        for term in (wanted.twin, *takewhile(lambda term: term.startswith(wanted.stem), following)):
            if share := wanted.share(term):
                for posting in self.postings.get(term, ()):
                    number, weight = divmod(posting, LEVELS)
                    weights[number] = max(weights.get(number, 0), weight * share)
        return weights

    def _ranked(self, scores: dict[int, float]) -> list[int]:
        """By score, except that superseded notes follow the one in force, which takes their best place."""
        chains: dict[int, list[int]] = {}
        for number in sorted(scores, key=lambda number: (-round(scores[number], 3), number)):
            end = self.successors.get(number, (number, 0))[0]
            chains.setdefault(end, []).extend([number] if number != end else [])
        ranked = [
            member
            for end, replaced in chains.items()
            for member in (end, *sorted(replaced, key=lambda number: self.successors[number][1]))
        ]
        # However long its chain, the note that was asked for by name stays in the first three.
        named = next((candidate for candidate in ranked if scores.get(candidate, 0) >= _EXACT), None)
        if named is not None and ranked.index(named) > 2:
            ranked.remove(named)
            ranked.insert(2, named)
        return ranked
