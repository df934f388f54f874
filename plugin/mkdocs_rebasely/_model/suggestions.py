"""Did-you-mean suggestions."""

from bisect import bisect_left
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property

_NEIGHBOURS = 12
_MAX_COMPARED_LENGTH = 100


class Vocabulary:
    """Known words. A look-up compares only those that start or end alike, so its cost hardly grows."""

    def __init__(self, words: Iterable[str]) -> None:
        self._given = words

    @cached_property
    def _words(self) -> dict[str, str]:
        """The words by their folded form. They are listed at the first look-up, which most never get."""
        return {word.casefold()[:_MAX_COMPARED_LENGTH]: word for word in self._given}

    @cached_property
    def _by_start(self) -> list[str]:
        return sorted(self._words)

    @cached_property
    def _by_end(self) -> list[str]:
        return sorted(word[::-1] for word in self._words)

    def closest(self, typed: str, cutoff: float = 0.7) -> str | None:
        folded = typed.casefold()[:_MAX_COMPARED_LENGTH]
        if folded in self._words:
            return self._words[folded]
        if (name := folded.rpartition("/")[2]) in self._words:
            return self._words[name]
        alike = _around(self._by_start, folded)
        alike += [word[::-1] for word in _around(self._by_end, folded[::-1])]
        # `0010` and `use-kv` are both short for `0010-use-kv`.
        shortened = [word for word in alike if word.startswith(f"{folded}-") or word.endswith(f"-{folded}")]
        matches = shortened or get_close_matches(folded, sorted(set(alike)), 1, cutoff)
        return self._words[matches[0]] if matches else None

    def hint(self, typed: str, otherwise: str) -> str:
        closest = self.closest(typed)
        return f"Did you mean `{closest}`?" if closest else otherwise


def _around(ordered: list[str], word: str) -> list[str]:
    position = bisect_left(ordered, word)
    return ordered[max(position - _NEIGHBOURS, 0) : position + _NEIGHBOURS]
