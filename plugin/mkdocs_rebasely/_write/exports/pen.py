"""The rest of the site as seen from one Markdown file: every link that the file makes."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from urllib.parse import quote

from ..._model.base import Base
from ..._model.body import Link, Phrase
from ..._model.knowledge import Source
from ..._model.notes import Note, SitePage
from ..._model.patterns import Pattern
from ..._model.resolver import FileTarget, Target, wiki_text
from ..._pages.addresses import UrlStyle, relative_url
from ..._pages.site import Site
from ..links import PageLinks
from .text import code, escape, link


@dataclass(frozen=True)
class Pen:
    """It remembers its links, since one with a `url` serves any number of files."""

    site: Site
    address: str
    style: UrlStyle = UrlStyle.MARKDOWN
    """Of the pages that are not notes. A note is always linked as Markdown."""
    url: str = ""
    """The site's own, ending in a slash, or `TOP`. Without it, links are relative."""
    _hrefs: dict[Hashable, str] = field(default_factory=dict)
    _notes: dict[Source, str] = field(default_factory=dict)
    _wiki_links: dict[tuple[Target, str, str, str], str] = field(default_factory=dict)

    @property
    def is_export(self) -> bool:
        """Whether the file is for another host to render, and not for a program to read."""
        return self.style is UrlStyle.MARKDOWN

    def to_file(self, address: str) -> str:
        return self._from_top(UrlStyle.MARKDOWN.url(address))

    def to_page(self, address: str) -> str:
        return self._from_top(self.style.url(address))

    def href(self, key: Hashable) -> str:
        if key not in self._hrefs:
            self._hrefs[key] = self._href(key)
        return self._hrefs[key]

    def _href(self, key: Hashable) -> str:
        if isinstance(key, SitePage) and self.is_export:
            return self.to_file(key.uri)
        address = self.site.outline.addresses[key]
        return self.to_file(address) if isinstance(key, Note) else self.to_page(address)

    def link_href(self, written: Link, target: Target) -> str:
        """Empty for a target that is missing, or is a file with no forge to show it."""
        if written.kind == "image":
            address = self.site.images.get(target) if isinstance(target, FileTarget) else None
            return self.to_file(address) if address else ""
        if isinstance(target, FileTarget):
            return self.site.forges[target.base].file(target.path, written.fragment)
        return self.heading_href(target, written.fragment) if target else ""

    def heading_href(self, note: Note, fragment: str) -> str:
        heading = note.body.heading(fragment)
        if heading is None or (heading is note.body.title and note.body.title_html):
            return self.href(note)
        is_here = self.is_export and self.site.outline.addresses[note] == self.address
        return f"{'' if is_here else self.href(note)}#{quote(heading.anchor)}"

    def link(self, key: Hashable, text: str) -> str:
        return link(escape(text), self.href(key))

    def note(self, note: Source) -> str:
        """A link that says so if its note is not in force."""
        if note not in self._notes:
            mark = (
                f" ({escape(note.effective_status)})"
                if isinstance(note, Note) and not note.is_in_force
                else ""
            )
            self._notes[note] = self.link(note, note.title) + mark
        return self._notes[note]

    def wiki_link(self, written: Link, target: Target) -> str:
        key = (target, written.target, written.fragment, written.label)
        if key not in self._wiki_links:
            self._wiki_links[key] = self._wiki_link(written, target)
        return self._wiki_links[key]

    def _wiki_link(self, written: Link, target: Target) -> str:
        text = escape(wiki_text(written, target))
        if not isinstance(target, Note):
            return link(text, self.link_href(written, target)) if target else f"{text} (missing)"
        return link(text, self.heading_href(target, written.fragment), "Superseded" * target.is_superseded)

    def in_place_of_href(self, written: Link, target: Target) -> str:
        """What follows the label of a link that leads nowhere."""
        if not isinstance(target, FileTarget):
            return " (missing)"
        path = f"{target.path}#{written.fragment}" if written.fragment else target.path
        return "" if target.path == "." or target.path in written.label else f" ({code(path)})"

    def component(self, base: Base, name: str) -> str:
        component = base.components.get(name)
        return self.link(component, name) if component else escape(name)

    def file(self, base: Base, path: str, line: int = 0) -> str:
        href = self.site.forges[base].file(path, f"L{line}" if line else "") if path in base.files else ""
        return link(code(f"{path}:{line}" if line else path), href)

    def patterns(self, base: Base, patterns: Iterable[Pattern]) -> str:
        here = PageLinks(self.site, self.style, self.address)
        # A program has more use for the pattern than for an address.
        return ", ".join(
            link(code(each.text), here.pattern_href(base, each) if self.is_export else "")
            for each in patterns
        )

    def plain(self, phrase: Phrase, source: Source) -> str:
        return PageLinks(self.site, self.style, self.address).plain(phrase, source)

    def summary(self, note: Note) -> str:
        return self.plain(note.body.summary, note)

    def _from_top(self, url: str) -> str:
        return self.url + url if self.url else relative_url(url, UrlStyle.MARKDOWN.url(self.address))
