"""The one place that says where a link leads."""

import posixpath
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from .base import Base
from .files import relative_path
from .names import Names
from .nodes import IMAGE_SUFFIXES, Link
from .notes import Note, SitePage

_MAX_RIVALS = 4
# What other formats' tools let a link leave out.
_ENDINGS = (".md", "/index.md", "/README.md")


class FileTarget(Struct, frozen=True):
    base: Base
    path: str
    is_folder: bool

    @property
    def file(self) -> str:
        """Its absolute path, which is the same for every base that can reach it."""
        return _file(self.base, self.path)

    @property
    def is_image(self) -> bool:
        """Only these are copied into the site: a browser would run what is in an HTML file."""
        return not self.is_folder and self.path.lower().endswith(IMAGE_SUFFIXES)


Target = Note | FileTarget | None


class Resolver:
    def __init__(self, bases: Iterable[Base]) -> None:
        self._bases = tuple(bases)
        self._names = {base.name: Names(base) for base in self._bases}

    @cached_property
    def _by_file(self) -> dict[str, dict[str, Note]]:
        """The note that each base made of a file. The folders of two bases may overlap."""
        found: dict[str, dict[str, Note]] = {}
        for base in self._bases:
            for note in base.notes_with_index:
                found.setdefault(_file(base, note.path), {})[base.name] = note
        return found

    def note(self, name: str, base: Base | None, scope: str = "") -> Note | None:
        """The note that `[[name]]` means in a base, or on one of the site's own pages."""
        name = unicodedata.normalize("NFC", name)
        if base and (note := self._names[base.name].note(name, scope)):
            return note
        base_name, _, local_name = name.partition("/")
        if base_name and base_name in self._names and (note := self._names[base_name].note(local_name)):
            return note
        if base is None:
            found = list(filter(None, (names.note(name) for names in self._names.values())))
            return found[0] if len(found) == 1 else None
        return None if base.format.has_exact_links else self._note_at([name], base)

    def rivals(self, name: str, base: Base | None) -> list[str]:
        """What to write instead of a name that several notes have: the first few of them."""
        name = unicodedata.normalize("NFC", name)
        prefix, _, local_name = name.partition("/")
        asked = [(base.name, name)] if base else [(base_name, name) for base_name in self._names]
        asked += [(prefix, local_name)] if prefix and prefix in self._names else []
        found = [
            f"{base_name}/{note.id}" if base_name and not (base and base.name == base_name) else note.id
            for base_name, local in asked
            for note in self._names[base_name].claimants(local)[:_MAX_RIVALS]
        ]
        return found[:_MAX_RIVALS] if len(found) > 1 else []

    def names(self, base: Base | None) -> Iterator[str]:
        """All that a `[[link]]` could say in a base, or on one of the site's own pages."""
        yield from (
            f"{prefix}/{name}" for prefix, names in self._names.items() if prefix for name in names.all
        )
        if own := self._names.get(base.name if base else ""):
            yield from own.all

    def target(self, link: Link, note: Note, base: Base) -> Target:
        if not link.target:
            return note
        if link.kind == "wiki":
            is_exact = base.format.has_exact_links
            return self.note(link.target, base) if is_exact else self._loosely_named(link, note, base)
        target = file_target(link, note, base) if link.kind == "image" else self._at_path(link, note, base)
        if target or not base.format.syntax.is_vault or link.target.startswith(("./", "../")):
            return target
        # Obsidian also writes a path from the top of the vault, or no more of its end than is needed.
        name = link.target.lstrip("/")
        return (link.kind == "link" and self._nearest(name, note, base)) or self._attachment(name, note, base)

    def site_page_target(self, link: Link, page: SitePage) -> Target:
        """Where a `[[link]]`, an embed or a link to a file leads from one of the site's own pages."""
        if link.kind == "wiki":
            return self.note(link.target, None)
        file = site_page_file(link, page, self._bases)
        return (file and self._note_at([file.path], file.base)) or file

    def checked_page_target(self, link: Link, page: Note, base: Base) -> Target:
        """Where a link leads from a page that is only checked."""
        if not link.target:
            return page
        return self.note(link.target, None) if link.kind == "wiki" else self._at_path(link, page, base)

    def _at_path(self, link: Link, note: Note, base: Base) -> Target:
        paths = _paths(link, note, base)
        target = self._note_at(paths, base) or file_target(link, note, base)
        is_no_file = not target or (isinstance(target, FileTarget) and target.is_folder)
        if is_no_file and not base.format.has_exact_links:
            return self._note_at((path + ending for path in paths for ending in _ENDINGS), base) or target
        return target

    def _loosely_named(self, link: Link, note: Note, base: Base) -> Target:
        """By name, then as a path, then by the note's own definition, then the nearest, then a file."""
        name, names = link.target, self._names[base.name]
        if name.startswith("/"):
            target: Target = names.by_id(name[1:])
        else:
            target = None if name.startswith(("./", "../")) else self.note(name, base, note.scope)
        if not target and "/" in name:
            target = self._at_path(link, note, base)
        if not target and (defined := note.body.definitions.get(name)):
            target = self._at_path(replace(link, target=defined), note, base)
        return target or self._nearest(name, note, base) or self._attachment(name, note, base)

    def _nearest(self, name: str, note: Note, base: Base) -> Note | None:
        names = self._names[base.name]
        return self.note(name, base, note.scope) or names.nearest(unicodedata.normalize("NFC", name), note)

    def _attachment(self, name: str, note: Note, base: Base) -> FileTarget | None:
        path = self._names[base.name].attachment(name, note)
        return FileTarget(base, path, is_folder=False) if path else None

    def _note_at(self, paths: Iterable[str], base: Base) -> Note | None:
        notes = next(filter(None, (self._by_file.get(_file(base, path)) for path in paths)), {})
        return notes.get(base.name) or next(iter(notes.values()), None)


