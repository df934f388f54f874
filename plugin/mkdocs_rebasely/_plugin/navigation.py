"""Puts our sections into the site's navigation, and keeps what each page shows of them small."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from .._pages import outline
from .nav_frames import NavFrames
from .pages import HOME, GeneratedPage

ALWAYS_SHOWN = 48
"""How many entries of our lists every page may carry."""
SHOWN_WHOLE = 36
"""The longest list that its own pages show whole."""
WINDOW = 12


@dataclass(frozen=True, slots=True)
class _LongList:
    section: Section
    lead: Page
    members: Sequence[Page]


class SiteNavigation:
    def __init__(self, site: outline.Outline, config: MkDocsConfig) -> None:
        self.pages: dict[outline.PageEntry, GeneratedPage] = {}
        self.frame: list[object] = []
        """What every page shows of the navigation."""
        self._frames = NavFrames()
        self._outline, self._config = site, config
        self._stand_ins: dict[File, outline.NavSection | outline.PageEntry] = {}
        self._placed: set[outline.NavSection | outline.PageEntry] = set()
        self._lists: list[_LongList] = []
        self._positions: dict[str, tuple[_LongList, int]] = {}
        self._unfolded: _LongList | None = None

    def offer_sections(self, files: Files) -> None:
        """Gives files to stand in for `nav:` entries such as `kb/`, which would otherwise not be found."""
        named: dict[str, outline.NavSection | outline.PageEntry] = {}
        for section in _sections(self._outline.sections):
            named |= dict.fromkeys(self._spellings(section.route) - named.keys(), section)
        # There are too many pages to offer each, so only those that mkdocs.yml asks for.
        if wanted := {PurePosixPath(address).as_posix() for address, _ in _entries(self._config.nav)}:
            for page in self.pages:
                stem = page.address.removesuffix(".md").removesuffix("/index")
                names = (self._spellings(stem) | self._spellings(page.address)) & wanted
                named |= dict.fromkeys(names - named.keys(), page)
        for name, ours in named.items():
            if name not in files:
                file = File.generated(self._config, name, content="", inclusion=InclusionLevel.NOT_IN_NAV)
                self._stand_ins[file] = ours
                files.append(file)

    def _spellings(self, address: str) -> set[str]:
        return {address, address.removeprefix(f"{self._outline.options.prefix}/")}

    def add_to(self, nav: Navigation, files: Files) -> None:
        for file in self._stand_ins:
            files.remove(file)
        listed = {page.file for page in _adopt(nav.items, None)}
        self._placed = {ours for file, ours in self._stand_ins.items() if file in listed}
        titles = dict(_entries(self._config.nav))
        for ours, page in self.pages.items():
            if page.file in listed:
                self._placed.add(ours)
                page.title = titles.get(page.file.src_uri) or page.title
        self._expand(nav.items)
        for section in self._outline.sections:
            if section not in self._placed:
                nav.items += self._item(section)
        nav.pages = list(_adopt(nav.items, None))
        for previous, following in pairwise(nav.pages):
            previous.next_page, following.previous_page = following, previous
        home = next((page for ours, page in self.pages.items() if ours.address == HOME), None)
        if home and home.file not in listed:
            # It is our first page over again, so it opens that page's section and defers to it.
            first = self.pages.get(next(self._outline.sections[0].pages()), home)
            home.parent, home.canonical_url = first.parent, first.canonical_url
        self._fold()
        self.frame = list(_described(nav.items))

    def arrange_for(self, page: Page) -> None:
        """Shows the page's neighbours in its own list, and only the lead of each other long list."""
        if self._unfolded:
            self._unfolded.section.children = [self._unfolded.lead]
        self._unfolded, _ = self._positions.get(page.file.src_uri, (None, 0))
        if self._unfolded:
            self._unfolded.section.children = [self._unfolded.lead, *self._window(page)]

    def around(self, page: Page) -> object:
        """What only this page shows of the navigation."""
        nearby = (page.previous_page, page.next_page, *self._window(page))
        return [(each.title, each.file.src_uri) for each in nearby if each]

    def material_sidebar(self, page: Page, whole: Callable[[], str], own_entry: Callable[[], str]) -> str:
        # The user's own templates may put anything of the page there.
        if self._unfolded and not self._config.theme.custom_dir:
            return self._frames.sidebar(page, self._unfolded.section, whole, own_entry)
        return whole()

    def _window(self, page: Page) -> Sequence[Page]:
        long_list, position = self._positions.get(page.file.src_uri, (None, 0))
        members = long_list.members if long_list else ()
        size = WINDOW if len(members) > SHOWN_WHOLE else len(members)
        start = max(min(position - size // 2, len(members) - size), 0)
        return members[start : start + size]

    def _expand(self, items: list[Any]) -> None:
        expanded = []
        for item in items:
            if isinstance(item, Page) and item.file in self._stand_ins:
                expanded += self._item(self._stand_ins[item.file], item.title or "")
                continue
            if item.children:
                self._expand(item.children)
            expanded.append(item)
        items[:] = expanded

    def _item(self, ours: outline.NavSection | outline.PageEntry, title: str = "") -> list[Any]:
        """Empty if nothing of it is published."""
        if isinstance(ours, outline.PageEntry):
            if page := self.pages.get(ours):
                page.title = title or page.title
            return [page] if page else []
        children = [item for each in ours.items if each not in self._placed for item in self._item(each)]
        if len(ours.items) == 1 and children and isinstance(children[0], Page):
            children[0].title = title or escape(ours.title)
            return children
        section = Section(title or escape(ours.title), children)
        if ours.is_list and children:
            self._lists.append(_LongList(section, children[0], children[1:]))
        return [section] if children else []

    def _fold(self) -> None:
        """The shortest lists stay whole on every page, as far as the allowance goes."""
        allowance = ALWAYS_SHOWN
        for each in sorted(self._lists, key=lambda each: len(each.members)):
            allowance -= len(each.members)
            if allowance < 0 or len(each.members) > SHOWN_WHOLE:
                each.section.children = [each.lead]
                for position, page in enumerate((each.lead, *each.members), -1):
                    self._positions[page.file.src_uri] = (each, position)


def _sections(items: Sequence[outline.NavSection | outline.PageEntry]) -> Iterator[outline.NavSection]:
    for item in items:
        if isinstance(item, outline.NavSection):
            yield item
            yield from _sections(item.items)


def _entries(entry: object, title: str = "") -> Iterator[tuple[str, str]]:
    """The addresses in `nav:`, with their titles. MkDocs passes over those of pages that a plugin made."""
    if isinstance(entry, str):
        yield entry, title
    elif isinstance(entry, list):
        for each in entry:
            yield from _entries(each)
    elif isinstance(entry, dict):
        for key, each in entry.items():
            yield from _entries(each, key)


def _described(items: Sequence[Any]) -> Iterator[object]:
    for item in items:
        yield item.title, getattr(item, "url", ""), list(_described(item.children or ()))


def _adopt(items: Sequence[StructureItem], parent: Section | None) -> Iterator[Page]:
    """Sets each item's parent, and gives the pages in order."""
    for item in items:
        item.parent = parent
        if isinstance(item, Section):
            yield from _adopt(item.children, item)
        elif isinstance(item, Page):
            yield item
