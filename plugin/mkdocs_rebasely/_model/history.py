"""What git history says about the notes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from .findings import Finding


@dataclass(frozen=True, slots=True)
class Commit:
    sha: str
    day: date
    subject: str


@dataclass(frozen=True, slots=True)
class Change:
    """A commit that counts against a note."""

    commit: Commit
    paths: tuple[str, ...]
    """The described files that it changed or deleted."""


@dataclass(frozen=True, slots=True)
class Freshness:
    """Whether the code that a note describes has changed since its last edit."""

    state: Literal["fresh", "stale", "unknown"]
    changes: tuple[Change, ...] = ()
    """The newest commits that count against the note, newest first."""
    change_count: int = 0
    """How many count against it in all."""


@dataclass(frozen=True, slots=True)
class History:
    freshness: Mapping[str, Freshness] = field(default_factory=dict)
    """By the path of each note that describes code."""
    last_edits: Mapping[str, Commit] = field(default_factory=dict)
    """By a note's path, where its last edit is committed and known."""
    findings: tuple[Finding, ...] = ()
