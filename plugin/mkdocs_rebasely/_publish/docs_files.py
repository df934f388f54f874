"""Says which files of `docs_dir` may not be copied into the site as they are."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from .._model.files import relative_path
from .._model.knowledge import Knowledge
from .._model.nodes import IMAGE_SUFFIXES
from .._model.notes import Note
from .._model.resolver import FileTarget
from .._read.site.note_folders import NoteFolders

NAMING_SETTINGS = ("theme", "extra", "extra_css", "extra_javascript")
"""The settings of mkdocs.yml that can name a file in `docs_dir`."""

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# Between brackets or quotes a path may hold spaces, and by itself it may not.
_PATHS = re.compile(r"""[^\n()<>"'#?]+"""), re.compile(r"""[^\s()<>"'#?]+""")
_PLAIN_IMAGES = tuple(suffix for suffix in IMAGE_SUFFIXES if suffix != ".svg")


class DocsFiles:
    """In a folder of notes, a file is published only because something public names it."""

    def __init__(
        self, docs_dir: Path, knowledge: Knowledge, public: Knowledge, named: Collection[str]
    ) -> None:
        """`named` has each text of the `NAMING_SETTINGS`."""
        self._docs_dir, self._knowledge, self._public, self._named = docs_dir, knowledge, public, named
        self._folders, self._public_folders = NoteFolders(knowledge.bases), NoteFolders(public.bases)

    def note_at(self, uri: str) -> Note | None:
        """The public note that a file holds."""
        return self._public_folders.note_at(self._docs_dir / uri)

    def is_private(self, uri: str) -> bool:
        private, file = self._knowledge.private_files, self._docs_dir / uri
        return bool(private) and any(name.as_posix() in private for name in (file, _real(file)))

    def is_withheld(self, uri: str) -> bool:
        """Whether a file is a note, or may belong to a private one."""
        file = self._docs_dir / uri
        if self.is_private(uri) or self._folders.note_at(file):
            return True
        if uri in self._named:
            return False
        if base := self._folders.base_holding(file, self._docs_dir):
            # An SVG can run script, and git's ignored files are never published.
            is_listed = relative_path(_real(file), base.root) in base.files
            return not (uri.lower().endswith(_PLAIN_IMAGES) and is_listed and _real(file) in self._wanted)
        return bool(self._in_private) and _real(file) in self._in_private and _real(file) not in self._wanted

    @cached_property
    def _in_private(self) -> set[Path]:
        """The attachments of private notes, which may lie outside their folder."""
        notes = (note for note in self._knowledge.base_of if note.is_private)
        pages = {_real(page.file) for page in self._knowledge.site_pages}
        return set(_linked_files(self._knowledge, notes)) - pages

    @cached_property
    def _wanted(self) -> set[Path]:
        """The files that a public note, one of the site's own pages or one of its stylesheets names."""
        styles = (self._docs_dir / name for name in self._named if name.endswith(".css"))
        texts = (*(page.file for page in self._public.site_pages), *styles)
        in_notes = _linked_files(self._public, self._public.base_of)
        return {*in_notes, *(path for file in texts for path in self._paths_in(file))}

    def _paths_in(self, file: Path) -> Iterator[Path]:
        """What the paths in a text may mean. One in raw HTML starts at the page's address, not its file."""
        with suppress(OSError):
            text = _COMMENT.sub("", file.read_text("utf-8", errors="replace"))
            for word in {unquote(word.strip()) for pattern in _PATHS for word in pattern.findall(text)}:
                if re.search(r"\.\w{1,8}$", word) and "\0" not in word:
                    starts = [self._docs_dir] if word.startswith("/") else [file.parent, file.with_suffix("")]
                    yield from (_real(Path(os.path.normpath(start / word.lstrip("/")))) for start in starts)


def texts_in(value: object) -> Iterator[str]:
    """Each text at any depth of a setting."""
    if isinstance(value, Mapping):
        yield from texts_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif value is not None:
        yield str(value)


def _linked_files(knowledge: Knowledge, notes: Iterable[Note]) -> Iterator[Path]:
    for note in notes:
        for target in knowledge.targets(note).values():
            if isinstance(target, FileTarget):
                yield _real(Path(target.file))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
