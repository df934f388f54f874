"""Shortens lists for findings, reports and exports."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def first_few(items: Sequence[T], most: int, show: Callable[[T], str] = str) -> str:
    """The first items and a count of the rest, such as "a, b and 3 more"."""
    shown = ", ".join(map(show, items[:most]))
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown
