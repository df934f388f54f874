"""Tunes Python's garbage collector for a large, long-lived model."""

import atexit
import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def collect_rarely() -> None:
    """Makes collections rarer for the whole process, so only an entry point should call it.

    The model is many small objects that stay alive, so collecting at the default rate costs much and
    frees little.
    """
    gc.set_threshold(max(gc.get_threshold()[0], _ALLOCATIONS_BETWEEN_COLLECTIONS))
    # What the imports made stays until the exit.
    gc.freeze()
    # Python would otherwise walk the whole model once more before it exits.
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)
