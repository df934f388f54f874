"""Says which files of `docs_dir` may not be copied into the site as they are."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from .._model.body import Body
from .._model.files import relative_path
from .._model.knowledge import Knowledge
from .._model.nodes import IMAGE_SUFFIXES
from .._model.notes import Note
from .._model.resolver import FileTarget
from .._read.markdown.positions import Positions
from .._read.site.note_folders import NoteFolders

NAMING_SETTINGS = ("theme", "extra", "extra_css", "extra_javascript")
"""The settings of mkdocs.yml that can name a file in `docs_dir`."""

_CODE_OR_COMMENT = re.compile(r"(`[^`\n]*`)|<!--.*?(?:-->|\Z)", re.DOTALL)
# What ends a path depends on what surrounds it: brackets, quotes of either kind, spaces, or a list's commas.
_PATHS = [
    re.compile(pattern)
    for pattern in (r"""[^\n()<>"'#?]+""", r'[^\n<>"#?]+', r"""[^\s()<>\[\]"'#?,|]+""", r"""[^\s()<>"'#?]+""")
] + [re.compile(r"(?<=\]\()(?:[^\n()\"#?]|\([^\n()]*+\))++")]
_MAX_PATH_LENGTH = 1000
_PLAIN_IMAGES = tuple(suffix for suffix in IMAGE_SUFFIXES if suffix != ".svg")


class DocsFiles:
    """Decides which files of `docs_dir` are withheld from the site.

    In a folder of notes, a file is published only if something public names it.
    """

    def __init__(
        self,
        docs_dir: Path,
        knowledge: Knowledge,
        public: Knowledge,
        named: Collection[str],
        templates: Collection[Path] = (),
    ) -> None:
        """`named` has each text of the `NAMING_SETTINGS`. `templates` are those of `custom_dir`."""
        self._templates = templates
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
        """The files that private notes and comments name, which may lie outside the folder of notes."""
        private = [note for note in self._knowledge.base_of if note.is_private]
        named = set(_linked_files(self._knowledge, private))
        for note, base in self._knowledge.base_of.items():
            file = base.root / note.path
            text = _read(file) if note.is_private else _hidden_text(note.body)
            # A path that leaves the folder has a slash. Text may mention any file, so only attachments count.
            paths = self._paths_in(text, [file.parent]) if "/" in text else ()
            named.update(path for path in paths if path.suffix.lower() in (*IMAGE_SUFFIXES, ".pdf"))
        return named - {_real(page.file) for page in self._knowledge.site_pages}

    @cached_property
    def _wanted(self) -> set[Path]:
        """The files that the public notes and the site's pages, stylesheets, scripts and templates name."""
        wanted = set(_linked_files(self._public, self._public.base_of))
        for page in self._public.site_pages:
            # A path in raw HTML starts at the page's address, not its file.
            text = _CODE_OR_COMMENT.sub(r"\1", _read(page.file))
            wanted.update(self._paths_in(text, [page.file.parent, page.file.with_suffix("")]))
        assets = (self._docs_dir / name for name in self._named if name.endswith((".css", ".js")))
        for file in (*assets, *self._templates):
            wanted.update(self._paths_in(_read(file), [file.parent, self._docs_dir]))
        return wanted

    def _paths_in(self, text: str, starts: Sequence[Path]) -> Iterator[Path]:
        """What the paths in a text may mean."""
        for word in {unquote(word.strip()) for pattern in _PATHS for word in pattern.findall(text)}:
            if re.search(r"\.\w{1,8}$", word) and "\0" not in word and len(word) <= _MAX_PATH_LENGTH:
                folders = [self._docs_dir] if word.startswith("/") else starts
                for start in folders:
                    yield _real(Path(os.path.normpath(start / word.lstrip("/"))))


def _read(file: Path) -> str:
    with suppress(OSError):
        return file.read_text("utf-8", errors="replace")
    return ""


def _hidden_text(body: Body) -> str:
    if not body.hidden:
        return ""
    positions = Positions(body.source, body.first_line)
    return "\n".join(body.source[slice(*positions.offsets(span))] for span in body.hidden)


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
