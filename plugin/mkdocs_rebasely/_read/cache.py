"""Results kept from one build to the next, while a site is served."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from .parallel import map_in_parallel

T = TypeVar("T")


class BuildCache:
    """A key must hold all that its result depends on. What a round does not use is dropped."""

    def __init__(self) -> None:
        self._current: dict[Hashable, Any] = {}
        self._previous: dict[Hashable, Any] = {}

    def start_round(self) -> None:
        self._previous, self._current = self._current, {}

    def get_all(self, function: Callable[..., T], jobs: Sequence[tuple[Hashable, ...]]) -> list[T]:
        """The result of `function(*job)` for each job. Many new ones are shared among the cores."""
        new = [
            job
            for job in jobs
            if (function, job) not in self._current and (function, job) not in self._previous
        ]
        self._current |= zip(((function, job) for job in new), map_in_parallel(function, new), strict=True)
        return [self.get((function, job), partial(function, *job)) for job in jobs]

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._current:
            self._current[key] = self._previous.pop(key) if key in self._previous else compute()
        return cast(T, self._current[key])
