"""Tells the user's own files from the knowledge base, where `docs_dir` holds both."""

import os
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import get_files

from .._model.files import relative_path
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._publish.docs_files import NAMING_SETTINGS, DocsFiles, texts_in
from .._read.formats.rebasely import FOLDER_NAMES


class DocsDir:
    """The files in `docs_dir`, each known by its path there."""

    def __init__(self, config: MkDocsConfig) -> None:
        self._folder = Path(config.docs_dir).resolve()
        self._is_in_rebasely_folder = any(name in FOLDER_NAMES for name in Path(config.docs_dir).parts[-2:])
        self._named = {*texts_in([config[key] for key in NAMING_SETTINGS]), "CNAME"}
        overrides = config.theme.custom_dir
        self._templates = list(Path(overrides).rglob("*.html")) if overrides else []
        nothing = Knowledge(self._folder, ())
        self._in_bases = DocsFiles(self._folder, nothing, nothing, self._named)
        self.notes: dict[Note, str] = {}
        """The public notes that lie in it."""
        self.withheld: set[str] = set()
        """The files that MkDocs would publish, and must not."""
        included = (file for file in get_files(config) if file.inclusion.is_included())
        self._files = [file for file in included if not self.is_ours(file.src_uri)]
        self._own = [file for file in self._files if file.src_dir == config.docs_dir]
        self.pages = {
            file.src_uri: self._folder / file.src_uri for file in self._files if file.is_documentation_page()
        }

    def leave_out(self, knowledge: Knowledge, public: Knowledge) -> dict[str, str]:
        """Sets the bases' files apart, and gives the user's by their destinations."""
        self._in_bases = DocsFiles(self._folder, knowledge, public, self._named, self._templates)
        self.notes = {note: uri for uri in self.pages if (note := self._in_bases.note_at(uri))}
        self.withheld = {file.src_uri for file in self._own if self.is_ours(file.src_uri)}
        theirs = (file for file in self._files if file.src_uri not in self.withheld)
        return {file.dest_uri: relative_path(self._folder / file.src_uri, knowledge.root) for file in theirs}

    @property
    def holds_notes(self) -> bool:
        has_folder = any(os.path.isdir(self._folder / name) for name in FOLDER_NAMES)
        return self._is_in_rebasely_folder or has_folder or bool(self.withheld)

    def is_private(self, uri: str) -> bool:
        return self._in_bases.is_private(uri)

    def is_ours(self, uri: str) -> bool:
        """Whether a file belongs to a base. MkDocs would publish it raw, so mkdocs.yml has to name it."""
        in_folder = self._is_in_rebasely_folder or any(name in FOLDER_NAMES for name in uri.split("/"))
        return (in_folder and uri not in self._named) or self._in_bases.is_withheld(uri)
