"""All that pages and exports are made from, with the look-ups that they share."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from .._model.architecture import Component, Connection, Flow, View
from .._model.base import Base
from .._model.code import Evidence
from .._model.embeds import Embeds
from .._model.findings import Finding, Severity
from .._model.knowledge import Knowledge
from .._model.notes import Group, Note, SitePage
from .._model.passages import Related, Rereading
from .._model.rereading import Rereadings
from .._model.resolver import FileTarget
from .._model.slugs import digest, slug
from .elements import Page
from .forge import Forge
from .note_graph import NoteGraph
from .outline import Outline, PageEntry

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


class Site(Struct, frozen=True, eq=False, dict=True):
    outline: Outline
    findings: Sequence[Finding]
    forges: Mapping[Base, Forge]

    @cached_property
    def note_pages(self) -> dict[Note, Page]:
        """Those made so far. A build writes each three times: as HTML, as Markdown and into llms-full.txt."""
        return {}

    @property
    def knowledge(self) -> Knowledge:
        return self.outline.knowledge

    @cached_property
    def images(self) -> Mapping[FileTarget, str]:
        """The address of each image that a note shows, and that may be published."""
        refused = {
            (base, finding.path)
            for base in self.knowledge.bases
            for finding in base.findings
            if finding.rule in ("unreadable", "limit", "held-back")
        }
        return {
            target: _image_address(target, self.outline.folder(base, "kb/_images"))
            for note, base in self.knowledge.base_of.items()
            for link, target in self.knowledge.targets(note).items()
            if link.kind == "image" and isinstance(target, FileTarget) and target.is_image
            if (base, target.path) not in refused
        }

    @cached_property
    def graph(self) -> NoteGraph:
        return NoteGraph(self.knowledge)

    @cached_property
    def embeds(self) -> Embeds:
        return Embeds(self.knowledge)

    def page_at(self, target: FileTarget) -> SitePage | None:
        """The site's own page that a file of the repository is published as."""
        return self._site_pages.get(target.file)

    @cached_property
    def own_pages(self) -> Mapping[str, SitePage]:
        """The site's own pages, by their paths in `docs_dir`."""
        return {page.uri: page for page in self.knowledge.site_pages}

    @cached_property
    def _site_pages(self) -> dict[str, SitePage]:
        return {page.file.as_posix(): page for page in self.knowledge.site_pages}

    def notes_in(self, base: Base, group: Group) -> Sequence[Note]:
        return self._notes_by_group.get((base, group.route), ())

    def notes_about(self, base: Base, component: Component) -> Sequence[Note]:
        return self._notes_by_component.get((base, component.name), ())

    def views_with(self, base: Base, component: Component) -> list[View]:
        views = base.architecture.views if base.architecture else ()
        return [view for view in views if component.name in view.components]

    def flows_through(self, base: Base, component: Component) -> list[Flow]:
        flows = base.architecture.flows if base.architecture else ()
        return [flow for flow in flows if component.name in flow.participants]

    def evidence_for(self, base: Base, connection: Connection) -> Sequence[Evidence]:
        return self._evidence.get((base, connection.source, connection.target), ())

    def stale_notes(self, base: Base) -> list[Note]:
        return [note for note in base.notes if base.state(note) == "stale"]

    def rereading(self, note: Note) -> Rereading:
        """What to read again for a stale note. Its finding has that already, unless it is switched off."""
        base = self.knowledge.base_of[note]
        return self._found_rereadings.get((base.name, base.reported_path(note.path))) or self._rereadings.of(
            note
        )

    def subject_of(self, related: Related) -> Note | Flow:
        return self._subjects_by_path[related.path]

    @cached_property
    def _rereadings(self) -> Rereadings:
        return Rereadings(self.knowledge)

    @cached_property
    def _found_rereadings(self) -> dict[tuple[str, str], Rereading]:
        return {(found.base, found.path): found.rereading for found in self.findings if found.rereading}

    @cached_property
    def _subjects_by_path(self) -> dict[str, Note | Flow]:
        return {
            page.base.reported_path(page.source): page.subject
            for page in self.outline.pages
            if page.base and isinstance(page.subject, Note | Flow)
        }

    def coverage(self, base: Base) -> list[tuple[Component, list[str], list[str]]]:
        """Each component that owns files besides tests, with those and the ones that no concept describes."""
        lists = {
            tuple(pattern.text for pattern in note.describes): note
            for note in base.notes
            if note.type == "concept"
        }
        described = {path for note in lists.values() for path in base.files.select(note.describes)}
        owned = (
            (component, [path for path in base.files.select(component.owns) if path not in base.code.tests])
            for component in base.components.values()
        )
        return [
            (component, files, [path for path in files if path not in described])
            for component, files in owned
            if files
        ]

    def findings_in(self, base: Base) -> Sequence[Finding]:
        return [finding for finding in self.findings if finding.base in (base.name, "")]

    def is_first(self, page: PageEntry) -> bool:
        """Whether it is the first page of its base, or the list of bases. The site's home may be a copy."""
        return page.base is None or page.kind == self._front_pages[page.base].kind

    def problems_on(self, page: PageEntry) -> Sequence[Finding]:
        """The errors and warnings that a reader of the page should see."""
        if page.base is None:
            return self.findings_without_page
        if isinstance(page.subject, Component):
            return self._problems_by_component.get((page.base.name, page.subject.name), ())
        own = self._problems_by_path.get(page.base.reported_path(page.source), []) if page.source else []
        is_front, architecture = self.is_first(page), page.base.architecture
        if architecture and architecture.is_damaged and isinstance(page.subject, View | Flow):
            # It is why the page can't say what its components are.
            own = self._problems_by_path.get(page.base.reported_path(architecture.path), []) + own
        if not (is_front or page.kind == "architecture"):
            return own
        others = (finding for finding in self.findings_without_page if finding.base in (page.base.name, ""))
        return own + [finding for finding in others if is_front or not finding.path.lower().endswith(".md")]

    @cached_property
    def _problems(self) -> list[Finding]:
        # A stale note has a banner instead.
        return [
            finding
            for finding in self.findings
            if finding.severity is not Severity.INFO and finding.rule != "stale"
        ]

    @cached_property
    def _problems_by_path(self) -> dict[str, list[Finding]]:
        return _index((finding.path, finding) for finding in self._problems)

    @cached_property
    def _problems_by_component(self) -> dict[tuple[str, str], list[Finding]]:
        return _index(((finding.base, finding.component), finding) for finding in self._problems)

    @cached_property
    def findings_without_page(self) -> list[Finding]:
        """The errors and warnings in files that have no page of ours, such as code and its settings."""
        sources = {
            page.base.reported_path(page.source) for page in self.outline.pages if page.base and page.source
        }
        return [finding for finding in self._problems if finding.path not in sources]

    @cached_property
    def _front_pages(self) -> dict[Base, PageEntry]:
        return {base: self.outline.front_page(base) for base in self.knowledge.bases}

    @cached_property
    def components_with_missing_files(self) -> dict[Base, list[Component]]:
        return {
            base: [
                component
                for component in base.components.values()
                if any(
                    not pattern.is_exclusion and not base.files.matching(pattern)
                    for pattern in component.owns
                )
            ]
            for base in self.knowledge.bases
        }

    @cached_property
    def _notes_by_group(self) -> dict[tuple[Base, str], list[Note]]:
        return self._notes_by(lambda note: note.group)

    @cached_property
    def _notes_by_component(self) -> dict[tuple[Base, str], list[Note]]:
        return self._notes_by(lambda note: note.component)

    @cached_property
    def _evidence(self) -> dict[tuple[Base, str, str], list[Evidence]]:
        bases = self.knowledge.bases
        return _index(
            ((base, evidence.source, evidence.target), evidence)
            for base in bases
            for evidence in base.code.evidence
        )

    def _notes_by(self, key: Callable[[Note], str]) -> dict[tuple[Base, str], list[Note]]:
        return _index(((base, key(note)), note) for base in self.knowledge.bases for note in base.notes)


def _index(pairs: Iterable[tuple[K, T]]) -> dict[K, list[T]]:
    index = defaultdict(list)
    for key, value in pairs:
        index[key].append(value)
    return dict(index)


def _image_address(image: FileTarget, folder: str) -> str:
    stem, suffix = posixpath.splitext(posixpath.basename(image.path))
    return f"{folder}/{digest(image.path)}/{slug(stem)}{suffix.lower()}"
