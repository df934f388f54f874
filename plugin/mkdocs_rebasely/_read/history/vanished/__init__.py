"""Finds the names and paths in a note's backticks that its code once had, and that no code has now.

Such a name is reported until the sentence that has it is written anew. No review or other edit clears it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from heapq import nlargest
from itertools import chain, islice

from ...._model.history import VanishedName
from ...._model.notes import Note
from ...._repo.cache import BuildCache
from ..described import DescribedCode
from ..log import Touch, Version
from ..revisions import net_revisions
from .present_code import PresentCode, find_word, has_word, in_code

MIN_NAME_LENGTH = 3
MAX_RECENT_CHANGES = 20
"""How many of the code's last changes are searched for a name that came after the note had it."""
MAX_RENAMED_LINES = 20
"""How many of a file's lines with a vanished name are searched for its new name."""

_NAME = re.compile(r"[\w$.#:]+(?:\(.*\))?")
_SENTENCE_END = re.compile(r"[.!?]\s|[。|]|\n\s*\n|\n\s*(?:[-*+]|\d+[.)]) ")
_ASSIGNMENT = re.compile(r"([\w$.#:]+?)(?: ?=|: ).+")


def _words(text: str) -> list[str]:
    """The names in backticks, such as `Box` and `put` of `Box.put()`. A path has none."""
    if assignment := _ASSIGNMENT.fullmatch(text):
        text = assignment[1]
    return re.findall(r"[\w$]+", text.partition("(")[0]) if _NAME.fullmatch(text) else []


def _sentence_with(name: str, text: str, line: int) -> str:
    """The sentence, list item or cell that has a name in backticks on a line, with single spaces."""
    offset = sum(len(earlier) + 1 for earlier in text.split("\n")[: line - 1])
    if (place := find_word(text, name, max(text.find("`", offset), offset))) < 0:
        return name
    paragraph = max(text.rfind("\n\n", 0, place), 0)
    start = max((end.end() for end in _SENTENCE_END.finditer(text, paragraph, place)), default=0)
    end = _SENTENCE_END.search(text, place + len(name))
    return " ".join(text[start : end.start() if end else None].split())


def vanished_names(
    note: Note, code: DescribedCode, present: PresentCode, inherited: int, build_cache: BuildCache
) -> tuple[VanishedName, ...]:
    """The names and paths that a note's code has lost. No name counts if some code can't be searched."""
    if not (note.body.code_spans and note.is_in_force):
        return ()
    key = (
        _Losses,
        code.log,
        present.tree.root,
        note.path,
        present.note_text(note),
        note.describes,
        inherited,
    )
    losses = build_cache.get(key, lambda: list(_Losses(note, code, present, inherited)))
    return tuple(
        loss
        for loss, is_path in losses
        if not (present.has_path if is_path else present.has_anywhere)(loss.name)
    )


