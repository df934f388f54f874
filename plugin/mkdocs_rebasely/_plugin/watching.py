"""Asks `mkdocs serve` for a build when the knowledge, or anything that it is checked against, changes.

Whole repositories are watched, by the system's own file events: a note may link to a file that does not
exist yet, and a watch on a folder ends when that folder is removed, as `git stash` does.
"""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from mkdocs.livereload import LiveReloadServer
from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver, EventEmitter
from watchdog.observers.polling import PollingObserver

from .log import log
from .sources import SiteSources

# Without a filter, reading a file is an event too.
_CHANGES: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileDeletedEvent, events.FileMovedEvent, events.FileModifiedEvent),
    *(events.DirCreatedEvent, events.DirDeletedEvent, events.DirMovedEvent),
]
_SECONDS_TO_GATHER_EVENTS = 0.005


class _BuildRequest(events.FileModifiedEvent):
    """MkDocs has no call for a build, but answers any event on one of its own watches with one."""


class _Handler(events.FileSystemEventHandler):
    def __init__(self, handle: Callable[[events.FileSystemEvent], None]) -> None:
        self._handle = handle

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        self._handle(event)


class Watcher:
    """Turns file events into builds, and tells those that need MkDocs from those that do not."""

    def __init__(self, lock: threading.Lock) -> None:
        """`lock` is held during a build, so that an event is judged by what that build has read."""
        self._lock = lock
        self._events: SimpleQueue[events.FileSystemEvent] = SimpleQueue()
        self._observers: dict[Path, BaseObserver] = {}
        self._stopped = threading.Event()
        self.needs_mkdocs = threading.Event()
        """Set when something other than the knowledge has changed."""

    def watch(self, folders: set[Path]) -> bool:
        """Watches just these, as far as they exist, and says whether one has come or gone."""
        wanted = {each for each in folders if each.is_dir() and folders.isdisjoint(each.parents)}
        old = self._observers
        alive = {folder: each for folder, each in old.items() if all(e.is_alive() for e in each.emitters)}
        self._observers = {folder: alive.get(folder) or self._observe(folder) for folder in wanted}
        for observer in set(old.values()) - set(self._observers.values()):
            observer.stop()
        return self._observers != old

    def _observe(self, folder: Path) -> BaseObserver:
        def started(observer: BaseObserver) -> BaseObserver:
            observer.schedule(_Handler(self._events.put), str(folder), recursive=True, event_filter=_CHANGES)
            observer.start()
            return observer

        try:
            return started(Observer())
        except OSError as error:
            log.info(
                f"There are no file events for {folder} ({error.strerror}), so it is polled, which is slow."
            )
            return started(PollingObserver())

    def start(self, server: LiveReloadServer, sources: Callable[[], SiteSources]) -> None:
        for emitter in server.observer.emitters:
            server.observer.add_handler_for_watch(_Handler(self._on_mkdocs_event), emitter.watch)
        self.watch(sources().folders)
        threading.Thread(target=self._run, args=[server.observer, sources], daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self.watch(set())

    def _on_mkdocs_event(self, event: events.FileSystemEvent) -> None:
        if not (event.is_directory or isinstance(event, _BuildRequest)):
            self.needs_mkdocs.set()

    def _run(self, mkdocs: BaseObserver, sources: Callable[[], SiteSources]) -> None:
        while True:
            batch = []
            # A folder that is missing raises no event when it comes, so look for it now and then.
            with suppress(Empty):
                batch.append(self._events.get(timeout=1))
            if self._stopped.wait(_SECONDS_TO_GATHER_EVENTS):
                return
            # A folder may vanish while it is looked at. The next round sees that.
            with self._lock, suppress(OSError):
                batch += [self._events.get() for _ in range(self._events.qsize())]
                emitters = list(mkdocs.emitters)
                polled = [Path(_watched(each)).resolve() for each in emitters if each.is_alive()]
                is_due = self._calls_for_a_build(batch, sources(), polled)
                if self.watch(sources().folders) or is_due:
                    for emitter in emitters:
                        emitter.queue_event(_BuildRequest(_watched(emitter)))

    def _calls_for_a_build(
        self, batch: list[events.FileSystemEvent], sources: SiteSources, polled: list[Path]
    ) -> bool:
        changes = {
            (Path(os.fsdecode(path)), isinstance(event, events.FileModifiedEvent))
            for event in batch
            for path in (event.src_path, event.dest_path)
            if path
        }
        # What MkDocs polls would otherwise be built twice.
        changes = {change for change in changes if not any(map(change[0].is_relative_to, polled))}
        if any(sources.is_for_mkdocs(path) for path, _ in changes):
            self.needs_mkdocs.set()
            return True
        return sources.are_affected_by(changes)


def _watched(emitter: EventEmitter) -> str:
    # From watchdog 7 on, `path` is the folder of a watched file.
    return str(getattr(emitter.watch, "resolved_path", emitter.watch.path))
