"""Shares a long run of parsing among the machine's cores.

The helpers are plain subprocesses. Forking is unsafe under a server's threads, and `multiprocessing` would
run the caller's main script again.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from subprocess import DEVNULL, Popen
from tempfile import TemporaryFile
from typing import Any, TypeVar

from .gc_tuning import collect_rarely

T = TypeVar("T")

# Starting a helper takes about as long as so many notes do.
_HEAD_START = 100
_MAX_HELPERS = 3
# `-P` keeps the working directory, which may be a stranger's pull request, off the path.
_HELPER = (sys.executable, "-P", "-m", __name__)


def map_in_parallel(function: Callable[..., T], jobs: Sequence[tuple[Any, ...]]) -> list[T]:
    """Like `starmap`, for a function and values that can be pickled."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    helpers = min(cores - 1, len(jobs) // (3 * _HEAD_START), _MAX_HELPERS)
    if not helpers:
        return [function(*job) for job in jobs]
    size = (len(jobs) - _HEAD_START) // (helpers + 1)
    shares = [jobs[number * size : (number + 1) * size] for number in range(helpers)]
    with ExitStack() as stack:
        running = [stack.enter_context(_delegated(function, share)) for share in shares]
        own = [function(*job) for job in jobs[helpers * size :]]
        return [result for collect in running for result in collect()] + own


@contextmanager
def _delegated(
    function: Callable[..., T], jobs: Sequence[tuple[Any, ...]]
) -> Iterator[Callable[[], list[T]]]:
    """Starts a helper, and gives what collects its results. If it fails, the work is done here."""

    def collect() -> list[T]:
        if helper is None or helper.wait():
            return [function(*job) for job in jobs]
        made.seek(0)
        return list(pickle.load(made))

    with ExitStack() as stack:
        helper = None
        with suppress(OSError):
            # Files, since a pipe would keep the helper waiting for this busy process.
            given, made = (stack.enter_context(TemporaryFile()) for _ in range(2))
            pickle.dump((function, jobs), given)
            given.seek(0)
            helper = stack.enter_context(Popen(_HELPER, stdin=given, stdout=made, stderr=DEVNULL))
        yield collect


if __name__ == "__main__":
    collect_rarely()
    work, share = pickle.load(sys.stdin.buffer)
    pickle.dump([work(*job) for job in share], sys.stdout.buffer)
