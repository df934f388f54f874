"""Tells the findings that the site may show from those that only its authors get."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from .._model.base import Base
from .._model.findings import Finding, Severity
from .._model.knowledge import Knowledge


class Findings(Struct, frozen=True, dict=True):
    public: tuple[Finding, ...]
    private: tuple[Finding, ...] = ()
    """Those that lie in a private note, or that would not arise without one."""
    in_pages: tuple[Finding, ...] = ()
    """Those of the pages that are checked but not published."""

    @property
    def all(self) -> tuple[Finding, ...]:
        return tuple(sorted((*self.public, *self.private, *self.in_pages), key=Finding.report_order))

    @property
    def of_build(self) -> tuple[Finding, ...]:
        """What a build's log shows: of the private ones, only why it fails or leaves a note out."""
        needed = (f for f in self.private if f.severity is not Severity.INFO or f.rule == "held-back")
        return Findings(self.public, tuple(needed), self.in_pages).all

    @cached_property
    def by_path(self) -> Mapping[str, Sequence[Finding]]:
        """The findings that a build's log shows, by their paths."""
        found = defaultdict(list)
        for finding in self.of_build:
            found[finding.path].append(finding)
        return dict(found)

    def with_pages(self, checked: Base, found: Sequence[Finding]) -> "Findings":
        """Adds the findings of the checked pages, and takes those off the site that are in its own pages."""
        paths = {checked.reported_path(page.path) for page in checked.notes}
        dead = {(finding.path, finding.subject) for finding in found if finding.rule == "dead-reference"}
        moved = (
            finding
            for finding in self.public
            if finding.path in paths
            and not (finding.rule == "missing-file" and (finding.path, finding.subject) in dead)
        )
        known = set(self.public)
        return Findings(
            tuple(finding for finding in self.public if finding.path not in paths),
            self.private,
            (*moved, *(finding for finding in found if finding not in known)),
        )


def split_findings(in_all: Sequence[Finding], in_public: Sequence[Finding], knowledge: Knowledge) -> Findings:
    """Compares the checks of all the knowledge with those of its public part.

    A finding is public if both make it. It then has the words of the second, which can name nothing private.
    """
    same_text, twins = set(in_public), defaultdict[tuple[str, str, str], list[Finding]](list)
    for finding in in_public:
        twins[finding.rule, finding.path, finding.subject].append(finding)
    public, rest = dict[Finding, None](), []
    for finding in in_all:
        if finding in same_text:
            public[finding] = None
        elif found := twins.get((finding.rule, finding.path, finding.subject)):
            nearest = min(found[:20], key=lambda twin: abs(twin.line - finding.line))
            public[replace(nearest, line=finding.line)] = None
        else:
            rest.append(finding)
    return Findings(tuple(public), tuple(_at_their_levels(rest, knowledge)))


def _at_their_levels(findings: Sequence[Finding], knowledge: Knowledge) -> list[Finding]:
    """A draft may be unfinished, so its faults are notices, and its notices are dropped.

    The rules of .rebasely hold for every note, and so do those of a note that is held back only in doubt.
    """
    strict = {base.name for base in knowledge.bases if base.format.has_fixed_layout}
    pages = {page.path for page in knowledge.site_pages}
    doubted = {
        base.reported_path(note.path) for note, base in knowledge.base_of.items() if note.privacy == "unknown"
    }
    kept = []
    for finding in findings:
        if finding.severity is Severity.INFO and not (
            finding.rule == "held-back" and finding.path in doubted
        ):
            continue
        is_binding = finding.path in doubted or (finding.base in strict and finding.path not in pages)
        kept.append(finding if is_binding else replace(finding, level=Severity.INFO))
    return kept
