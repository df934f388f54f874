"""Works out which note replaces which, from what either of the two says."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ...._model.base import Base
from ...._model.nodes import Link
from ...._model.notes import Note, Notebook
from ...._model.resolver import Resolver
from ...._model.status import NOT_ACCEPTED, SUPERSEDED, UNKNOWN
from ...yaml.nodes import scalars_in
from ..adr_discovery import NUMBERED_NAME
from ..documents import Entry
from .extent import is_limited, is_partial, names_a_part
from .statements import LINK_MARK, Statement, value_statement
from .words import ARROW, LATER, NOBODY

# Emoji and other signs may stand before the first word.
_START = r"^[^\w\[]*"
_DATE = r"(?:\s+(?:on\s+|in\s+)?\(?\d[\d./-]*\)?)"
# It opens a clause, which "partly superseded by" and "may be superseded by" do not.
_VERB = re.compile(
    rf"(?:(?:{_START}|(?:{LATER}|[,;.:(|·•–—-]|{ARROW})\s*|\d{{4}}[\d./-]{{0,6}}\s+|\band\s+)"
    rf"(?:super[sc]e+de(s)\b|super[sc]e+ded{_DATE}?[ _-]by\b)"
    rf"|(?:{_START}|{ARROW}\s*)(?:replaced{_DATE}?[ _-]by\b"
    # Without "by", only what can be nothing but a record's name makes it a claim.
    rf"|super[sc]e+ded{_DATE}??(?:{ARROW}|[\s:,.;(–—-])++"
    r"(?:(?:see|with|via|in)[:\s]+)?(?=\[|ADR[- ]?\d|0\d\d)"
    r"|remplacée? par|ersetzt durch|(?:reemplazad|sustituid|substitu[ií]d)[oa] por))[:\s]*",
    re.IGNORECASE,
)
_REFERENCE = re.compile(
    rf"(?:(?:ADR|decision|record)[- ]?)?(?:(?P<link>{re.escape(LINK_MARK)})"
    r"|\[[^\d\[\]]{0,9}(?P<bracketed>\d{1,9})\]"
    r"|(?P<file>[\w./-]+\.md\b|\d+[-_][\d_-]*[^\W\d_][\w-]*)"
    r"|#?(?P<number>\d{1,9})\b(?![-/.]\d))(?:\s*(?:,\s*and|,|and|&)\s*)?",
    re.IGNORECASE,
)
_REMARK_IN_LIST = re.compile(r"\s*\([^()]*\)\s*(?:,\s*and|,|and|&)\s*(?=\[|ADR)")
_NOBODY = re.compile(NOBODY, re.IGNORECASE)
_MAX_VERBS = 3


class Claim(Struct, frozen=True):
    """A note's statement that it replaces another, or is replaced by it."""

    line: int
    is_successor: bool
    """The note that makes the claim is the newer one."""
    other: Link | None
    """None where it is named in words, or lies outside the repository."""
    text: str


def claims_in(statement: Statement) -> Iterator[Claim]:
    """The claims in a line. A name must follow the verb at once: "supersedes a clause of [x]" is none."""
    text = statement.text
    for verb in islice(_VERB.finditer(text), _MAX_VERBS):
        if is_partial(re.split(r" [–—-] ", text[verb.end() :])[0]) or is_partial(text[: verb.end()]):
            continue
        position, is_successor = verb.end(), bool(verb[1])
        if not is_successor and is_limited(text[position:]):
            continue
        while reference := _REFERENCE.match(text, position):
            position = reference.end()
            is_followed = reference[0].rstrip().endswith((" and", "&")) or _REFERENCE.match(text, position)
            if not is_successor or is_followed or not names_a_part(text[position:]):
                written = _as_shown(statement, *reference.span()).removesuffix("and").rstrip(", &")
                yield Claim(statement.line, is_successor, _link(reference, statement), written)
            if remark := _REMARK_IN_LIST.match(text, position):
                position = remark.end()
        if position == verb.end() and not is_successor and not _NOBODY.match(text, position):
            yield Claim(statement.line, False, None, _as_shown(statement, position))


def claims_in_frontmatter(entry: Entry) -> Iterator[Claim]:
    for key in ("superseded_by", "supersedes"):
        for value in scalars_in(entry.fields.values.get(key)):
            if _NOBODY.match(value.text):
                continue
            named = _REFERENCE.fullmatch(value.text) or re.search(r"[\s:\[]", value.text)
            text = value.text if named else f"[[{value.text}]]"
            yield from claims_in(value_statement(value.line, f"{key} {text}"))


def _link(reference: re.Match[str], statement: Statement) -> Link | None:
    if name := reference["number"] or reference["bracketed"] or reference["file"]:
        return Link("wiki", name, "", "", statement.line)
    link = statement.link_at(reference.start("link"))
    return link if link.target else None


