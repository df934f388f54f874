"""Keeps parses from one build to the next, while a site is served."""

from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any, TypeVar, cast

T = TypeVar("T")


class BuildCache:
    """Results by key. A key must hold all that its result depends on, such as the text that was parsed."""

    def __init__(self) -> None:
        self._current: dict[Hashable, Any] = {}
        self._previous: dict[Hashable, Any] = {}

    def start_round(self) -> None:
        """Drops whatever the round before did not ask for."""
        self._previous, self._current = self._current, {}

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._current:
            self._current[key] = self._previous.pop(key) if key in self._previous else compute()
        return cast(T, self._current[key])

    def get_while(self, key: Hashable, compute: Callable[[], T], is_current: Callable[[T], bool]) -> T:
        """Like `get`, for a result that can go out of date under the same key.

        What `compute` asked of this cache is kept as long as the result, so that computing it again is quick.
        """
        result, parts = self._current.get(key) or self._previous.pop(key, (None, None))
        if parts is None or not is_current(result):
            count = len(self._current)
            result = compute()
            # A copy, since another thread may be adding to it.
            parts = dict(islice(self._current.copy().items(), count, None))
        self._current |= parts | {key: (result, parts)}
        return cast(T, result)
