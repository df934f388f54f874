"""Matches the sentences of a note with the changed lines of its code."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from msgspec.structs import replace

from .history import FileChange
from .mentions import WORD, Mentions, is_code_like
from .nodes import Link
from .notes import Note
from .passages import ChangedLine, StalePassage
from .resolver import FileTarget, Target
from .sentences import Sentence, sentences_of

MAX_CHANGES = 10
"""How many changed lines one passage keeps."""

_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")
_VALUE = re.compile(r"[\w$]+(?:[-./][\w$]+)*")
_WORD_PART = re.compile(r"[A-Za-z][a-z]{3,}|[A-Z]{4,}|\d+")
_SMALL_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_SMALL_NUMBERS.split(), 2)} | {"twice": "2"}


class _Strength(IntEnum):
    """How surely a changed line bears on a sentence."""

    LINKED_FILE = 1
    CLASS = 2
    ADDED_LINE = 3
    LINE_OR_DEFINITION = 4
    LINE_AND_DEFINITION = 5
    REMOVED = 6
    REMOVED_AND_NAMED = 7


class PassageFinder:
    """Finds the passages of one note, given its changed files and where its links lead."""

    def __init__(
        self, files: Sequence[tuple[FileTarget, FileChange]], targets: Mapping[Link, Target]
    ) -> None:
        self._targets = targets
        self._lines: list[tuple[FileTarget, ChangedLine]] = []
        self._by_key: dict[str, list[int]] = defaultdict(list)
        """The lines that have a word or a removed value, in lower case, or that are in a file."""
        for target, file in files:
            path = target.file
            for line in file.lines:
                words = WORD.findall(" ".join((line.before, line.after, *line.definitions, *line.classes)))
                for key in {path, "", *map(str.lower, (*words, *line.removed_values))}:
                    self._by_key[key].append(len(self._lines))
                self._lines.append((target, line))

    def find(self, note: Note) -> tuple[StalePassage, ...]:
        """The strongest first. Of those that are as strong, the one that more lines bear on."""
        if not self._lines:
            return ()
        ranked = []
        for sentence in sentences_of(note.body):
            if evidence := list(self._evidence(sentence)):
                strongest = max(strength for strength, _ in evidence)
                rank = strongest, sum(strength == strongest for strength, _ in evidence)
                changes = self._most_telling(sentence, evidence)
                ranked.append((rank, StalePassage(sentence.span, sentence.text, changes)))
        return tuple(passage for _, passage in sorted(ranked, key=lambda pair: pair[0], reverse=True))

    def _most_telling(
        self, sentence: Sentence, evidence: list[tuple[_Strength, int]]
    ) -> tuple[ChangedLine, ...]:
        """The strongest lines. Of those that are as strong, the ones with more of the sentence's words."""
        words = _word_parts(sentence.text)

        def rank(item: tuple[_Strength, int]) -> tuple[int, int, bool, int]:
            strength, index = item
            _, line = self._lines[index]
            own_words = _word_parts(f"{line.before} {line.after}")
            return -strength, -len(words & own_words), not own_words, index

        lines = (self._lines[index] for _, index in sorted(evidence, key=rank)[:MAX_CHANGES])
        return tuple(dict.fromkeys(with_path(line, target) for target, line in lines))

    def _evidence(self, sentence: Sentence) -> Iterator[tuple[_Strength, int]]:
        """The strength and the index of each line that bears on a sentence."""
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
            if strength := _strength(line, mentions, values, links.get(file.file, ()) if links else ()):
                yield strength, index


def _strength(
    line: ChangedLine, mentions: Mentions, values: set[str], links: Sequence[Link]
) -> _Strength | None:
    """How a line bears on a sentence with these names and values, and these links to the line's file."""
    on_line, around = mentions.on_line(line), mentions.among(line.definitions)
    is_linked = any(link.fragment and leads_to(link, line) for link in links)
    if removed := {value for value in line.removed_values if value.lower() in values}:
        is_named = is_linked or (on_line | around) - removed
        return _Strength.REMOVED_AND_NAMED if is_named else _Strength.REMOVED
    if on_line & around and line.before:
        return _Strength.LINE_AND_DEFINITION
    if around or is_linked or (on_line and line.before):
        return _Strength.LINE_OR_DEFINITION
    if on_line:
        return _Strength.ADDED_LINE
    if mentions.among(line.classes):
        return _Strength.CLASS
    return _Strength.LINKED_FILE if any(not link.fragment for link in links) else None


def _values_in(sentence: Sentence) -> set[str]:
    """All that a removed value could be in a sentence, in lower case: its words, numbers and code."""
    prose = sentence.prose.lower()
    values = {*_VALUE.findall(prose), *(number.replace(",", "") for number in _NUMBER.findall(prose))}
    for code in sentence.code_spans:
        values |= {code.text.lower().strip("\"'"), *WORD.findall(code.text.lower())}
    return values | {_NUMBER_WORDS[word] for word in values & _NUMBER_WORDS.keys()}


def _word_parts(text: str) -> set[str]:
    return {part.lower() for part in _WORD_PART.findall(text)}


def leads_to(link: Link, change: ChangedLine) -> bool:
    """Whether the lines or the symbol that a link names take in a changed line."""
    if link.lines:
        return link.lines[0] <= change.old_line <= link.lines[1]
    symbol = link.fragment.replace("::", ".")
    return any(
        f"{definition}.".startswith(f"{symbol}.") for definition in (*change.definitions, *change.classes)
    )


def with_path(change: ChangedLine, file: FileTarget) -> ChangedLine:
    return replace(change, path=file.base.reported_path(file.path))
