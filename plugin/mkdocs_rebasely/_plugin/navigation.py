"""Puts our sections into the site's navigation, and keeps what each page shows of them small."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page
from msgspec import Struct

from .._pages.long_lists import folded_lists, shown_around
from .._pages.outline import NavSection, Outline, PageEntry
from .._write.site_files import HOME
from .nav_frames import NavFrames
from .pages import GeneratedFile, GeneratedPage


class _LongList(Struct, frozen=True):
    section: Section
    lead: Page
    members: Sequence[Page]


class _Slot(Struct, frozen=True):
    """A place where the user's navigation names a page or section of ours, perhaps with a title."""

    name: str
    title: str


class HostNavigation:
    """The navigation as MkDocs and other plugins left it, kept so that ours can be put in again."""

    def __init__(self, nav: Navigation, config: MkDocsConfig) -> None:
        self.nav, self._titles = nav, dict(_entries(config.nav))
        self.lists: list[tuple[list[Any], list[Any]]] = []
        """Each list of items, with what it held."""
        self._keep(nav.items)
        items = [item for _, kept in self.lists for item in kept]
        self.slots = [item for item in items if isinstance(item, _Slot)]
        self.names = [slot.name for slot in self.slots] + [
            item.url for item in items if isinstance(item, Link)
        ]

    def _keep(self, items: list[Any]) -> None:
        self.lists.append((items, [self._slot(item) or item for item in items]))
        for item in items:
            if item.children:
                self._keep(item.children)

    def _slot(self, item: StructureItem) -> _Slot | None:
        if not (isinstance(item, Page) and isinstance(item.file, GeneratedFile)):
            return None
        is_retitled = not isinstance(item, GeneratedPage) or item.title != item.label
        name = item.file.src_uri
        return _Slot(name, (item.title or "") if is_retitled else self._titles.get(name, ""))


class SiteNavigation:
    """Our sections as MkDocs' navigation items."""

    def __init__(self, outline: Outline, pages: dict[PageEntry, GeneratedPage], config: MkDocsConfig) -> None:
        self._outline, self.pages, self._config = outline, pages, config
        self._frames = NavFrames()
        self._placed: set[NavSection | PageEntry] = set()
        self._lists: list[_LongList] = []
        self._positions: dict[str, tuple[_LongList, int]] = {}
        self._unfolded: _LongList | None = None
        self.named: dict[str, NavSection | PageEntry] = {}
        """What each name such as `kb/decisions` means in `nav:`."""
        for section in _sections(outline.sections):
            self.named |= dict.fromkeys(self._spellings(section.route) - self.named.keys(), section)
        # There are too many pages to name each, so only those that mkdocs.yml asks for.
        if wanted := {PurePosixPath(address).as_posix() for address, _ in _entries(config.nav)}:
            for entry in pages:
                stem = entry.address.removesuffix(".md").removesuffix("/index")
                if names := (self._spellings(stem) | self._spellings(entry.address)) & wanted:
                    self.named |= dict.fromkeys(names - self.named.keys(), entry)

    def _spellings(self, address: str) -> set[str]:
        return {address, address.removeprefix(f"{self._outline.options.prefix}/")}

    def add_to(self, host: HostNavigation) -> None:
        """Fills the places that the user has given to our pages, and puts the rest at the end."""
        nav = host.nav
        by_name = self.named | {page.file.src_uri: entry for entry, page in self.pages.items()}
        placed = {slot: by_name[slot.name] for slot in host.slots if slot.name in by_name}
        self._placed = set(placed.values())
        for items, kept in host.lists:
            items.clear()
            for item in kept:
                if not isinstance(item, _Slot):
                    items.append(item)
                elif item in placed:
                    items += self._item(placed[item], item.title)
        # A section that held only private notes goes with them. The innermost lists come last.
        emptied: set[int] = set()
        for items, kept in reversed(host.lists):
            items[:] = [item for item in items if id(item.children) not in emptied]
            if kept and not items:
                emptied.add(id(items))
        for section in self._outline.sections:
            if section not in self._placed:
                nav.items += self._item(section)
        nav.pages = list(_adopt(nav.items, None))
        for previous, following in pairwise(nav.pages):
            previous.next_page, following.previous_page = following, previous
        home = next((page for entry, page in self.pages.items() if entry.address == HOME), None)
        if home and home.entry not in self._placed:
            # It is our first page over again, so it opens that page's section and defers to it.
            first = self.pages.get(next(self._outline.sections[0].pages()), home)
            home.parent, home.canonical_url = first.parent, first.canonical_url
        self._fold()

    def arrange_for(self, page: Page | None) -> None:
        """Shows the page's neighbours in its own list, and only the lead of each other long list."""
        if self._unfolded:
            self._unfolded.section.children = [self._unfolded.lead]
        self._unfolded, position = self._positions.get(page.file.src_uri if page else "", (None, 0))
        if self._unfolded:
            members = self._unfolded.members
            shown = members[shown_around(position, len(members))]
            self._unfolded.section.children = [self._unfolded.lead, *shown]

    def shared_sidebar(
        self, page: Page, whole: Callable[[], str], own_entry: Callable[[], str], contents: str
    ) -> str:
        """Material's sidebar for a page. Within a long list, most of it is rendered only once."""
        if self._unfolded:
            own = partial(self._frames.own_entry, page, own_entry, contents)
            return self._frames.sidebar(page, self._unfolded.section, whole, own)
        return whole()

    def _item(self, ours: NavSection | PageEntry, title: str = "") -> list[Any]:
        """The navigation item for a page or section, or none if nothing of it is published."""
        if isinstance(ours, PageEntry):
            if page := self.pages.get(ours):
                page.title = title or page.title
            return [page] if page else []
        children = [item for child in ours.items if child not in self._placed for item in self._item(child)]
        if len(ours.items) == 1 and children and isinstance(children[0], Page):
            children[0].title = title or escape(ours.title)
            return children
        section = Section(title or escape(ours.title), children)
        if ours.is_list and children:
            self._lists.append(_LongList(section, children[0], children[1:]))
        return [section] if children else []

    def _fold(self) -> None:
        """Cuts the long lists down to their lead."""
        for number in folded_lists([len(long_list.members) for long_list in self._lists]):
            folded = self._lists[number]
            folded.section.children = [folded.lead]
            for position, page in enumerate((folded.lead, *folded.members), -1):
                self._positions[page.file.src_uri] = (folded, position)


def _sections(items: Sequence[NavSection | PageEntry]) -> Iterator[NavSection]:
    for item in items:
        if isinstance(item, NavSection):
            yield item
            yield from _sections(item.items)


def _entries(entry: object, title: str = "") -> Iterator[tuple[str, str]]:
    """The addresses in `nav:`, with their titles. MkDocs passes over those of pages that a plugin made."""
    if isinstance(entry, str):
        yield entry, title
    elif isinstance(entry, list):
        for item in entry:
            yield from _entries(item)
    elif isinstance(entry, dict):
        for key, value in entry.items():
            yield from _entries(value, key)


def _adopt(items: Sequence[StructureItem], parent: Section | None) -> Iterator[Page]:
    """Sets each item's parent, and yields the pages in order."""
    for item in items:
        item.parent = parent
        if isinstance(item, Section):
            yield from _adopt(item.children, item)
        elif isinstance(item, Page):
            yield item
