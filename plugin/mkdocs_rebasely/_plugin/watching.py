"""Asks `mkdocs serve` for a rebuild when the knowledge, or the code that it is checked against, changes.

MkDocs' own watches take only folders that exist when it starts, and end when one is moved.
"""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from watchdog.events import FileModifiedEvent

from .._model.base import Base
from .._model.options import Options
from .._pages.site import Site
from .._read.rebasely import FOLDER_NAMES
from .._read.text import MARKDOWN_SUFFIXES, YAML_SUFFIXES, is_editor_litter

_PAUSE = 0.1
_Stamps = dict[str, tuple[int, int] | None]


@dataclass(frozen=True, slots=True)
class _Watched:
    folders: tuple[str, ...] = ()
    """Searched for notes and YAML files, new ones too."""
    files: tuple[str, ...] = ()


class Watcher:
    def __init__(self) -> None:
        self._wanted: tuple[Options, MkDocsConfig, Site | None] | None = None
        self._stopped = threading.Event()
        self.is_paused = False
        """Looking would only slow a build down. What changes meanwhile is found afterwards."""

    def follow(self, options: Options, config: MkDocsConfig, site: Site | None) -> None:
        self._wanted = (options, config, site)

    def start(self, server: LiveReloadServer) -> None:
        threading.Thread(target=self._poll, args=[server], daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _poll(self, server: LiveReloadServer) -> None:
        followed, watched, pause = None, _Watched(), _PAUSE / 10
        in_folders: _Stamps | None = None
        elsewhere: _Stamps = {}
        while not self._stopped.wait(pause) and self._wanted:
            if self.is_paused:
                continue
            if followed is not self._wanted:
                followed = self._wanted
                watched = _what_to_watch(*followed)
            started = time.thread_time()
            now_in_folders, now_elsewhere = _stamps(_knowledge_files(watched.folders)), _stamps(watched.files)
            has_changed = in_folders not in (None, now_in_folders)
            if has_changed or any(
                elsewhere.get(path, stamp) != stamp for path, stamp in now_elsewhere.items()
            ):
                # MkDocs has no call for a rebuild, but answers any event of its watch on `docs_dir` with one.
                for emitter in list(server.observer.emitters):
                    emitter.queue_event(FileModifiedEvent("knowledge base"))
            in_folders, elsewhere = now_in_folders, now_elsewhere
            pause = max(_PAUSE, 10 * (time.thread_time() - started))


def _what_to_watch(options: Options, config: MkDocsConfig, site: Site | None) -> _Watched:
    bases = site.knowledge.bases if site else ()
    roots = [base.root for base in bases] or [*filter(None, (each.root for each in options.bases))]
    folders = {
        root / name for root in roots or (options.folder, *options.folder.parents) for name in FOLDER_NAMES
    }
    folders.update(base.root / base.notebook.folder for base in bases if base.notebook)
    folders.update(base.root / name for base in bases for name in base.format.watched_folders)
    files = {base.root / path for base in bases for path in _checked_files(base)}
    files.update(image.base.root / image.path for image in (site.images if site else ()))
    files.update(base.top / ".git/logs/HEAD" for base in bases)
    # A change that MkDocs sees too would be built twice.
    theirs = tuple(f"{Path(each).resolve()}{os.sep}" for each in (config.docs_dir, *config.watch))
    folders_left, files_left = (
        tuple(str(path) for path in paths if not f"{path}{os.sep}".startswith(theirs))
        for paths in (folders, files)
    )
    return _Watched(folders_left, files_left)


def _checked_files(base: Base) -> Iterator[str]:
    if base.index:
        yield base.index.path  # It may lie outside the notes' folder.
    if base.architecture:
        yield from (path for path in base.files.paths if "wrangler" in path.rpartition("/")[2])
        for component in base.architecture.components.values():
            yield from base.files.select(component.owns)


def _knowledge_files(folders: Iterable[str]) -> Iterator[str]:
    for top in folders:
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = [
                each for each in subfolders if not each.startswith(".") and each != "node_modules"
            ]
            for name in names:
                if name.lower().endswith(MARKDOWN_SUFFIXES + YAML_SUFFIXES) and not is_editor_litter(name):
                    yield f"{folder}{os.sep}{name}"


def _stamps(paths: Iterable[str]) -> _Stamps:
    stamps: _Stamps = {}
    for path in paths:
        try:
            status = os.stat(path)  # noqa: PTH116 (thousands of calls, several times a second)
            stamps[path] = (status.st_mtime_ns, status.st_size)
        except OSError:
            stamps[path] = None
    return stamps
