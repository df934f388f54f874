"""Finds the links and paths that led to a file when they were written, as git shows, and are dead now.

Nearly every reference finds its file, or names none that the repository has ever had. Those are dropped
first, so that git is asked about few lines, and most pages need no parsing.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.findings import Finding
from ..._model.notes import Note
from ..._model.truncate import first_few
from ..._repo.cache import BuildCache
from ..._repo.git import Git, GitError
from ..._repo.tree import WorkTree
from ..history import available_log, explain_git_error
from ..history.log import Log
from .dead import Judge
from .forge import own_address
from .places import Places
from .records import is_record
from .written import Reference, find_references

_MAX_NAMED = 3


class ReferenceFinder:
    """Finds the dead references in the notes of one base, or in the checked pages."""

    def __init__(self, tree: WorkTree, base: Base, repo_url: str, cache: BuildCache) -> None:
        self._tree, self._cache = tree, cache
        self._log, self._gap = available_log(tree, cache)
        self._origin, self._repo_url = base.origin, repo_url
        # Bases in one repository share this.
        self._places = cache.get(
            (_places, tree.repository, self._log), partial(_places, tree, self._log, cache)
        )

    @cached_property
    def _address(self) -> re.Pattern[str] | None:
        key = (own_address, self._tree.repository, self._repo_url)
        find = partial(own_address, self._tree, self._origin, self._repo_url)
        return self._cache.get(key, find) if self._log else None

    def suspects(self, path: str, text: str) -> Sequence[Reference]:
        """The references of a text that may be dead. Its path starts at the root."""
        if not (self._log and self._places.gone.repository_paths):
            return ()
        key = (find_references, self._places, self._address, self._tree.files.prefix, path, text)
        return self._cache.get(key, partial(self._find_suspects, path, text))

    def _find_suspects(self, path: str, text: str) -> Sequence[Reference]:
        page, found = self._real_path(path), find_references(text, self._address)
        suspects = [reference for reference in found if self._places.may_be_dead(reference, page)]
        # A submodule has a history of its own.
        is_passed_over = suspects and (is_record(path, text) or page.startswith(self._tree.repository.nested))
        return () if is_passed_over else suspects

    def in_notes(self, base: Base) -> Base:
        """The base with its dead references. A decision is a record, and a link has `missing-file`."""
        notes = [note for note in base.notes_with_index if note.type != "decision" and note.is_in_force]
        suspects = {
            note: [found for found in self.suspects(note.path, note.body.source) if found.kind != "link"]
            for note in notes
        }
        is_told = any(finding.rule == "history-unavailable" for finding in base.history.findings)
        is_shallow = self._log and self._gap and not is_told
        return self._judged(
            base, suspects, list(filter(self._names_missing_path, notes)) if is_shallow else ()
        )

    def in_pages(self, base: Base, pages: Sequence[Note]) -> Base:
        """The base with the dead references of these pages. One that has suspects must have been parsed."""
        suspects = {page: self.suspects(page.path, page.body.source) for page in pages}
        return self._judged(replace(base, file_address=self._address), suspects, pages if self._gap else ())

    def _judged(
        self, base: Base, suspects: Mapping[Note, Sequence[Reference]], unknown: Sequence[Note]
    ) -> Base:
        notes = {self._real_path(note.path): note for note, found in suspects.items() if found}
        dead, gap = {}, self._gap
        if notes and self._log:
            judge = Judge(self._tree, self._log, self._places, self._address, self._cache)
            found, failures = judge.dead({page: (note.body, suspects[note]) for page, note in notes.items()})
            dead = {notes[page].path: tuple(references) for page, references in found.items()}
            if failures and not unknown:
                unknown = [notes[page] for page in failures]
                gap = explain_git_error(next(iter(failures.values())))
        notices = (_notice(unknown, *gap),) if unknown and gap else ()
        return replace(base, dead_references=dead, findings=(*base.findings, *notices))

    def _names_missing_path(self, note: Note) -> bool:
        page = self._real_path(note.path)
        return any(
            reference.kind == "web link" or (reference.has_suffix and "/" in reference.path)
            for reference in find_references(note.body.source, self._address)
            if reference.kind != "link" and not self._places.is_alive(reference, page)
        )

    def _real_path(self, path: str) -> str:
        listed = self._tree.files.from_top(path)
        return self._tree.repository.links.get(listed, listed)


def _places(tree: WorkTree, log: Log | None, cache: BuildCache) -> Places:
    """The repository's present and lost files.

    The same object is returned until a file is added or removed, so results cached by it stay valid.
    """
    gone = _gone_files(tree, log) if log else frozenset[str]()
    present = tree.files.repository_paths.union(log.blobs if log else ()) - gone
    return cache.get((Places, log, present, gone), partial(Places, present, gone))


def _gone_files(tree: WorkTree, log: Log) -> frozenset[str]:
    """The files that were deleted or moved, in a commit or since. A sparse checkout lacks others too."""
    present = tree.files.repository_paths
    gone = (log.files.repository_paths - present).difference(log.blobs)
    if present.issuperset(log.blobs):
        return gone
    git = Git(tree.top)
    with suppress(GitError):
        deleted = sorted(git.touched_since("HEAD", "--diff-filter=D").intersection(log.blobs) - present)
        # A file whose content the clone lacks was never checked out.
        blobs = "".join(f"{log.blobs[path]}\n" for path in deleted)
        answers = git.run("cat-file", "--batch-check=found", stdin=blobs.encode()).splitlines()
        gone |= {path for path, answer in zip(deleted, answers, strict=True) if answer == b"found"}
    return gone


def _notice(notes: Sequence[Note], reason: str, fix: str) -> Finding:
    paths = first_few([note.path for note in notes], _MAX_NAMED)
    message = f"whether the links and paths in {paths} are dead is not fully known: {reason}"
    return Finding("history-unavailable", notes[0].path, 1, "history", message, fix)
