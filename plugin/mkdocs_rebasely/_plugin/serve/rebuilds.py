"""Asks `mkdocs serve` for a build when the knowledge, or anything that it is checked against, changes."""

import mimetypes
import threading
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from watchdog.events import FileModifiedEvent, FileSystemEvent
from watchdog.observers.api import EventEmitter

from ..._model.files import relative_path
from ..._model.options import Options
from ..._sources.changes import Change, SiteSources, is_editor_file
from ..._sources.watcher import EventHandler, Watcher
from ..build import Build
from ..log import log


class _BuildRequest(FileModifiedEvent):
    """An event that only asks for a build. MkDocs has no call for that, but answers any event with one."""


class Rebuilds:
    """Turns changes on disk into builds, and tells those that need MkDocs from those that do not."""

    def __init__(self, lock: threading.Lock) -> None:
        self.watcher = Watcher(lock, log.info)
        self.needs_mkdocs = threading.Event()
        """Set when something other than the knowledge has changed."""

    def follow(self, options: Options, config: MkDocsConfig, build: Build | None) -> None:
        """Takes note of the bases as they were just read. `build` is None if none could be."""
        self._config, self._build = config, build
        self._docs_dir = Path(config.docs_dir).resolve()
        self._sources = SiteSources(options, Path(config.site_dir), build.site if build else None)

    def start(self, server: LiveReloadServer, config: MkDocsConfig) -> None:
        self._observer = server.observer
        # MkDocs would build the whole site for a note in docs_dir, so we poll that folder in its place.
        if config.config_file_path and (not self._build or self._build.docs.holds_notes):
            server.unwatch(config.docs_dir)
            self.watcher.polled.add(self._docs_dir)
        # MkDocs adds these only afterwards, and their events have to reach us too.
        for path in config.watch:
            server.watch(path)
        for emitter in self._observer.emitters:
            self._observer.add_handler_for_watch(EventHandler(self._on_mkdocs_event), emitter.watch)
        self.watcher.start(lambda: self._sources.folders, self._on_changes)

    def _on_mkdocs_event(self, event: FileSystemEvent) -> None:
        if not (event.is_directory or isinstance(event, _BuildRequest)):
            self.needs_mkdocs.set()

    def _on_changes(self, changes: set[Change], has_other_folders: bool) -> None:
        emitters = list(self._observer.emitters)
        # What MkDocs polls would otherwise be built twice.
        polled = [Path(_watched(emitter)).resolve() for emitter in emitters if emitter.is_alive()]
        changes = {change for change in changes if not any(map(change.path.is_relative_to, polled))}
        is_for_mkdocs = any(self._is_for_mkdocs(change.path) for change in changes)
        if is_for_mkdocs:
            self.needs_mkdocs.set()
        if is_for_mkdocs or has_other_folders or self._sources.are_affected_by(changes):
            for emitter in emitters:
                emitter.queue_event(_BuildRequest(_watched(emitter)))

    def _is_for_mkdocs(self, path: Path) -> bool:
        """Whether only a MkDocs build can show a change to this file."""
        if path.is_relative_to(self._docs_dir):
            # An image among the notes may be one of the site's own files as well.
            is_image = (mimetypes.guess_type(path)[0] or "").startswith("image/")
            is_ours = self._build and self._build.docs.is_ours(relative_path(path, self._docs_dir))
            return is_image or not is_ours
        settings = filter(None, (self._config.config_file_path, self._config.theme.custom_dir))
        return not is_editor_file(path) and any(
            path.is_relative_to(Path(name).resolve()) for name in settings
        )


def _watched(emitter: EventEmitter) -> str:
    # From watchdog 7 on, `path` is the folder of a watched file.
    return str(getattr(emitter.watch, "resolved_path", emitter.watch.path))
