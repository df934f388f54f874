"""Leaves the private notes out of what git history says."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from msgspec.structs import replace

from .._model.history import Commit, Freshness, History
from .._model.knowledge import Knowledge


class PrivateCommits:
    """The commits whose subjects may tell of a private note: its last edit, and those that name it."""

    def __init__(self, knowledge: Knowledge) -> None:
        notes = {note: base for note, base in knowledge.base_of.items() if note.is_private}
        self._edits = {base.history.last_edits.get(note.path) for note, base in notes.items()}
        self._names = {_words(name) for note in notes for name in (note.title, PurePosixPath(note.path).stem)}
        self._lengths = {len(name) for name in self._names if name}

    def public(self, commit: Commit) -> Commit:
        """The commit, without its subject if it is one of them."""
        is_private = commit in self._edits or not self._names.isdisjoint(self._phrases(commit.subject))
        return replace(commit, subject="") if is_private else commit

    def _phrases(self, subject: str) -> Iterator[tuple[str, ...]]:
        words = _words(subject)
        return (words[start : start + length] for length in self._lengths for start in range(len(words)))


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


def public_history(history: History, is_public: Callable[[str], bool], commits: PrivateCommits) -> History:
    """The history without the paths that `is_public` rejects, and the subjects of private commits."""
    return replace(
        history,
        freshness={
            path: _public_freshness(freshness, is_public, commits)
            for path, freshness in history.freshness.items()
            if is_public(path)
        },
        last_edits={
            path: commits.public(edit) for path, edit in history.last_edits.items() if is_public(path)
        },
        findings=tuple(finding for finding in history.findings if is_public(finding.path)),
    )


def _public_freshness(
    freshness: Freshness, is_public: Callable[[str], bool], commits: PrivateCommits
) -> Freshness:
    """A note's freshness without the private notes that its `describes` happens to match."""
    changes = (
        replace(change, commit=commits.public(change.commit), paths=tuple(filter(is_public, change.paths)))
        for change in freshness.changes
    )
    return replace(
        freshness,
        changes=tuple(change for change in changes if change.paths),
        files=tuple(file for file in freshness.files if is_public(file.path)),
    )
