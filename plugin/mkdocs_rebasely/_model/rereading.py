"""Finds what to read again for a stale note: its passages, and the related decisions and flows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property

from msgspec.structs import replace

from .architecture import Flow
from .embeds import Embeds
from .files import FileSet
from .history import FileChange
from .knowledge import Knowledge, Source
from .mentions import WORD, Mentions, is_code_like
from .nodes import Link
from .notes import Note
from .passages import ChangedLine, Related, Rereading, StalePassage
from .resolver import FileTarget, Target
from .sentences import Sentence, sentences_of

MAX_CHANGES = 10
"""How many changed lines one passage keeps."""

_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")
_VALUE = re.compile(r"[\w$]+(?:[-./][\w$]+)*")
_SMALL_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_SMALL_NUMBERS.split(), 2)} | {"twice": "2"}


class _Strength(IntEnum):
    """How surely a changed line bears on a sentence."""

    NONE = 0
    LINKED_FILE = 1
    CLASS = 2
    ADDED_LINE = 3
    DEFINITION = 4
    CHANGED_LINE = 5
    REMOVED = 6
    REMOVED_AND_NAMED = 7


class Rereadings:
    """What to read again for each stale note. Made from the public knowledge, it names nothing private."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge

    def of(self, note: Note, paths: FileSet | None = None) -> Rereading:
        """Empty unless the note is stale. With `paths`, only the changes to those files are looked at."""
        base = self._knowledge.base_of[note]
        freshness = base.freshness(note)
        if not freshness or freshness.state != "stale":
            return Rereading()
        counting = [file for file in freshness.files if not file.minor_because]
        counting = [file for file in counting if paths is None or file.path in paths]
        files = [(FileTarget(base, file.path, is_folder=False), file) for file in counting]
        passages = _PassageFinder(files, self._knowledge.targets(note)).find(note)
        # A deleted file has no line to point at.
        deleted = {base.reported_path(file.path) for file in counting if file.path not in base.files}
        places = [change for passage in passages for change in passage.changes]
        places += (_with_path(file.lines[0], target) for target, file in files if file.lines)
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
        folders = [target.file[: slash.start()] for slash in re.finditer("/", target.file)]
        for place in (target.file, *reversed(folders)):
            for link, decision in self._links_of_decisions.get(place, ()):
                if not (link.fragment and file.lines) or any(_leads_to(link, line) for line in file.lines):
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
        """By the absolute path of the file or folder that each leads to."""
        found = defaultdict(list)
        for decision in filter(_is_decision_in_force, self._knowledge.base_of):
            for link, target in self._knowledge.targets(decision).items():
                if isinstance(target, FileTarget):
                    found[target.file].append((link, decision))
        return found


class _PassageFinder:
    """Matches the sentences of one note with the changed lines of its code."""

    def __init__(
        self, files: Sequence[tuple[FileTarget, FileChange]], targets: Mapping[Link, Target]
    ) -> None:
        self._targets = targets
        self._lines = [(target, line) for target, file in files for line in file.lines]
        self._by_key: dict[str, list[int]] = defaultdict(list)
        """The lines that have a word or a removed value, in lower case, or that are in a file."""
        for index, (target, line) in enumerate(self._lines):
            words = WORD.findall(" ".join((line.before, line.after, *line.definitions, *line.classes)))
            keys = {word.lower() for word in (*words, *line.removed_values)}
            for key in (*keys, target.file, ""):
                self._by_key[key].append(index)

    def find(self, note: Note) -> tuple[StalePassage, ...]:
        if not self._lines:
            return ()
        ranked = []
        for sentence in sentences_of(note.body):
            # Of two lines that are as strong, the one with more of the sentence's words says more.
            if evidence := sorted(self._evidence(sentence), key=lambda item: (-item[0], -item[1], item[2])):
                lines = (self._lines[index] for _, _, index in evidence[:MAX_CHANGES])
                changes = tuple(dict.fromkeys(_with_path(line, target) for target, line in lines))
                ranked.append((evidence[0][:2], StalePassage(sentence.span, sentence.text, changes)))
        return tuple(passage for _, passage in sorted(ranked, key=lambda pair: pair[0], reverse=True))

    def _evidence(self, sentence: Sentence) -> Iterator[tuple[_Strength, int, int]]:
        """The strength of each line that bears on a sentence, how many terms they share, and its index."""
        bare_names = filter(is_code_like, WORD.findall(sentence.prose))
        mentions = Mentions.of((*(code.text for code in sentence.code_spans), *bare_names))
        values = _values_in(sentence)
        links = defaultdict(list)
        for link in sentence.links:
            if isinstance(target := self._targets.get(link), FileTarget):
                links[target.file].append(link)
        literal_keys = (max(WORD.findall(literal), key=len, default="") for literal in mentions.literals)
        keys = {key.lower() for key in (*mentions.names, *mentions.qualifiers, *literal_keys)}
        for index in {index for key in (*keys, *values, *links) for index in self._by_key.get(key, ())}:
            file, line = self._lines[index]
            on_line, around = mentions.on_line(line), mentions.among(line.definitions)
            removed = {value for value in line.removed_values if value.lower() in values}
            own_links = links.get(file.file, ())
            is_linked = any(link.fragment and _leads_to(link, line) for link in own_links)
            if removed:
                is_named = is_linked or (on_line | around) - removed
                strength = _Strength.REMOVED_AND_NAMED if is_named else _Strength.REMOVED
            elif on_line and line.before:
                strength = _Strength.CHANGED_LINE
            elif around or is_linked:
                strength = _Strength.DEFINITION
            elif on_line:
                strength = _Strength.ADDED_LINE
            elif mentions.among(line.classes):
                strength = _Strength.CLASS
            else:
                is_in_linked_file = any(not link.fragment for link in own_links)
                strength = _Strength.LINKED_FILE if is_in_linked_file else _Strength.NONE
            if strength:
                yield strength, len(on_line | around | removed), index


def _values_in(sentence: Sentence) -> set[str]:
    """All that a removed value could be in a sentence, in lower case: its words, numbers and code."""
    prose = sentence.prose.lower()
    values = {*_VALUE.findall(prose), *(number.replace(",", "") for number in _NUMBER.findall(prose))}
    for code in sentence.code_spans:
        values |= {code.text.lower().strip("\"'"), *WORD.findall(code.text.lower())}
    return values | {_NUMBER_WORDS[word] for word in values & _NUMBER_WORDS.keys()}


def _leads_to(link: Link, change: ChangedLine) -> bool:
    """Whether the lines or the symbol that a link names take in a changed line."""
    if link.lines:
        return link.lines[0] <= change.old_line <= link.lines[1]
    symbol = link.fragment.replace("::", ".")
    return any(
        f"{definition}.".startswith(f"{symbol}.") for definition in (*change.definitions, *change.classes)
    )


def _with_path(change: ChangedLine, file: FileTarget) -> ChangedLine:
    return replace(change, path=file.base.reported_path(file.path))


def _is_decision_in_force(note: Note) -> bool:
    return note.type == "decision" and note.is_in_force
