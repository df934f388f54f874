"""Shortens lists and texts, and counts things, for findings, reports and pages."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def first_few(items: Sequence[T], most: int, show: Callable[[T], str] = str) -> str:
    """The first items and a count of the rest, such as "a, b and 3 more"."""
    shown = ", ".join(map(show, items[:most]))
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


def shortened(text: str, length: int) -> str:
    """Plain text, cut between words where that loses less than half of it."""
    if len(text) <= length:
        return text
    words = text[:length].rpartition(" ")[0]
    return f"{(words if len(words) > length / 2 else text[:length]).rstrip(',;:.')}…"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
