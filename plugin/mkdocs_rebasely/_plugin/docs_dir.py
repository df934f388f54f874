"""Tells the user's own files from the knowledge base, where `docs_dir` holds both."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File

from .._model.knowledge import Knowledge
from .._read.rebasely import FOLDER_NAMES


class DocsDir:
    def __init__(self, config: MkDocsConfig) -> None:
        self._configured = config.docs_dir
        self._folder = Path(config.docs_dir).resolve()
        theme = (config.theme.get("logo"), config.theme.get("favicon"))
        self._named = {*map(str, (*config.extra_css, *config.extra_javascript, *theme)), "CNAME"}
        self._sources: set[str] = set()

    def path(self, file: File) -> Path:
        return self._folder / file.src_uri

    def is_in_knowledge_folder(self, file: File) -> bool:
        """MkDocs would publish these raw and unchecked, so it keeps only those that mkdocs.yml names."""
        folders = (*Path(self._configured).parts[-2:], *file.src_uri.split("/"))
        return any(name in folders for name in FOLDER_NAMES) and file.src_uri not in self._named

    def leave_out(self, knowledge: Knowledge) -> None:
        """Other formats keep their notes in ordinary folders, which may be `docs_dir` itself."""
        for base in knowledge.bases:
            if base.root.is_relative_to(self._folder) or self._folder.is_relative_to(base.root):
                start, root = f"{self._folder.as_posix()}/", base.root.as_posix()
                self._sources.update(
                    f"{root}/{note.path}".removeprefix(start) for note in base.notes_with_index
                )

    def is_ours(self, file: File) -> bool:
        return file.src_dir == self._configured and (
            file.src_uri in self._sources or self.is_in_knowledge_folder(file)
        )
