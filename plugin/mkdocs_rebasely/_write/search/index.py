"""An inverted index, and the ranking of its documents. search-index.js ranks in the same way."""

import math
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, takewhile

from .documents import Document
from .terms import QueryTerm, name_term, query_terms, terms_of

LEVELS = 52
"""A term's weight in a document is a whole number below this, so that a letter can stand for it."""
_TEXT, _NAME, _LABEL = 17, 25, 8
_EXACT = 1e9


class Index:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = sorted(documents, key=lambda each: each.key)
        self.postings: dict[str, array[int]] = defaultdict(partial(array, "I"))
        """For each term, a document's number times `LEVELS` plus the term's weight there, in order."""
        sizes = [sum(len(e) for part in each.sections for e in part.blocks) for each in self.documents]
        usual = sum(sizes) / max(sum(map(bool, sizes)), 1) or 1
        for number, (document, size) in enumerate(zip(self.documents, sizes, strict=True)):
            start = number * LEVELS
            for term, weight in _weights(document, size / usual).items():
                self.postings[term].append(start + weight)
        self.terms = sorted(self.postings, key=_as_in_a_browser)
        numbers = {each.key: number for number, each in enumerate(self.documents)}
        self.successors = {
            number: (numbers[each.successor], each.steps)
            for number, each in enumerate(self.documents)
            if each.successor and each.successor in numbers
        }

    def search(self, query: str) -> list[Document]:
        """BM25, with more for a name or a heading and for having all the terms. A whole name comes first."""
        found: dict[int, list[float]] = defaultdict(list)
        for term in query_terms(query):
            weights = self._matches(term)
            rarity = math.log(1 + (len(self.documents) - len(weights) + 0.5) / (len(weights) + 0.5))
            for number, weight in weights.items():
                found[number].append(weight * rarity)
        scores = {n: sum(each) * len(each) * self.documents[n].boost for n, each in found.items()}
        exact = [each // LEVELS for each in self.postings.get(name_term(query), ())]
        for number in exact:
            scores[number] = scores.get(number, 0) + _EXACT
        return [self.documents[number] for number in self._ranked(scores)]

    def _matches(self, wanted: QueryTerm) -> dict[int, float]:
        start = bisect_left(self.terms, _as_in_a_browser(wanted.stem), key=_as_in_a_browser)
        weights: dict[int, float] = {}
        for term in takewhile(lambda each: each.startswith(wanted.stem), self.terms[start:]):
            if share := wanted.share(term):
                for posting in self.postings[term]:
                    number, weight = divmod(posting, LEVELS)
                    weights[number] = max(weights.get(number, 0), weight * share)
        return weights

    def _ranked(self, scores: dict[int, float]) -> list[int]:
        """By score, except that superseded notes follow the one in force, which takes their best place."""
        chains: dict[int, list[int]] = {}
        for number in sorted(scores, key=lambda each: (-round(scores[each], 3), each)):
            end = self.successors.get(number, (number, 0))[0]
            chains.setdefault(end, []).extend([number] if number != end else [])
        ranked = [
            each
            for end, replaced in chains.items()
            for each in (end, *sorted(replaced, key=lambda number: self.successors[number][1]))
        ]
        # However long its chain, the note that was asked for by name stays in the first three.
        named = next((each for each in ranked if scores.get(each, 0) >= _EXACT), None)
        if named is not None and ranked.index(named) > 2:
            ranked.remove(named)
            ranked.insert(2, named)
        return ranked


def _weights(document: Document, relative_size: float) -> dict[str, int]:
    half_way = 1.2 * (0.25 + 0.75 * relative_size)
    counts = Counter(_terms(block for each in document.sections for block in each.blocks))
    by_count = {count: math.ceil(_TEXT * count / (count + half_way)) for count in set(counts.values())}
    weights = dict(zip(counts, map(by_count.__getitem__, counts.values()), strict=True))
    names = (document.title, *document.names)
    labels = (*document.labels, *(each.title for each in document.sections))
    for texts, weight in ((names, _NAME), (labels, _LABEL)):
        for term in set(_terms(texts)):
            weights[term] = weights.get(term, 0) + weight
    weights |= {term: 1 for term in map(name_term, names) if term != name_term("")}
    return weights


def _terms(texts: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(terms_of, " ".join(texts).split()))


def _as_in_a_browser(term: str) -> bytes:
    return term.encode("utf-16-be", "surrogatepass")
