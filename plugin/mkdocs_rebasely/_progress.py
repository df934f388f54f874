"""Says what a long build is doing."""

import threading
from collections.abc import Callable

_SECONDS_BETWEEN_REPORTS = 5.0


class Progress:
    """Reports the current step every few seconds, from the first `begin` until `end`."""

    def __init__(self, inform: Callable[[str], None]) -> None:
        self._inform = inform
        self._doing, self._done, self._total = "", 0, 0
        self._finished = threading.Event()

    def begin(self, doing: str, total: int = 0) -> None:
        is_first = not self._doing
        self._doing, self._done, self._total = doing, 0, total
        if is_first:
            self._finished = threading.Event()
            threading.Thread(target=self._report, args=[self._finished], daemon=True).start()

    def advance(self) -> None:
        self._done += 1

    def end(self) -> None:
        self._doing = ""
        self._finished.set()

    def _report(self, finished: threading.Event) -> None:
        while not finished.wait(_SECONDS_BETWEEN_REPORTS):
            self._inform(f"{self._doing}: {self._done:,} of {self._total:,}" if self._total else self._doing)
