"""Which pages a site has, and how they are arranged."""

import posixpath
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct, field

from .._model.architecture import Architecture, Component, Flow, View
from .._model.base import Base
from .._model.knowledge import Knowledge
from .._model.notes import Group, Note, Notebook, SitePage
from .._model.options import Options
from .addresses import Addresses

BACKLINKS_SHOWN = 12
"""A note with more has a page for them, so that its own stays small."""

LLMS_INDEX = "llms.txt"
LLMS_FULL = "llms-full.txt"
MODEL = "rebasely.json"
MODEL_SCHEMA = "rebasely.schema.json"

Subject = Note | Group | Component | View | Flow | None


class PageEntry(Struct, frozen=True, eq=False):
    """One page in the outline. `make_page` gives what it says."""

    address: str
    title: str
    kind: str
    base: Base | None = None
    subject: Subject = None
    source: str = ""
    """The file to edit, relative to the root of its base."""
    label: str = ""
    """What the navigation calls it, if not its title."""


class NavSection(Struct, frozen=True, eq=False):
    title: str
    route: str
    """What a `nav:` entry calls it, less the closing slash."""
    items: Sequence["PageEntry | NavSection"]
    is_list: bool = False
    """It can be of any length, and its first page links to all the others."""

    def pages(self) -> Iterator[PageEntry]:
        for item in self.items:
            if isinstance(item, NavSection):
                yield from item.pages()
            else:
                yield item


