"""Matches the sentences of a note with the changed lines of its code."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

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
    NAME_ITSELF = 5
    REMOVED = 6
    REMOVED_AND_NAMED = 7


class LineIndex:
    """The changed lines of one file, by what a sentence could have in common with them, in lower case."""

    def __init__(self, lines: Sequence[ChangedLine]) -> None:
        self.lines = lines
        self.by_word: dict[str, list[int]] = defaultdict(list)
        self.by_value: dict[str, list[int]] = defaultdict(list)
        for number, line in enumerate(lines):
            text = " ".join((line.before, line.after, *line.definitions, *line.classes))
            # A literal with no word in it is looked for on every line.
            for word in {"", *WORD.findall(text.lower())}:
                self.by_word[word].append(number)
            for value in line.removed_values:
                self.by_value[value.lower()].append(number)


class _Evidence(NamedTuple):
    strength: _Strength
    file: FileTarget
    line: ChangedLine


def find_passages(
    note: Note, targets: Mapping[Link, Target], indexes: Sequence[tuple[FileTarget, LineIndex]]
) -> tuple[StalePassage, ...]:
    """The sentences of a note that the changed lines bear on.

    Those with the strongest evidence come first. In a tie, the one with more such evidence does.
    """
    if not indexes:
        return ()
    ranked = []
    for sentence in sentences_of(note.body):
        if evidence := list(_evidence(sentence, targets, indexes)):
            strengths = [item.strength for item in evidence]
            rank = max(strengths), strengths.count(max(strengths))
            ranked.append(
                (rank, StalePassage(sentence.span, sentence.text, _most_telling(sentence, evidence)))
            )
    return tuple(passage for _, passage in sorted(ranked, key=lambda pair: pair[0], reverse=True))


def _most_telling(sentence: Sentence, evidence: list[_Evidence]) -> tuple[ChangedLine, ...]:
    """The strongest lines. Of those that are as strong, the ones with more of the sentence's words."""
    words = _word_parts(sentence.text)

    def rank(item: _Evidence) -> tuple[int, int, bool]:
        own_words = _word_parts(f"{item.line.before} {item.line.after}")
        return -item.strength, -len(words & own_words), not own_words

    # The same edit in a second place says less than any other edit.
    first, repeated = dict[tuple[str, str], _Evidence](), []
    for item in sorted(evidence, key=rank):
        if first.setdefault((item.line.before.strip(), item.line.after.strip()), item) is not item:
            repeated.append(item)
    best = [*first.values(), *repeated][:MAX_CHANGES]
    return tuple(dict.fromkeys(with_path(line, file) for _, file, line in best))


def _evidence(
    sentence: Sentence, targets: Mapping[Link, Target], indexes: Sequence[tuple[FileTarget, LineIndex]]
) -> Iterator[_Evidence]:
    bare_names = filter(is_code_like, WORD.findall(sentence.prose))
    mentions = Mentions.of((*(code.text for code in sentence.code_spans), *bare_names))
    literal_words = (max(WORD.findall(literal), key=len, default="") for literal in mentions.literals)
    words = {word.lower() for word in (*mentions.names, *mentions.qualifiers, *literal_words)}
    values = _values_in(sentence)
    links = defaultdict(list)
    for link in sentence.links:
        if isinstance(target := targets.get(link), FileTarget):
            links[target.file].append(link)
    for file, index in indexes:
        own_links = links.get(file.file, ()) if links else ()
        numbers = set(range(len(index.lines)) if own_links else ())
        for found, keys in ((index.by_word, words), (index.by_value, values)):
            if found and not found.keys().isdisjoint(keys):
                numbers.update(number for key in found.keys() & keys for number in found[key])
        for number in sorted(numbers):
            if strength := _strength(index.lines[number], mentions, values, own_links):
                yield _Evidence(strength, file, index.lines[number])


def _strength(
    line: ChangedLine, mentions: Mentions, values: set[str], links: Sequence[Link]
) -> _Strength | None:
    """How a line bears on a sentence with these names and values, and these links to the line's file."""
    on_line, around = mentions.on_line(line), mentions.among(line.definitions)
    is_linked = any(link.fragment and leads_to(link, line) for link in links)
    if removed := {value for value in line.removed_values if value.lower() in values}:
        is_named = is_linked or (on_line | around) - removed
        return _Strength.REMOVED_AND_NAMED if is_named else _Strength.REMOVED
    # The line defines the name, or a distinctive name was itself taken off the line.
    if line.before and (on_line & around or any(map(is_code_like, on_line & line.removed_words))):
        return _Strength.NAME_ITSELF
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
