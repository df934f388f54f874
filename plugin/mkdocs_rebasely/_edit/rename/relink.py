"""Works out what a link must say after a rename, so that it leads where it did."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..._model.base import Base
from ..._model.files import relative_path
from ..._model.knowledge import Knowledge, Source
from ..._model.nodes import Link
from ..._model.notes import Note, SitePage
from ..._model.resolver import FileTarget
from ..._repo.text import MARKDOWN_SUFFIXES
from .named import Named
from .new_name import NewName


class Relinker(Struct, frozen=True):
    before: Knowledge
    after: Knowledge
    """With the file under its new name, and no link changed yet."""
    old: Named
    new: NewName
    addresses: tuple[str, str]
    """The old and the new address of its page."""

    def new_target(self, link: Link, source: Source, base: Base | None) -> str:
        """What a link is to say, or nothing if it stays as it is, as one that uses an alias does."""
        if not link.target:
            return ""
        if isinstance(source, SitePage) and (address := self._new_address(link, source)):
            return address
        if self.old.kind == "component":
            return ""
        target = _file_at(self.before, link, source, base)
        folder = (source.file if isinstance(source, SitePage) else _path(base, source.path)).parent
        is_moved = isinstance(source, Note) and _path(base, source.path) == self.old.file
        if is_moved and isinstance(source, Note) and base:
            source = replace(source, path=relative_path(self.new.file, base.root))
        names = (self.old.name.casefold(), self.new.name.casefold())
        if not (is_moved or target == self.old.file or Path(link.target).stem.casefold() in names):
            return ""
        new_target = self._relative(link, target, folder, self.new.file.parent if is_moved else folder)
        if target and not new_target:
            new_target = self._by_name(link, target, source, base)
        is_same = posixpath.normpath(new_target) == posixpath.normpath(link.target)
        return "" if is_same else new_target

    def _new_address(self, link: Link, page: SitePage) -> str:
        """For a link by which one of the site's own pages names the address of the renamed page."""
        (old, new), folder = self.addresses, f"/{posixpath.dirname(page.uri)}"
        path = posixpath.normpath(posixpath.join(folder, link.target)).lstrip("/")
        if link.kind != "link" or path not in (old, old.removesuffix(".md")):
            return ""
        if posixpath.dirname(old) == posixpath.dirname(new):
            return with_name(link.target, Path(old).stem, Path(new).stem)
        new = f"/{new if path == old else new.removesuffix('.md')}"
        return new if link.target.startswith("/") else posixpath.relpath(new, folder)

    def _relative(self, link: Link, target: Path | None, old_folder: Path, new_folder: Path) -> str:
        """For a link that gives a path from its own folder, that path after the rename."""
        is_dotted = link.target.startswith(("./", "../"))
        if link.target.startswith("/") or (is_wiki(link) and not is_dotted):
            return ""
        path = Path(os.path.normpath(old_folder / unicodedata.normalize("NFC", link.target)))
        if target == self.old.file:
            stem = unicodedata.normalize("NFC", str(target.with_suffix("")))
            if str(path) not in (stem, stem + target.suffix):
                return ""
            if self.new.file.parent == target.parent:
                return with_name(link.target, self.old.name, self.new.name)
            path = self.new.file.with_suffix("") if str(path) == stem else self.new.file
        elif not (is_dotted or os.path.exists(path) or os.path.exists(f"{path}.md")):
            return ""
        elif new_folder == old_folder:
            return link.target
        relative = relative_path(path, new_folder)
        return f"./{relative}" if is_wiki(link) and not relative.startswith("../") else relative

    def _by_name(self, link: Link, target: Path, source: Source, base: Base | None) -> str:
        """The first way of naming a file that leads to it after the rename."""
        same_style = with_name(link.target, self.old.name, self.new.name) if target == self.old.file else ""
        target = self.new.file if target == self.old.file else target
        for later in self.after.bases:
            if base and (later.name, later.root) == (base.name, base.root):
                base = later
        for name in (same_style or link.target, *self._names(link, target, source, base)):
            if _file_at(self.after, replace(link, target=name), source, base) == target:
                return name
        return same_style

    def _names(self, link: Link, file: Path, source: Source, base: Base | None) -> Iterator[str]:
        """Other ways of naming a file, those in the link's own style first."""
        home = self.old.base
        is_bare = file.suffix.lower() in MARKDOWN_SUFFIXES and Path(link.target).suffix != file.suffix
        file = file.with_suffix("") if is_bare else file
        in_notebook = relative_path(file, home.root / (home.notebook.folder if home.notebook else ""))
        rooted = [
            f"/{relative_path(file, home.top)}",
            f"/{relative_path(file, home.root)}",
            f"/{in_notebook}",
        ]
        if link.target.startswith("/"):
            yield from rooted
        elif is_wiki(link) and home.name and link.target.startswith(f"{home.name}/"):
            yield home.qualified(in_notebook)
        yield in_notebook
        folder = (source.file if isinstance(source, SitePage) else _path(base, source.path)).parent
        relative = relative_path(file, folder)
        yield from (home.qualified(in_notebook), relative, f"./{relative}", *rooted)


def is_wiki(link: Link) -> bool:
    return link.kind == "wiki" or link.is_transclusion


def with_name(target: str, old: str, new: str) -> str:
    """A path or id with its last name replaced and its suffix kept, or nothing if it ends in another name."""
    folder, slash, last = target.rstrip("/").rpartition("/")
    found = re.fullmatch(rf"{re.escape(old)}(\.\w+)?", unicodedata.normalize("NFC", last), re.IGNORECASE)
    return folder + slash + new + (found[1] or "") if found else ""


def _file_at(knowledge: Knowledge, link: Link, source: Source, base: Base | None) -> Path | None:
    if isinstance(source, SitePage):
        target = knowledge.resolver.site_page_target(link, source)
    else:
        assert base
        target = knowledge.resolver.target(link, source, base)
    if isinstance(target, Note):
        return _path(knowledge.base_of[target], target.path)
    return Path(target.file) if isinstance(target, FileTarget) else None


def _path(base: Base | None, path: str) -> Path:
    assert base
    return Path(os.path.normpath(base.root / path))