class Outline(Struct, eq=False):
    """Every page of a site, with its address and its place in the navigation.

    `addresses` knows a page by its subject, or else by its base and the name of its kind.
    """

    knowledge: Knowledge
    options: Options
    own_pages: Mapping[SitePage, str] = {}
    """Where each of the site's own pages goes."""
    addresses: Addresses = field(default_factory=Addresses)
    pages: list[PageEntry] = []
    sections: list[NavSection] = []

    def __post_init__(self) -> None:
        for page, address in self.own_pages.items():
            self.addresses.share(page, address)
        bases = self.knowledge.bases
        if not bases:
            return
        if not bases[0].name:
            self.sections = self._base_sections(bases[0])
            return
        landing = self._fixed(None, "kb", "Knowledge bases", "bases", is_list=True)
        self.sections = [NavSection(landing.title, self.folder(None, "kb"), [landing])]
        for base in bases:
            sections = self._base_sections(base)
            items = sections[0].items if len(sections) == 1 else sections
            self.sections.append(NavSection(base.name, self.folder(base), items))
            self.addresses.share(base, next(self.sections[-1].pages()).address)

    def folder(self, base: Base | None, route: str = "") -> str:
        return "/".join(filter(None, (self.options.prefix, base.name if base else "", route)))

    def machine_readable_addresses(self) -> Iterator[str]:
        """The addresses of the files for programs, each note's Markdown copy among them."""
        yield from (self.folder(None, name) for name in (LLMS_INDEX, LLMS_FULL, MODEL, MODEL_SCHEMA))
        yield from (self.addresses[note] for note in self.knowledge.base_of)

    def front_page(self, base: Base) -> PageEntry:
        return next(page for section in self.sections for page in section.pages() if page.base is base)

    def _base_sections(self, base: Base) -> list[NavSection]:
        # The fixed pages come first, so that no note can take their addresses.
        health = self._fixed(base, "kb/health", "Health", "health")
        parts: list[tuple[str, str, list[PageEntry | NavSection]]] = []
        if base.notebook:
            parts.append(("Knowledge", "kb", self._notebook(base, base.notebook)))
        if base.architecture:
            parts.append(("Architecture", "architecture", self._architecture(base, base.architecture)))
        if base.workflows:
            parts.append(
                (
                    "Workflows",
                    "workflows",
                    [self._fixed(base, "workflows", "Workflows", "workflows", is_list=True)],
                )
            )
        parts[0][2].append(health)
        if self.options.compare_to:
            parts.append(
                ("Changes", "changes", [self._fixed(base, "changes", "Changes", "changes", is_list=True)])
            )
        return [NavSection(title, self.folder(base, route), items) for title, route, items in parts]

    def _notebook(self, base: Base, notebook: Notebook) -> list[PageEntry | NavSection]:
        folder, index = self.folder(base, "kb"), notebook.index
        address = self.addresses.allot((base, "notebook"), folder, is_list=True)
        title, source = (index.title, index.path) if index else (base.name or "Knowledge base", "")
        overview = self._add(PageEntry(address, title, "notebook", base, index, source, "Overview"))
        if index:
            self.addresses.share(index, address)
        note_map = [self._fixed(base, "kb/map", "Map of notes", "note-map")] if notebook.notes else []
        lists: dict[str, list[PageEntry]] = {}
        for group in notebook.groups:
            address = self.addresses.allot((base, group), folder, *group.route.split("/"), is_list=True)
            title = "Decision log" if group.is_decision_log and group.route == "decisions" else group.title
            things = group.route if base.format.has_fixed_layout else "notes"
            label = "Decision log" if group.is_decision_log else f"All {things}"
            lists[group.route] = [self._add(PageEntry(address, title, "group", base, group, label=label))]
        self._allot(folder, ((note, note.route.split("/")) for note in notebook.notes))
        for note in notebook.notes:
            lists[note.group].append(
                self._add(PageEntry(self.addresses[note], note.title, "note", base, note, note.path))
            )
            if len(self.knowledge.backlinks(note)) > BACKLINKS_SHOWN:
                stem = self.addresses[note].removesuffix(".md")
                address = self.addresses.allot((note, "backlinks"), stem, "backlinks")
                self._add(PageEntry(address, f"Links to {note.title}", "backlinks", base, note))
        sections = (self._list(group.title, lists[group.route]) for group in notebook.groups)
        return [overview, *sections, *note_map]

    def _architecture(self, base: Base, architecture: Architecture) -> list[PageEntry | NavSection]:
        source = architecture.path if architecture.path in base.files else ""
        address = self.addresses.allot(
            (base, "architecture"), self.folder(base, "architecture"), is_list=True
        )
        self.addresses.share(architecture, address)
        items: list[PageEntry | NavSection] = [
            self._add(PageEntry(address, "Architecture", "architecture", base, None, source, "System map"))
        ]
        kinds: dict[str, Sequence[Component | View | Flow]] = {
            "component": list(architecture.components.values()),
            "view": architecture.views,
            "flow": architecture.flows,
        }
        for kind, subjects in kinds.items():
            if not subjects:
                continue
            route, title = f"architecture/{kind}s", f"{kind.capitalize()}s"
            pages = [self._fixed(base, route, title, f"{kind}s", is_list=True, label=f"All {kind}s")]
            self._allot(self.folder(base, route), ((subject, [subject.name]) for subject in subjects))
            for subject in subjects:
                name = subject.title if isinstance(subject, Flow) else subject.name
                pages.append(
                    self._add(PageEntry(self.addresses[subject], name, kind, base, subject, subject.path))
                )
            items.append(self._list(title, pages))
        return items

    def _allot(self, folder: str, named: Iterable[tuple[Hashable, list[str]]]) -> None:
        # Of names that differ only in case, the lower-case one keeps the plain address whatever their order.
        for key, names in sorted(named, key=lambda pair: pair[1], reverse=True):
            self.addresses.allot(key, folder, *names)

    def _fixed(
        self,
        base: Base | None,
        route: str,
        title: str,
        kind: str,
        *,
        is_list: bool = False,
        label: str = "",
    ) -> PageEntry:
        address = self.addresses.allot((base, kind), self.folder(base, route), is_list=is_list)
        return self._add(PageEntry(address, title, kind, base, label=label))

    def _add(self, page: PageEntry) -> PageEntry:
        self.pages.append(page)
        return page

    def _list(self, title: str, pages: list[PageEntry]) -> NavSection:
        return NavSection(title, posixpath.dirname(pages[0].address), pages, is_list=True)
