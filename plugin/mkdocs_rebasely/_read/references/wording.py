"""Tells the references that speak of the repository as it is from examples and remarks on the past."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, islice

from ..._model.body import Body
from ..._model.nodes import CodeBlock, leaves
from ..markdown.positions import Positions
from .written import Reference

_FLAGS = re.IGNORECASE | re.VERBOSE
_RECORD_HEADING = re.compile(
    r"""\W*(?:change\ ?log | release\ notes | (?:version|revision|release)\ history | what.s\ new
    | breaking\ changes | (?:migrating|upgrading|migration|upgrade)\ (?:(?:from|to)\ v?\d|guide|notes)
    | (?:version\ |v)?\d+\.\d+\.\d+\W*(?:$|\d) | (?:version\ |v)\d+\.\d+\W*$ | \d{4}-\d\d-\d\d)""",
    _FLAGS,
)
# In the next three, § stands for the reference.
_GONE = "removed|deleted|renamed|moved|replaced|superseded|dropped|retired"
_OF_THE_PAST = re.compile(
    rf"""\b(?:former(?:ly)? | previously | originally | historically | used\ to\ (?:be|live|have|hold|keep)
    | no\ longer | (?:was|were|been|got|we|will\ be)\ (?:\w+\ )?(?:{_GONE}) | lived
    | (?:older|earlier|previous)\ (?:versions?|releases?) | (?:before|until|prior\ to)\ (?:version\ |v)\d)\b
    | \b(?:{_GONE}|replaces|old|legacy|was|were)(?:\ (?:from|in|at|the|file))*\W{{1,3}}§
    | §\W{{1,3}}(?:(?:is|now)\ )*(?:gone|deprecated|obsolete|{_GONE})\b(?!\ by\ \w) | ^(?:{_GONE})\b""",
    _FLAGS,
)
_OF_ANOTHER_PROJECT = re.compile(
    r"""\byour(?:\ [\w.'-]+){0,2}?\ (?:projects?|repos?|repository|apps?|application|site|codebase|package)\b
    | \byour(?:\ own)?\ §
    | \b(?:creat|generat)(?:e|es|ed|ing)(?:\ (?:an?|the|new|empty|file|named|called|at))*\ §
    | §(?:\ \w+)?\ (?:is|are|will\ be|gets)\ (?:auto\S*\ ?)?(?:created|generated)\b""",
    _FLAGS,
)
_OF_ANY_SUCH_FILE = re.compile(
    r"""\b(?:creat|generat|writ|sav|output)\w*[^§]{0,40}§ | \b(?:an?|new|any|each|every|named|called)\ §
    | \b(?:e\.g\.?|for\ example|for\ instance|such\ as|like|say|suppose)\W{1,4}§ | \byour\b""",
    _FLAGS,
)
_UNSHOWN = re.compile(
    r"<(pre|script|style)[\s>].*?(?:</\1>|\Z)|\{/\*.*?(?:\*/\}|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?]\s+|\n[ \t>]*(?:\n|[-*+|#] |\d+[.)] )")
_LEAD_IN = re.compile(r"^[^\s|*+\d-].*:\n(?:(?:[ \t|*+\d-].*)?\n)*+[ \t]*[|*+\d-].*\Z", re.MULTILINE)
_NOT_PROSE = re.compile(r"`[^`\n]*`|\]\([^)]*\)|\S*/\S*")
_LINKED_ELSEWHERE = re.compile(r"[^\[\]\n]{0,200}\]\(<?(?=(?:\w+:)?//)")
_SPACE = re.compile(r"\s+")
_REACH = 400
_CONTEXT = 20
_MAX_MENTIONS = 10


def has_same_wording(reference: Reference, text: str, old_text: str) -> bool:
    """Whether an older text has the link or, with the same words of its sentence around it, the path."""
    start, end = reference.start, reference.end
    if reference.is_link:
        return text[start - 1 : end + 1] in old_text
    before = _SPACE.sub(" ", _SENTENCE_END.split(text[max(start - _REACH, 0) : start])[-1])
    after = _SPACE.sub(" ", _SENTENCE_END.split(text[end : end + _REACH])[0])
    return (before[-_CONTEXT:] + text[start:end] + after[:_CONTEXT]).strip() in _SPACE.sub(" ", old_text)


class Wording:
    """The text around the references of one page."""

    def __init__(self, body: Body, own_address: re.Pattern[str] | None) -> None:
        self._own_address = own_address
        self._text, self.positions = body.source, Positions(body.source, body.first_line)
        self._in_code = self._covered(self.positions.offsets(code.span) for code in body.code_spans)
        blocks = (leaf.span for leaf in leaves(body.blocks) if isinstance(leaf, CodeBlock))
        hidden = (
            piece for piece in map(self.positions.offsets, body.hidden) if not self._is_definition(piece)
        )
        self._skipped = self._covered(chain(map(self.positions.offsets, blocks), hidden))
        # A mark in code opens nothing.
        shown = zip(self._text, self._in_code, self._skipped, strict=True)
        prose = "".join(" " if in_code or in_block else character for character, in_code, in_block in shown)
        for unshown in _UNSHOWN.finditer(prose):
            self._skipped[unshown.start() : unshown.end()] = b"\1" * len(unshown[0])
        self._section_starts, self._is_record_section = [0], [False]
        record_level = 0
        for heading in body.contents:
            if heading.level <= record_level or not record_level:
                record_level = heading.level if _RECORD_HEADING.match(heading.text) else 0
            self._section_starts.append(self.positions.offsets(heading.span)[0])
            self._is_record_section.append(bool(record_level))

    def is_shown(self, reference: Reference) -> bool:
        """Whether it stands in running text, and not in an example of code or in a comment."""
        return not (
            self._skipped[reference.start] or (reference.kind == "link" and self._in_code[reference.start])
        )

    def is_claim(self, reference: Reference) -> bool:
        """Whether the page says by it that the repository has such a file today."""
        section = bisect_right(self._section_starts, reference.start) - 1
        if self._is_record_section[section] or not self.is_shown(reference):
            return False
        if reference.is_link:
            return True
        sentence = self._sentence(reference)
        return not (
            self._is_label_of_another_site(reference)
            or _OF_THE_PAST.search(sentence)
            or _OF_ANOTHER_PROJECT.search(sentence)
        )

    def may_be_the_readers(self, reference: Reference) -> bool:
        """Whether the page speaks anywhere of making such a file, or of any file with that name."""
        typed = f"`{reference.path}`"
        starts = (found.start() + 1 for found in re.finditer(re.escape(typed), self._text))
        mentions = (reference._replace(start=start, end=start + len(reference.path)) for start in starts)
        sentences = map(self._sentence, (reference, *islice(mentions, _MAX_MENTIONS)))
        return any(map(_OF_ANY_SUCH_FILE.search, sentences))

    def _is_label_of_another_site(self, reference: Reference) -> bool:
        """Whether a reference is the label of a web link, other than one to this repository's main branch."""
        if not (link := _LINKED_ELSEWHERE.match(self._text, reference.end)):
            return False
        return not (self._own_address and self._own_address.match(self._text, link.end()))

    def _sentence(self, reference: Reference) -> str:
        """Its sentence with `§` in its place, after the line that introduces its list or table."""
        before = self._text[max(reference.start - 5 * _REACH, 0) : reference.start]
        after = self._text[reference.end : reference.end + _REACH]
        lead_in = _LEAD_IN.search(before)
        if self._in_code[reference.start]:
            before, after = before.rpartition("`")[0], after.partition("`")[2]
        parts = (
            _SENTENCE_END.split(lead_in[0].partition("\n")[0])[-1] if lead_in else "",
            _SENTENCE_END.split(before[-_REACH:])[-1],
            "§",
            _SENTENCE_END.split(after)[0],
        )
        return " ".join(" ".join(_NOT_PROSE.sub("…", part) for part in parts).replace("*", "").split())

    def _is_definition(self, piece: tuple[int, int]) -> bool:
        return self._text.startswith("[", piece[0]) and not self._text.startswith("[^", piece[0])

    def _covered(self, pieces: Iterator[tuple[int, int]]) -> bytearray:
        covered = bytearray(len(self._text))
        for start, end in pieces:
            covered[start:end] = b"\1" * len(covered[start:end])
        return covered