def _as_shown(statement: Statement, start: int, end: int | None = None) -> str:
    """A part of a statement, with each link as its label and its web address."""

    def shown(mark: re.Match[str]) -> str:
        link = statement.link_at(start + mark.start())
        return f"{link.label} ({link.url})" if link.url not in ("", link.label) else link.label or link.target

    return re.sub(re.escape(LINK_MARK), shown, statement.text[start:end])


def resolve_supersession(base: Base, entries: Mapping[Entry, Sequence[Claim]]) -> None:
    """Gives each superseded note its successor. What a note says of itself comes first."""
    finder = _Finder(base, [entry.note for entry in entries])
    by_path = {entry.note.path: entry for entry in entries}
    found = [(entry, claim, finder.find(claim, entry.note)) for entry in entries for claim in entries[entry]]
    for entry, claim, other in sorted(found, key=lambda triple: triple[1].is_successor):
        if not claim.is_successor:
            if not claim.other and "superseded-by" not in entry.note.lines:
                entry.show("Superseded by", claim.text)
            _supersede(entry, other.id if other else _name(claim, entry.note), claim.line)
        elif other and _can_replace(entry.note, other) and not is_partial(other.status):
            _supersede(by_path[other.path], entry.note.id, other.line_of("status"))
        elif claim.other and not other:
            entry.note = replace(entry.note, supersedes=(*entry.note.supersedes, claim.other))


def supersede_across(bases: Sequence[Base]) -> list[Base]:
    """The bases, with each note marked that a note of another base says it replaces."""
    resolver, marked = Resolver(bases), {}
    for base in (candidate for candidate in bases if candidate.format.has_status_in_text):
        for note in base.notes:
            for old in (resolver.target(link, note, base) for link in note.supersedes):
                if (
                    isinstance(old, Note)
                    and old not in base.notes
                    and not old.superseded_by
                    and _can_replace(note, old)
                ):
                    successor = base.qualified(note.id)
                    marked[old] = replace(
                        old, superseded_by=successor, status=SUPERSEDED, is_superseded_from_outside=True
                    )
    return [
        replace(
            base,
            notebook=replace(
                base.notebook, notes=tuple(marked.get(original, original) for original in base.notes)
            ),
        )
        if marked and base.notebook
        else base
        for base in bases
    ]


def _can_replace(new: Note, old: Note) -> bool:
    """What a private note claims must not show on a public one."""
    return new.status.lower() not in NOT_ACCEPTED and (old.is_private or not new.is_private)


def _supersede(entry: Entry, successor: str, line: int) -> None:
    note = entry.note
    if not note.superseded_by:
        lines = {**note.lines, "superseded-by": line}
        entry.note = replace(
            note,
            superseded_by=successor,
            status=SUPERSEDED if note.status in ("", UNKNOWN) else note.status,
            lines=lines,
        )
    elif successor not in ("", note.superseded_by, *note.other_successors):
        entry.note = replace(note, other_successors=(*note.other_successors, successor))


def _name(claim: Claim, note: Note) -> str:
    """What to call a successor that is missing, or in another base."""
    if not claim.other:
        return ""
    if claim.other.kind == "link":
        return posixpath.normpath(posixpath.join(posixpath.dirname(note.path), claim.other.target))
    return claim.text if claim.other.target.isdigit() else claim.other.target


class _Finder:
    """Finds the note that a claim names, by a link or by a record's number."""

    def __init__(self, base: Base, notes: Sequence[Note]) -> None:
        self._base = replace(base, notebook=Notebook(".", None, tuple(notes), ()))
        self._resolver = Resolver([self._base])
        self._numbered: dict[tuple[str | None, int], list[Note]] = defaultdict(list)
        for note in notes:
            if note.number:
                for folder in (posixpath.dirname(note.path), None):
                    self._numbered[folder, int(note.number)].append(note)

    def find(self, claim: Claim, note: Note) -> Note | None:
        if not (link := claim.other):
            return None
        if isinstance(target := self._resolver.target(link, note, self._base), Note):
            return target
        number = int(link.target) if re.fullmatch(r"[0-9]{1,9}", link.target) else -1
        # A file may have been renamed since, but its record keeps its number.
        if number < 0 and link.kind == "link" and "/" not in link.target.removeprefix("./"):
            number = int(found[1]) if (found := NUMBERED_NAME.match(link.target.removeprefix("./"))) else -1
        near = self._numbered[posixpath.dirname(note.path), number] or self._numbered[None, number]
        near = [record for record in near if not record.is_private] or near
        return near[0] if len(near) == 1 else None
