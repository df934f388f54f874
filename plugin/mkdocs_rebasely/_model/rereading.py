"""Finds what to read again for a stale note: its passages, and the related decisions and flows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain

from .architecture import Flow
from .embeds import Embeds
from .files import FileSet
from .history import FileChange
from .knowledge import Knowledge, Source
from .nodes import Link
from .notes import Note
from .passage_finder import LineIndex, find_passages, leads_to, with_path
from .passages import ChangedLine, Related, Rereading
from .resolver import FileTarget


class Rereadings:
    """What to read again for each stale note. Made from the public knowledge, it names nothing private."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        # Many notes describe the same files.
        self._index_of = cache(LineIndex)

    def of(self, note: Note, paths: FileSet | None = None) -> Rereading:
        """What to read again for a note, which is nothing unless it is stale.

        With `paths`, only the changes to those files count.
        """
        base = self._knowledge.base_of[note]
        freshness = base.freshness(note)
        if not freshness or freshness.state != "stale":
            return Rereading()
        counting = [file for file in freshness.files if not file.minor_because]
        counting = [file for file in counting if paths is None or file.path in paths]
        files = [(FileTarget(base, file.path, is_folder=False), file) for file in counting]
        own_lines = zip(files, _without_moved_lines(counting), strict=True)
        indexes = [(target, self._index_of(lines)) for (target, _), lines in own_lines if lines]
        passages = find_passages(note, self._knowledge.targets(note), indexes)
        # A deleted file has no line to point at.
        deleted = {base.reported_path(file.path) for file in counting if file.path not in base.files}
        places = chain(
            (change for passage in passages for change in passage.changes),
            (with_path(file.lines[0], target) for target, file in files if file.lines),
        )
        first = next((change for change in places if change.path not in deleted), None)
        return Rereading(passages, self._related(note, files), first)

    def _related(self, note: Note, files: Sequence[tuple[FileTarget, FileChange]]) -> tuple[Related, ...]:
        """The decisions that link to the change, the note's flows, then the other decisions."""
        knowledge = self._knowledge
        linked = [target for _, target in knowledge.linked_notes(note)]
        linking = [backlink.source for backlink in knowledge.backlinks(note)]
        on_the_change = [decision for file in files for decision in self._decisions_on(*file)]
        related = [*self._decisions(on_the_change, note), *self._flows(note)]
        return tuple(dict.fromkeys((*related, *self._decisions((*linked, *linking), note))))

    def _decisions_on(self, target: FileTarget, file: FileChange) -> Iterator[Note]:
        """Those that link to a changed file, to a folder that holds it, or to changed lines of it."""
        path = target.file
        folders = [path[: slash.start()] for slash in re.finditer("/", path)]
        for place in (path, *reversed(folders)):
            for link, decision in self._links_of_decisions.get(place, ()):
                if not (link.fragment and file.lines) or any(leads_to(link, line) for line in file.lines):
                    yield decision

    def _decisions(self, sources: Iterable[Source], stale_note: Note) -> Iterator[Related]:
        for note in sources:
            if isinstance(note, Note) and note is not stale_note and _is_decision_in_force(note):
                base = self._knowledge.base_of[note]
                yield Related("decision", base.qualified(note.id), note.title, base.reported_path(note.path))

    def _flows(self, note: Note) -> Iterator[Related]:
        for part in map(self._embeds.map_part, self._knowledge.targets(note).values()):
            if part and isinstance(flow := part.subject, Flow):
                path = part.base.reported_path(flow.path)
                yield Related("flow", part.base.qualified(flow.name), flow.title, path)

    @cached_property
    def _embeds(self) -> Embeds:
        return Embeds(self._knowledge)

    @cached_property
    def _links_of_decisions(self) -> Mapping[str, list[tuple[Link, Note]]]:
        """The links of the decisions in force, by the absolute path of the file or folder they lead to."""
        found = defaultdict(list)
        for decision in filter(_is_decision_in_force, self._knowledge.base_of):
            for link, target in self._knowledge.targets(decision).items():
                if isinstance(target, FileTarget):
                    found[target.file].append((link, decision))
        return found


def _without_moved_lines(files: Sequence[FileChange]) -> Iterator[tuple[ChangedLine, ...]]:
    """The lines of each file, less those that only went to another of the files or came from one."""
    left, arrived = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for file in files:
        for line in file.lines:
            if not (line.before and line.after):
                (left if line.before else arrived)[(line.before or line.after).strip()].add(file.path)
    moved = {text for text in left.keys() & arrived.keys() if left[text] != arrived[text]}
    for file in files:
        yield tuple(
            line
            for line in file.lines
            if (line.before and line.after) or (line.before or line.after).strip() not in moved
        )


def _is_decision_in_force(note: Note) -> bool:
    return note.type == "decision" and note.is_in_force
