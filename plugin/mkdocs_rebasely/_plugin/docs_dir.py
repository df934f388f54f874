"""Tells the user's own files from the knowledge base, where `docs_dir` holds both."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File

from .._model.knowledge import Knowledge
from .._read.notes_in_docs_dir import NotesInDocsDir
from .._read.rebasely import FOLDER_NAMES


class DocsDir:
    def __init__(self, config: MkDocsConfig) -> None:
        self._config = config
        self._folder = Path(config.docs_dir).resolve()
        theme = (config.theme.get("logo"), config.theme.get("favicon"))
        self._named = {*map(str, (*config.extra_css, *config.extra_javascript, *theme)), "CNAME"}
        self.overlap = NotesInDocsDir(self._folder, ())

    def path(self, file: File) -> Path:
        return self._folder / file.src_uri

    def leave_out(self, knowledge: Knowledge) -> None:
        """Raises `UsageError`."""
        self.overlap = NotesInDocsDir(self._folder, knowledge.bases)
        self.overlap.refuse_hidden(self.is_hidden)

    def is_hidden(self, uri: str) -> bool:
        specs = (self._config.exclude_docs, self._config.draft_docs)
        return any(spec.match_file(uri) for spec in specs if spec)

    def is_ours(self, file: File) -> bool:
        """MkDocs would publish these raw and unchecked, so it keeps only those that mkdocs.yml names."""
        if file.src_dir != self._config.docs_dir or file.src_uri in self._named:
            return False
        folders = (*Path(self._config.docs_dir).parts[-2:], *file.src_uri.split("/"))
        return any(name in folders for name in FOLDER_NAMES) or self.overlap.excludes(file.src_uri)