class _Losses:
    """The names and paths that a note's code has lost, each with whether it is a path.

    They depend only on the history and the note. Other code may still have them.
    """

    def __init__(self, note: Note, code: DescribedCode, present: PresentCode, inherited: int) -> None:
        self._note, self._code, self._present, self._inherited = note, code, present, inherited
        self._log, self._files = code.log, present.tree.files
        self._earlier_code = cache(self._read_earlier_code)

    def __iter__(self) -> Iterator[tuple[VanishedName, bool]]:
        found: set[str] = set()
        for span in self._note.body.code_spans:
            line = span.span.line
            is_path = "/" in span.text or "." in span.text
            if is_path and span.text not in found and (lost := self._lost_path(span.text, line)):
                found.add(span.text)
                yield lost, True
                continue
            for name in _words(span.text):
                if name not in found and span.text not in found and (lost := self._lost_name(name, line)):
                    found.add(name)
                    yield lost, False

    def _lost_name(self, name: str, line: int) -> VanishedName | None:
        if len(name) < MIN_NAME_LENGTH or name.isdigit() or not self._changed:
            return None
        if self._present.has(name, self._as_committed):
            return None
        suspects = self._earlier_code(self._written(name, line))
        paths = {path for path, text in suspects if name in text and in_code(path, text, name)}
        removals = [touch for path in paths if (touch := self._removal(name, self._log.by_path[path]))]
        if not removals:
            return None
        new_names = {new_name for touch in removals for new_name in self._replacements(name, touch)}
        return self._vanished(name, line, max(removals), new_names.pop() if len(new_names) == 1 else "")

    def _lost_path(self, text: str, line: int) -> VanishedName | None:
        gone = [path for path in self._deleted if f"/{path}".endswith(f"/{text}")]
        if not gone:
            return None
        is_later = self._log.graph.outside(self._written(text, line))
        touch, path = max((self._log.by_path[path][-1], path) for path in gone)
        if not is_later[touch.commit]:
            return None
        revisions = net_revisions(self._log, 1 << touch.commit, self._code.covers)
        moved = (revision.new for revision in revisions if revision.old.path == path and revision.new.exists)
        return self._vanished(text, line, touch, next((self._files.from_root(new.path) for new in moved), ""))

    def _vanished(self, name: str, line: int, touch: Touch, new_name: str) -> VanishedName:
        is_inherited = bool(self._inherited >> touch.commit & 1)
        return VanishedName(name, line, self._log.graph.commits[touch.commit], new_name, is_inherited)

    @cached_property
    def _note_touches(self) -> list[Touch]:
        return self._log.touches_of(self._log.names_of(self._present.committed_path(self._note)))

    @cached_property
    def _changed(self) -> list[str]:
        """The described files that have changed since the note was first committed."""
        graph = self._log.graph
        if not self._note_touches and not graph.cuts:
            return []
        is_later = graph.outside(None if graph.cuts else self._note_touches[0].commit)
        paths = map(self._files.from_top, self._present.former.select(self._note.describes))
        by_path = self._log.by_path
        return [path for path in paths if any(is_later[touch.commit] for touch in by_path.get(path, ()))]

    @cached_property
    def _as_committed(self) -> list[str]:
        """The changed files that are on disk as committed. Reading those is quicker than asking git."""
        touched = self._present.tree.repository.touched
        return [path for path in self._changed if path in self._log.blobs and path not in touched]

    @cached_property
    def _deleted(self) -> list[str]:
        return [path for path in self._changed if path not in self._log.blobs]

    def _written(self, name: str, line: int) -> int | None:
        """The commit that first wrote the sentence with a name. None if a shallow clone lacks it."""
        sentence = _sentence_with(name, self._present.note_text(self._note) or "", line)

        def has_sentence(version: Version) -> bool:
            return sentence in " ".join((self._code.text_of(version) or "").split())

        for touch in self._note_touches:
            if has_sentence(touch.before[0]):
                return None
            if has_sentence(touch.after):
                return touch.commit
        is_before_clone = self._log.graph.cuts and has_sentence(self._present.committed_version(self._note))
        return None if is_before_clone else self._log.graph.head

    def _read_earlier_code(self, commit: int | None) -> list[tuple[str, str]]:
        """The paths and earlier texts of the files that changed after a commit.

        A file's text is read as it was before its first such change, and before each of the latest changes.
        """
        is_later, by_path = self._log.graph.outside(commit), self._log.by_path
        firsts = [
            touch
            for path in self._changed
            if (touch := next((touch for touch in by_path[path] if is_later[touch.commit]), None))
        ]
        latest = nlargest(MAX_RECENT_CHANGES, self._changed, key=lambda path: by_path[path][-1].commit)
        recent = nlargest(MAX_RECENT_CHANGES, chain.from_iterable(by_path[path] for path in latest))
        touches = {touch for touch in (*firsts, *recent) if is_later[touch.commit]}
        return [(touch.after.path, self._code.text_of(touch.before[0]) or "") for touch in touches]

    def _removal(self, name: str, touches: Sequence[Touch]) -> Touch | None:
        """The change that took the last of a name out of a file, if it is gone from there."""
        last = touches[-1].after
        if (text := self._code.text_of(last)) is None or in_code(last.path, text, name):
            return None
        own_work = (touch for touch in reversed(touches) if self._log.is_own_work(touch) is not False)
        return next((touch for touch in own_work if self._had_name(name, touch)), None)

    def _had_name(self, name: str, touch: Touch) -> bool:
        return in_code(touch.before[0].path, self._code.text_of(touch.before[0]) or "", name)

    def _replacements(self, name: str, touch: Touch) -> Iterator[str]:
        """The names that stand where a name stood, in lines that are otherwise as they were."""
        before, after = (self._code.text_of(version) or "" for version in (touch.before[0], touch.after))
        word = re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])")
        for line in islice(filter(word.search, before.split("\n")), MAX_RENAMED_LINES):
            start, *rest = map(re.escape, word.split(line.strip()))
            if start or rest[0]:
                pattern = rf"(?m)^[ \t]*{start}((?!\d)[\w$]+)" + r"(?:\1)".join(rest) + r"[ \t]*$"
                yield from (new for new in re.findall(pattern, after) if not has_word(before, new))
