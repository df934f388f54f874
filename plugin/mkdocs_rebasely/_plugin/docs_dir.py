"""Tells the user's own files from the knowledge base, where `docs_dir` holds both."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import get_files

from .._model.files import relative_path
from .._model.knowledge import Knowledge
from .._read.formats.rebasely import FOLDER_NAMES
from .._read.site.notes_in_docs_dir import NotesInDocsDir


class DocsDir:
    """The files in `docs_dir`, each known by its path there."""

    def __init__(self, config: MkDocsConfig) -> None:
        self._config = config
        self._folder = Path(config.docs_dir).resolve()
        self._is_in_rebasely_folder = any(name in FOLDER_NAMES for name in Path(config.docs_dir).parts[-2:])
        theme = (config.theme.get("logo"), config.theme.get("favicon"))
        self._named = {*map(str, (*config.extra_css, *config.extra_javascript, *theme)), "CNAME"}
        self.overlap = NotesInDocsDir(self._folder, ())
        included = (file for file in get_files(config) if file.inclusion.is_included())
        self._files = [file for file in included if not self.is_ours(file.src_uri)]
        self.pages = {
            file.src_uri: self._folder / file.src_uri for file in self._files if file.is_documentation_page()
        }

    def leave_out(self, knowledge: Knowledge) -> dict[str, str]:
        """Sets the bases' files apart, and gives the user's by their destinations."""
        self.overlap = NotesInDocsDir(self._folder, knowledge.bases)
        theirs = (file for file in self._files if not self.is_ours(file.src_uri))
        return {file.dest_uri: relative_path(self._folder / file.src_uri, knowledge.root) for file in theirs}

    @property
    def holds_notes(self) -> bool:
        has_folder = any((self._folder / name).is_dir() for name in FOLDER_NAMES)
        return self._is_in_rebasely_folder or has_folder or bool(self.overlap.notes)

    def is_ours(self, uri: str) -> bool:
        """Whether a file belongs to a base. MkDocs would publish it raw, so mkdocs.yml has to name it."""
        in_folder = self._is_in_rebasely_folder or any(name in FOLDER_NAMES for name in uri.split("/"))
        return uri not in self._named and (in_folder or self.overlap.excludes(uri))
