"""The rest of the site as seen from one page: every link that the page makes."""

import posixpath
from collections.abc import Hashable
from dataclasses import dataclass
from urllib.parse import quote

from .._model.base import Base
from .._model.body import Link, Phrase
from .._model.knowledge import Source
from .._model.notes import Note
from .._model.patterns import Pattern
from .._model.resolver import FileTarget
from .._pages.addresses import UrlStyle
from .._pages.site import Site


@dataclass(frozen=True, slots=True)
class PageLinks:
    site: Site
    style: UrlStyle
    address: str

    def href(self, key: Hashable) -> str:
        """To the page of a note, component, view, flow or site page, or to `(base, template)`."""
        return self.to(self.site.outline.addresses[key])

    def to(self, address: str) -> str:
        return self.style.href(address, self.address)

    def note_href(self, note: Note, fragment: str = "") -> str:
        heading = note.body.heading(fragment) if fragment else None
        return f"{self.href(note)}#{quote(heading.anchor)}" if heading else self.href(note)

    def link_href(self, link: Link, source: Source) -> str:
        """Empty for a target that is missing, or is a file with no forge to show it."""
        target = self.site.knowledge.targets(source).get(link)
        if link.kind == "image":
            address = self.site.images.get(target) if isinstance(target, FileTarget) else None
            return self.to(address) if address else ""
        if isinstance(target, FileTarget):
            return self.site.forges[target.base].file(target.path, link.fragment)
        return self.note_href(target, link.fragment) if target else ""

    def pattern_href(self, base: Base, pattern: Pattern) -> str:
        """To the file or the folder that holds what a pattern matches."""
        matches = [] if pattern.is_exclusion else base.files.matching(pattern)
        if not matches:
            return ""
        named = pattern.glob.removesuffix("/**")
        is_named = named in base.files or base.files.is_folder(named)
        shared = named if is_named else posixpath.commonpath((matches[0], matches[-1]))
        return self.site.forges[base].file(shared or ".")

    def plain(self, phrase: Phrase, source: Source) -> str:
        return self.site.knowledge.plain(phrase, source)

    def summary(self, note: Note) -> str:
        return self.plain(note.body.summary, note)
