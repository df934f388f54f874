"""Settles which of the references that lead nowhere git shows to have led somewhere."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from ..._model.body import Body
from ..._model.references import DeadReference
from ..._model.span import Span
from ..._repo.cache import BuildCache
from ..._repo.git import Git, GitError, decode_names
from ..._repo.text import decode
from ..._repo.tree import WorkTree
from ..history.log import Log
from ..history.moves.files import FileTracker
from .evidence import Past, Writing, blame, names_in_code
from .places import Place, Places, exact_places, is_bare, respelled
from .records import is_sample
from .wording import Wording, has_same_wording
from .written import Reference


class _Lost(NamedTuple):
    """A reference that once led to a place."""

    page: str
    reference: Reference
    span: Span
    typed: str
    place: Place
    commit: str
    """One in which it did."""

    @property
    def is_vague(self) -> bool:
        """Whether it is only a name, or the end of a path, which another file may have too."""
        return self.place.is_partial or is_bare(self.reference)


class Judge:
    """Decides which references in one base's pages are dead. Paths start at the top of the repository."""

    def __init__(
        self,
        tree: WorkTree,
        log: Log,
        places: Places,
        own_address: re.Pattern[str] | None,
        cache_: BuildCache,
    ) -> None:
        git, self._own_address = Git(tree.top), own_address
        self._tree, self._git, self._log, self._places, self._cache = tree, git, log, places, cache_
        self._past, self._tracker = Past(git, log, tree.files.repository_paths), FileTracker(tree, git, log)
        self._removal, self._new_path = cache(self._past.removal), cache(self._follow)

    def dead(
        self, pages: Mapping[str, tuple[Body, Sequence[Reference]]]
    ) -> tuple[dict[str, list[DeadReference]], dict[str, GitError]]:
        """The dead ones among the suspects of each page, and the reason where git could not tell."""
        lost: list[_Lost] = []
        failures: dict[str, GitError] = {}
        for page, (body, suspects) in pages.items():
            key = (Judge, self._places, page, body.first_line, body.source, tuple(suspects))
            try:
                lost += self._cache.get(key, partial(self._lost, page, body, suspects))
            except GitError as error:
                failures[page] = error
        found: dict[str, list[DeadReference]] = {}
        try:
            for item in self._without_living(lost):
                found.setdefault(item.page, []).append(self._described(item))
        except GitError as error:
            failures |= {item.page: error for item in lost}
        return found, failures

    def _lost(self, page: str, body: Body, suspects: Sequence[Reference]) -> list[_Lost]:
        wording = Wording(body, self._own_address)
        spans = {
            reference: wording.positions.between(reference.start, reference.end)
            for reference in filter(wording.is_claim, suspects)
        }
        is_tracked = page in self._log.blobs or page in self._tree.repository.tracked
        writings = (
            blame(self._git, page, {span.line for span in spans.values()}) if spans and is_tracked else {}
        )
        places = self._meant(
            {ref: writings[span.line] for ref, span in spans.items() if span.line in writings}
        )
        unproved = {ref: writings.get(span.line) for ref, span in spans.items() if ref not in places}
        places |= self._meant(dict(self._written_earlier(page, body, unproved)))
        lost = (
            _Lost(page, ref, spans[ref], body.source[ref.start : ref.end], *places[ref])
            for ref in sorted(places)
        )
        return [item for item in lost if not (item.is_vague and wording.may_be_the_readers(item.reference))]

    def _written_earlier(
        self, page: str, body: Body, writings: Mapping[Reference, Writing | None]
    ) -> Iterator[tuple[Reference, Writing]]:
        """The references that the page already had just before their files were removed.

        This finds the ones whose lines have been edited since.
        """
        with self._git.reader() as read_object:

            @cache
            def text_at(writing: Writing) -> str:
                with suppress(GitError):
                    return decode(read_object(f"{writing.commit}:{writing.page}"), errors="replace")
                return ""

            for reference, writing in writings.items():
                commit = self._last_with_target(reference, page)
                earlier = Writing(commit, writing.page if writing else page)
                if commit and has_same_wording(reference, body.source, text_at(earlier)):
                    yield reference, earlier

    def _last_with_target(self, reference: Reference, page: str) -> str:
        """The last commit that had what a reference may mean."""
        if not (former := self._places.former(reference, page)):
            return ""
        removal = self._removal(former[0].path)
        return f"{removal.sha}^" if removal else "HEAD"

    def _meant(self, writings: Mapping[Reference, Writing]) -> dict[Reference, tuple[Place, str]]:
        """Where each reference led in the given commit, if it led to one place."""
        choices = {
            reference: list(exact_places(reference, writing.page))
            if reference.is_link
            else self._places.former(reference, writing.page)
            for reference, writing in writings.items()
        }
        existing = self._past.existing(
            (writings[reference].commit, place.path) for reference in choices for place in choices[reference]
        )
        meant = {}
        for reference, places in choices.items():
            found = [place for place in places if (writings[reference].commit, place.path) in existing]
            if not found or (found[0].is_partial and is_sample(found[0].path)):
                continue
            is_beside = found[0].path == posixpath.join(
                posixpath.dirname(writings[reference].page), reference.path
            )
            if len(found) == 1 or is_beside or not (found[0].is_partial or is_bare(reference)):
                meant[reference] = found[0], writings[reference].commit
        return meant

    def _without_living(self, lost: Sequence[_Lost]) -> Iterator[_Lost]:
        """Leaves out what is built or installed now, and the names that may mean another file."""
        ignored = self._ignored({item.place.path for item in lost})
        names = {item.reference.path.strip("/") for item in lost if item.is_vague}
        in_code = names_in_code(self._git, names) if names else set()
        for item in lost:
            reference, path = item.reference, item.place.path
            if self._places.exists(path):
                # Only the page has moved.
                if reference.kind == "link":
                    yield item
            elif path in ignored:
                continue
            elif reference.is_link:
                yield item
            elif item.is_vague:
                if reference.path.strip("/") not in in_code:
                    yield item
            elif self._new_path(path) or not self._places.has_namesake(reference):
                yield item

    def _ignored(self, paths: set[str]) -> set[str]:
        """The paths that git ignores. A folder gets a slash, as git can't tell that a missing path is one."""
        names = "".join(f"{path}{'/' * (path not in self._places.gone)}\0" for path in paths)
        command = ("check-ignore", "--no-index", "-z", "--stdin")
        output = self._git.search(*command, stdin=names.encode()) if paths else b""
        return {path.rstrip("/") for path in decode_names(output).split("\0")}

    def _follow(self, path: str) -> str:
        """Where a file or folder is now. A partial clone lacks the contents by which git finds a move."""
        files = self._tree.files
        with suppress(GitError):
            key = (FileTracker, self._places, files.prefix, path)
            if moved := self._cache.get(key, partial(self._tracker.path, files.from_root(path))):
                return files.from_top(moved)
        return ""

    def _described(self, lost: _Lost) -> DeadReference:
        page, reference, span, typed, place, written_in = lost
        if self._places.exists(place.path):
            commit, new_path = self._past.arrival(page), place.path
        else:
            commit, new_path = self._removal(place.path), self._new_path(place.path)
            is_folder = new_path and place.path not in self._places.gone
            if is_folder and not self._past.has_moved_whole(written_in, place.path, new_path):
                new_path = ""
        from_root = self._tree.files.from_root
        is_writable = new_path not in ("", ".") and new_path.isprintable() and "`" not in new_path
        return DeadReference(
            span,
            typed,
            reference.path,
            reference.is_link,
            from_root(place.path),
            commit,
            from_root(new_path) if is_writable else "",
            respelled(reference, place, page, new_path) if is_writable else "",
        )
