"""Plans a new name for a note, component, view or flow, with every reference to it."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from .._model.architecture import Component
from .._model.base import Base
from .._model.findings import UsageError
from .._model.knowledge import Knowledge, Source
from .._model.nodes import Link
from .._model.notes import Note, SitePage
from .._model.resolver import FileTarget, Target
from .._model.slugs import slug
from .._model.span import Span
from .._read.history.reviews import review_folder
from .._read.site.pages import parse_site_page
from .._repo.text import decode
from .links import rename_wiki_link, retarget
from .named import Named
from .numbered_titles import numbered_start, padded_like
from .plan import EditPlan
from .source_file import Edit
from .yaml_editor import Keys, Renamed, YamlEditor


class Renamer(Struct, frozen=True):
    plan: EditPlan
    knowledge: Knowledge
    old: Named
    new: str
    address: str
    """That of its page, under the old name."""

    @property
    def new_address(self) -> str:
        return f"{posixpath.dirname(self.address)}/{slug(self.new)}.md"

    @property
    def new_file(self) -> Path:
        return self.old.file.with_stem(self.new)

    def rename(self) -> None:
        """Raises `UsageError`."""
        # Links are edited by the spans that they were read with, so they come first.
        sources: list[Source] = [*self.knowledge.base_of, *self._site_pages()]
        for source in sources:
            self._rename_links(source)
        subject = self.old.subject
        if isinstance(subject, Component):
            self._rename_component(self.old.base)
            return
        if isinstance(subject, Note):
            self._rename_note(subject, self.old.base)
        self.plan.move(self.old.file, self.new_file)

    def _site_pages(self) -> Iterator[SitePage]:
        """Read in full, since loading passes over a page that has only MkDocs' own kind of link."""
        for page in self.knowledge.site_pages:
            yield parse_site_page(decode(page.file.read_bytes()), page.uri, page.path, page.file)

    def _file_of(self, source: Source) -> Path:
        return (
            source.file if isinstance(source, SitePage) else self.knowledge.base_of[source].root / source.path
        )

    def _rename_links(self, source: Source) -> None:
        names = {link: name for link in source.body.links if (name := self._new_target(link, source))}
        if not names:
            return
        file = self.plan.read(path := self._file_of(source))
        edits: list[Edit] = []
        for link, name in names.items():
            is_wiki = link.kind == "wiki"
            found = list(
                rename_wiki_link(file, link, name) if is_wiki else retarget(file, source.body, link, name)
            )
            if not found:
                raise UsageError(f"{path}:{link.line}: the link can't be edited. Write it on one line.")
            edits += found
        self.plan.write(path, file.edited(edits))

    def _new_target(self, link: Link, source: Source) -> str:
        """What a link is to say, or nothing if it stays as it is, as one that uses an alias does."""
        if isinstance(source, Note):
            target = self.knowledge.targets(source)[link]
        else:
            target = self.knowledge.resolver.site_page_target(link, source)
            if link.kind == "link" and self._names_the_page(link, source):
                return _with_name(link.target, Path(self.address).stem, slug(self.new))
        return _with_name(link.target, self.old.name, self.new) if self._is_the_file(target) else ""

    def _is_the_file(self, target: Target) -> bool:
        if isinstance(self.old.subject, Component) or not target:
            return False
        file = Path(target.file) if isinstance(target, FileTarget) else self._file_of(target)
        return file == self.old.file

    def _names_the_page(self, link: Link, page: SitePage) -> bool:
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(page.uri), link.target))
        return path.lstrip("/") in (self.address, self.address.removesuffix(".md"))

    def _rename_note(self, note: Note, base: Base) -> None:
        if base.format.has_fixed_layout:
            self._replace(self.old.file, [(["id"], dict.fromkeys((note.id, *note.aliases), self.new))])
        self._renumber(note)
        related = [*self.knowledge.predecessors.get(note, ()), self.knowledge.successors.get(note)]
        name = re.compile(rf"(?<![\w-]){re.escape(self.old.name)}(?![\w-])")
        for other in (each for each in related if each and each.body.first_line > 1 and not each.is_damaged):
            editor = YamlEditor(self.plan.read(self._file_of(other)), is_frontmatter=True)
            for key in ("superseded-by", "supersedes", "status"):
                named = filter(name.search, editor.texts([key]))
                if texts := {each: name.sub(lambda _: self.new, each) for each in named}:
                    self._replace(self._file_of(other), [([key], texts)])
        folder = (base.root / review_folder(note.id)).with_name(self.new)
        for review in base.history.reviews.get(note.path, ()):
            self.plan.move(base.root / review.path, folder / posixpath.basename(review.path))

    def _renumber(self, note: Note) -> None:
        """Gives the title the number that the new name has."""
        number, title = re.match(r"\D{0,5}([0-9]{1,9})", self.new), note.body.title
        if not (note.number and number and title) or int(number[1]) == int(note.number):
            return
        file, line = self.plan.read(self.old.file), title.span.line
        if found := numbered_start(file.lines[line - 1].lstrip("# "), note.number):
            column = file.lines[line - 1].index(found[0]) + found.start("number")
            span = Span(line, column, line, column + len(found["number"]))
            self.plan.write(self.old.file, file.edited([(span, padded_like(found["number"], number[1]))]))

    def _rename_component(self, base: Base) -> None:
        assert base.architecture
        old, new = self.old.name, {self.old.name: self.new}
        callers = [("components", each.source, "talks_to") for each in base.architecture.incoming(old)]
        places = [(keys, new) for way in callers for keys in (way, (*way, "to"))]
        self._replace(self.old.file, places, (("components", old), self.new))
        for view in (each for each in base.architecture.views if old in each.components):
            self._replace(base.root / view.path, [(["components"], new)])
        for flow in base.architecture.flows:
            if old in flow.participants and old not in flow.actors:
                self._replace(base.root / flow.path, [(["steps", "from"], new), (["steps", "to"], new)])
        for note in (each for each in base.notes if each.component == old):
            self._replace(base.root / note.path, [(["component"], new)])

    def _replace(
        self, path: Path, changes: Iterable[tuple[Keys, Mapping[str, str]]], key: Renamed | None = None
    ) -> None:
        editor = YamlEditor(self.plan.read(path), is_frontmatter=not path.suffix.lower().startswith(".y"))
        if not editor.replace(changes, key):
            raise UsageError(
                f"{path} can't be edited without changing more than the name. If a YAML alias shares "
                f"`{self.old.name}` with another value, write the two out, and run this again."
            )
        self.plan.write(path, editor.file)


def _with_name(target: str, old: str, new: str) -> str:
    """A path or id with its last name replaced and its suffix kept, or nothing if it ends in another name."""
    folder, slash, last = target.rstrip("/").rpartition("/")
    found = re.fullmatch(rf"{re.escape(old)}(\.\w+)?", unicodedata.normalize("NFC", last), re.IGNORECASE)
    return folder + slash + new + (found[1] or "") if found else ""