def file_target(link: Link, note: Note | SitePage, base: Base) -> FileTarget | None:
    for path in _paths(link, note, base):
        if path in base.files or base.files.is_folder(path):
            return FileTarget(base, base.files.from_root(base.files.from_top(path)), path not in base.files)
    return None


def moved_target(link: Link, note: Note, base: Base) -> str:
    """What a link to a missing file or symbol should say, if git saw that move."""
    if not (path := base.moves.linked_path(note, linked_path(link, note, base), link.fragment)):
        return ""
    if link.target.startswith("/"):
        return f"/{base.files.from_top(path)}"
    return posixpath.relpath(
        f"/{base.files.from_top(path)}", f"/{base.files.from_top(posixpath.dirname(note.path))}"
    )


def linked_path(link: Link, note: Note, base: Base) -> str:
    """The path from the root that a Markdown link names."""
    return base.files.from_root(base.files.from_top(_paths(link, note, base)[0]))


def site_page_file(link: Link, page: SitePage, bases: Iterable[Base]) -> FileTarget | None:
    """The file that a link on one of the site's own pages leads to, in the repository of any base."""
    found = (file_target(link, replace(page, path=relative_path(page.file, b.root)), b) for b in bases)
    return next(filter(None, found), None)


def _paths(link: Link, note: Note | SitePage, base: Base) -> list[str]:
    if not link.target.startswith("/"):
        return [posixpath.join(posixpath.dirname(note.path), link.target)]
    # A forge starts such a link at the top of the repository; a root below it is the next guess.
    path = link.target.lstrip("/")
    return ["../" * base.files.prefix.count("/") + path, path]


def _file(base: Base, path: str) -> str:
    return posixpath.normpath(f"{base.root.as_posix()}/{path}")


def wiki_text(link: Link, target: Target) -> str:
    """What a `[[link]]` shows."""
    if link.label or not isinstance(target, Note):
        return link.label or link.written_target
    heading = target.body.heading(link.fragment) if link.fragment else None
    if heading is None or heading is target.body.title:
        return target.title
    return f"{target.title} › {heading.text}" if link.target else heading.text
