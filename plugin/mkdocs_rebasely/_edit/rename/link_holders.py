"""Mends the links to something that is renamed, in every file that may hold one."""

import json
import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from ..._model.base import Base
from ..._model.body import Body
from ..._model.files import relative_path
from ..._model.findings import UsageError
from ..._model.knowledge import Source
from ..._model.nodes import Link
from ..._model.notes import Note, SitePage
from ..._read.markdown.frontmatter import parse_document
from ..._read.markdown.positions import Positions
from ..._read.site.pages import parse_site_page
from ..._repo.problems import Problems, UnreadableError
from ..._repo.text import MARKDOWN_SUFFIXES, decode, files_ending, is_editor_litter
from ..links import has_own_destination, rename_wiki_link, retarget
from ..plan import EditPlan, unreadable
from ..source_file import Edit, SourceFile
from .hidden_links import apparent_links, hidden_links
from .relink import Relinker, is_wiki

_CANVAS = ".canvas"
_CANVAS_VALUE = re.compile(r'(?<!\\)"(file|text)"\s*:\s*("(?:[^"\\\n]|\\.)*+")')


class LinkMender(Struct, frozen=True):
    plan: EditPlan
    relinkers: Sequence[Relinker]
    """One for each thing that is renamed."""
    seen: set[Path] = set()
    """The real paths of the files that are mended. Two bases, or a symbolic link, may share one."""

    def mend(self, site_pages: dict[str, Path]) -> None:
        """Plans the edits to the links in notes and pages. Raises `UsageError`.

        `site_pages` has the site's own pages, by their paths within `docs_dir`.
        """
        knowledge = self.relinkers[0].before
        # A note that is a symbolic link comes after its target, from whose folder the links start.
        notes = [(note, base) for base in knowledge.bases for note in base.notes_with_index]
        notes.sort(key=lambda pair: (pair[1].root / pair[0].path).is_symlink())
        for note, base in notes:
            if note.is_damaged and not note.body.source:
                self._mend_unparsed(base.root / note.path, note, base)
            elif targets := self._new_targets(note, base):
                self._mend_note(base.root / note.path, note, targets)
        note_files = {base.root / note.path for note, base in notes}
        for uri, path in site_pages.items():
            if path not in note_files:
                page = SitePage(uri, relative_path(path, knowledge.root), "", Body(), path)
                self._mend_unparsed(path, page, None)
        if checked := knowledge.checked:
            for note in checked.notes:
                path = Path(os.path.normpath(checked.root / note.path))
                self._mend_unparsed(path, SitePage(note.id, note.path, "", Body(), path), None)
        for base in knowledge.bases:
            for name in sorted(_files_among_notes(base)):
                if base.root / name not in note_files:
                    self._mend_unparsed(base.root / name, Note(name, name, "note", "", Body()), base)

    def _mend_note(self, path: Path, source: Source, targets: dict[Link, str]) -> None:
        if (real := path.resolve()) not in self.seen:
            self.seen.add(real)
            file = self.plan.read(path)
            self.plan.write(path, file.edited(_edits(path, file, source.body, targets)))

    def _mend_unparsed(self, path: Path, source: Source, base: Base | None) -> None:
        """Mends a file whose text the model lacks, or names it if it has a link and can't be edited."""
        try:
            content = path.read_bytes()
        except OSError as error:
            self.plan.left.append(f"{path} can't be opened, so its links are not mended: {error.strerror}.")
            return
        text = decode(content, errors="replace").replace("\0", "")
        if path.resolve() in self.seen or not (path.suffix == _CANVAS or self._may_name_it(text)):
            return
        try:
            decode(content)
            if base and path.suffix == _CANVAS:
                self._mend_canvas(path, source, base)
                return
            source = _parsed(source, self.plan.read(path).text, base)
        except UnreadableError as error:
            has_link = any(self._new_target(link, source, base) for link in apparent_links(text))
            if has_link or (path.suffix == _CANVAS and self._may_name_it(text)):
                message = f"its links can't be mended, since {error.message}"
                raise unreadable(path, UnreadableError(error.line, message, error.hint)) from error
            return
        if targets := self._new_targets(source, base):
            self._mend_note(path, source, targets)

    def _may_name_it(self, text: str) -> bool:
        plain = unicodedata.normalize("NFC", unquote(text)).replace("\\", "").casefold()
        names = (name for one in self.relinkers for name in (one.old.name, Path(one.addresses[0]).stem))
        return any(name.casefold() in plain for name in names)

    def _mend_canvas(self, path: Path, canvas: Source, base: Base) -> None:
        """A canvas is JSON. A card shows a file, by its path within the vault, or has Markdown of its own."""
        assert base.notebook
        file, vault, edits = self.plan.read(path), base.root / base.notebook.folder, []
        positions = Positions(file.text, 1)
        new_files = {
            unicodedata.normalize("NFC", relative_path(relinker.old.file, vault)): relinker.new.file
            for relinker in self.relinkers
        }
        for found in _CANVAS_VALUE.finditer(file.text):
            span = positions.between(*found.span(2))
            try:
                value = new_value = json.loads(found[2], strict=False)
                text = SourceFile(value.encode())
            except ValueError as error:
                raise UnreadableError(span.line, "it is not valid JSON", "Mend it in Obsidian.") from error
            if found[1] == "file" and (new_file := new_files.get(unicodedata.normalize("NFC", value))):
                new_value = relative_path(new_file, vault)
            elif found[1] == "text":
                card = _parsed(canvas, text.text, base)
                targets = self._new_targets(card, base)
                new_value = text.edited(_edits(path, text, card.body, targets)).content.decode()
            if new_value != value:
                edits.append((span, json.dumps(new_value, ensure_ascii=False)))
        self.seen.add(path.resolve())
        self.plan.write(path, file.edited(edits))

    def _new_target(self, link: Link, source: Source, base: Base | None) -> str:
        return next(filter(None, (one.new_target(link, source, base) for one in self.relinkers)), "")

    def _new_targets(self, source: Source, base: Base | None) -> dict[Link, str]:
        body = source.body
        links = (*body.links, *hidden_links(body, is_site_page=isinstance(source, SitePage)))
        return {link: target for link in links if (target := self._new_target(link, source, base))}


