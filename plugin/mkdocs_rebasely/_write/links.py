"""Gives the address of each link that one page or file makes."""

from collections.abc import Hashable
from typing import Literal
from urllib.parse import quote

from msgspec import Struct

from .._model.architecture import Architecture
from .._model.excerpts import Excerpt
from .._model.nodes import Link
from .._model.notes import Note, SitePage
from .._model.resolver import FileTarget, Target
from .._pages.addresses import UrlStyle, relative_url
from .._pages.site import Site


class PageLinks(Struct, frozen=True, eq=False):
    site: Site
    address: str
    """That of the page or file, from which relative links start."""
    output: Literal["html", "copy", "export", "repository"] = "html"
    """A page of the site; a Markdown copy in the site, which links to notes as Markdown; a page of an
    export, in which all are Markdown; or text for an agent, which links to paths in the repository.
    """
    style: UrlStyle = UrlStyle.DIRECTORY
    """The addresses of the site's HTML pages."""
    site_url: str = ""
    """With it, links are absolute. It ends in a slash."""
    _hrefs: dict[Hashable, str] = {}

    def to(self, address: str, *, is_file: bool = False) -> str:
        """The link to an address of the site. `is_file` keeps a `.md` as it is."""
        url = (UrlStyle.MARKDOWN if is_file or self.output == "export" else self.style).url(address)
        if self.site_url:
            return self.site_url + url
        return relative_url(
            url, (self.style if self.output == "html" else UrlStyle.MARKDOWN).url(self.address)
        )

    def href(self, key: Hashable) -> str:
        """The link to the page that the outline's addresses know by a key."""
        if key not in self._hrefs:
            self._hrefs[key] = self._href(key)
        return self._hrefs[key]

    def _href(self, key: Hashable) -> str:
        if self.output == "repository" and isinstance(key, Note):
            return quote(self.site.knowledge.base_of[key].reported_path(key.path))
        if self.output == "export" and isinstance(key, SitePage):
            return self.to(key.uri)
        return self.to(
            self.site.outline.addresses[key], is_file=self.output == "copy" and isinstance(key, Note)
        )

    def note_href(self, note: Note, fragment: str = "") -> str:
        anchor, title = note.body.anchor(fragment), note.body.title
        # Other hosts give a title an anchor of their own.
        if not anchor or (self.output in ("copy", "export") and title and anchor == title.anchor):
            return self.href(note)
        is_here = self.output == "export" and self.site.outline.addresses[note] == self.address
        return f"{'' if is_here else self.href(note)}#{quote(anchor)}"

    def link_href(self, link: Link, target: Target) -> str:
        """Where a link in a note leads. Empty if its target is missing, or is a file that no forge shows."""
        if link.url or not isinstance(target, FileTarget):
            return link.url or (self.note_href(target, link.fragment) if isinstance(target, Note) else "")
        excerpt = self.site.knowledge.excerpts.get(link)
        place = excerpt.fragment if link.fragment and isinstance(excerpt, Excerpt) else link.fragment
        fragment = f"#{quote(place)}" if place else ""
        if self.output == "repository":
            return quote(target.base.reported_path(target.path)) + fragment
        if link.kind == "image":
            return self.to(self.site.images[target]) if target in self.site.images else ""
        if not link.lines and (page := self.site.page_at(target)):
            return self.href(page) + fragment
        part = None if link.lines else self.site.embeds.map_part(target)
        url = self.site.forges[target.base].file(target.path, place)
        return (
            self.href(part.subject) if part and not (url and isinstance(part.subject, Architecture)) else url
        )


def shown_path(link: Link, target: Target) -> str:
    """The path to show after a link to a file that no forge shows, unless its label has it already."""
    if not isinstance(target, FileTarget) or target.path == "." or target.path in link.label:
        return ""
    return f"{target.path}#{link.fragment}" if link.fragment else target.path
