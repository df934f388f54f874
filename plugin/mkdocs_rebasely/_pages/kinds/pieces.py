"""Small pieces that several kinds of page share."""

import posixpath
import re
from collections.abc import Iterable, Sequence

from ..._model.base import Base
from ..._model.findings import Finding
from ..._model.history import Commit
from ..._model.nodes import Code
from ..._model.notes import Note
from ..._model.patterns import Pattern
from ..._model.status import ORDINARY
from ..._model.truncate import plural, shortened
from ..elements import (
    Badge,
    Banner,
    Day,
    Detail,
    Element,
    Elements,
    Entries,
    Fact,
    Folded,
    ForgeLink,
    Listing,
    NoteLink,
    PageLink,
    Piece,
    Prose,
    Section,
    SourceLink,
    Text,
)
from ..site import Site

MAP_LACKS = "What the map lacks"
_MAX_MINOR_CHANGES = 20
_MAX_PROBLEMS = 20
_MAX_SUBJECT_LENGTH = 100
_MAX_SUMMARY_LENGTH = 120


def joined(pieces: Iterable[Piece], separator: str = " ") -> list[Piece]:
    return [item for piece in pieces for item in (separator, piece)][1:]


def first_pieces(pieces: Sequence[Piece], count: int, separator: str = " ") -> list[Piece]:
    """Such as "a b and 3 more"."""
    rest = [f" and {len(pieces) - count:,} more"] if len(pieces) > count else []
    return [*joined(pieces[:count], separator), *rest]


def text(words: str) -> Text:
    """Plain words as the value of a fact or a cell, which is empty if they are."""
    return [words] if words else []


def badge(word: str | None) -> Text:
    return [Badge(word, word)] if word else []


def detail(*pieces: Piece) -> Text:
    return [Detail(pieces)] if any(pieces) else []


def with_code(message: str) -> Text:
    """The text of a finding, which quotes names in backticks."""
    return [Code(part) if n % 2 else part for n, part in enumerate(re.split("`([^`]+)`", message))]


def component_link(base: Base, name: str) -> Text:
    return [PageLink(base.components.get(name), name)] if name else []


def file_link(site: Site, base: Base, path: str, line: int = 0) -> ForgeLink:
    url = site.forges[base].file(path, f"L{line}" if line else "") if path in base.files else ""
    return ForgeLink(url, Code(f"{path}:{line}" if line else path))


def source_fact(site: Site, base: Base, path: str) -> Fact:
    forge = site.forges[base]
    return Fact("Source", [SourceLink(path, forge.file(path), forge.edit(path))])


def pattern_links(site: Site, base: Base, patterns: Iterable[Pattern]) -> Text:
    """Each leads to the file or the folder that holds what its pattern matches."""

    def url(pattern: Pattern) -> str:
        matches = [] if pattern.is_exclusion else base.files.matching(pattern)
        if not matches:
            return ""
        named = pattern.glob.removesuffix("/**")
        is_named = named in base.files or base.files.is_folder(named)
        shared = named if is_named else posixpath.commonpath((matches[0], matches[-1]))
        return site.forges[base].file(shared or ".")

    return joined(ForgeLink(url(pattern), Code(pattern.text)) for pattern in patterns)


def status_mark(note: Note) -> Text:
    """A badge for a note that is not simply in force. Some statuses are marked by the link itself."""
    return [] if note.mark or note.status in ORDINARY else [" ", *badge(note.status)]


def stale_mark(base: Base, note: Note) -> Text:
    return [" ", *badge("stale")] if base.state(note) == "stale" else []


def last_review(base: Base, note: Note) -> Text:
    day, reviewer = base.last_review(note)
    return [Day(day), f" by {reviewer}" if reviewer else ""] if day else []


def minor_changes(site: Site, base: Base, note: Note) -> Text:
    """The files whose changes `stale_on` passed over, each with the reason."""
    changes = freshness.minor_changes if (freshness := base.freshness(note)) else []
    reasons = list({(change.path, change.minor_because): None for change in changes})
    pieces: list[Piece] = []
    for path, reason in reasons[:_MAX_MINOR_CHANGES]:
        pieces += ", ", file_link(site, base, path), f" ({reason})"
    more = len(reasons) - _MAX_MINOR_CHANGES
    listed = [*pieces[1:], *text(f" and {more:,} more" if more > 0 else "")]
    return [Folded(plural(len(reasons), "file"), listed)] if len(reasons) > 1 else listed


def freshness_details(site: Site, base: Base, note: Note) -> Text:
    """A line for a note's minor changes and one for its last review, where it has them."""
    lines = {"Minor: ": minor_changes(site, base, note), "Reviewed on ": last_review(base, note)}
    return [Detail([label, *line]) for label, line in lines.items() if line]


def commit_line(site: Site, base: Base, commit: Commit) -> Text:
    sha = ForgeLink(site.forges[base].commit(commit.sha), Code(commit.sha[:7]))
    return [sha, f" {shortened(commit.subject, _MAX_SUBJECT_LENGTH)}"]


def note_card(site: Site, base: Base, note: Note) -> Text:
    summary = shortened(site.knowledge.summary(note), _MAX_SUMMARY_LENGTH)
    return [NoteLink(note, has_preview=False), *status_mark(note), *stale_mark(base, note), *detail(summary)]


def finding_list(findings: Iterable[Finding]) -> Entries:
    def entry(finding: Finding) -> Text:
        advice = Detail([Code(f"{finding.path}:{finding.line}"), " ", *with_code(finding.hint)])
        return [Badge(finding.severity, finding.rule), " ", *with_code(finding.message), advice]

    return Entries(list(map(entry, findings)), "findings")


def problems_banner(problems: Sequence[Finding], base: Base | None) -> Banner | None:
    if not problems:
        return None
    blocks: list[Element] = [finding_list(problems[:_MAX_PROBLEMS])]
    if len(problems) > _MAX_PROBLEMS:
        blocks.append(Prose([PageLink((base, "health"), "The health page lists them all.")]))
    return Banner("problems", f"{plural(len(problems), 'problem')} to fix", blocks)


def section(
    title: str, anchor: str, content: Entries | Listing, *before: Element, level: int = 2
) -> Elements:
    """A section for a list or a table, or nothing if that is empty."""
    is_empty = not (content.items if isinstance(content, Entries) else content.rows)
    return [] if is_empty else [Section(title, anchor, [*before, content], level)]
