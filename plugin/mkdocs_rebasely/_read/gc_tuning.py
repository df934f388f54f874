"""Keeps Python's cycle collector from walking the whole model again and again."""

import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def collect_rarely() -> None:
    """The model is many small objects that last, so the default rate finds little and costs much."""
    gc.set_threshold(max(gc.get_threshold()[0], _ALLOCATIONS_BETWEEN_COLLECTIONS))