def _parsed(source: Source, text: str, base: Base | None) -> Source:
    """A note or page with its body parsed from `text`. Raises `UnreadableError`."""
    if isinstance(source, SitePage):
        return parse_site_page(text, source.uri, source.path, source.file)
    assert base
    return replace(source, body=parse_document(text, Problems("", ""), syntax=base.format.syntax).body)


def _files_among_notes(base: Base) -> set[str]:
    """Canvases and Markdown files in the folder of notes, with those that git ignores right beside a note."""
    if not base.notebook:
        return set()
    suffixes = (*MARKDOWN_SUFFIXES, _CANVAS)
    listed = files_ending(base.files, base.notebook.folder, suffixes)
    beside = (
        posixpath.join(folder, entry.name)
        for folder in {posixpath.dirname(note.path) for note in base.notes_with_index}
        for entry in os.scandir(base.root / folder)
        if entry.name.lower().endswith(suffixes)
        and entry.is_file(follow_symlinks=False)
        and not is_editor_litter(entry.name)
    )
    return {path for path in (*listed, *beside) if "node_modules" not in path.split("/")}


def _edits(path: Path, file: SourceFile, body: Body, targets: dict[Link, str]) -> Iterator[Edit]:
    """The edits that give links their new targets. Raises `UsageError` if a link can't be edited."""
    mended, by_reference = set(), []
    for link, target in targets.items():
        if is_wiki(link):
            is_quoted = link.line < body.first_line and file.at(link.span).startswith("'")
            edits = list(rename_wiki_link(file, link, target.replace("'", "''") if is_quoted else target))
        elif has_own_destination(file, link):
            edits = list(retarget(file, link, target))
            mended.add(link.target)
        else:
            # It follows its definition, which is among the hidden links.
            by_reference.append(link)
            continue
        if not edits:
            raise _not_editable(path, link)
        yield from edits
    if link_left := next((link for link in by_reference if link.target not in mended), None):
        raise _not_editable(path, link_left)


def _not_editable(path: Path, link: Link) -> UsageError:
    return UsageError(f"{path}:{link.line}: the link can't be edited. Write it on one line.")
