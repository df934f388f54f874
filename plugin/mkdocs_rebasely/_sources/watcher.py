"""Watches folders, and reports their changes in batches.

Whole repositories are watched, by the system's own file events: a note may link to a file that does not
exist yet, and a watch on a folder ends when that folder is removed, as `git stash` does.
"""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

from .changes import Change

# Without a filter, reading a file is an event too.
_CHANGES: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileDeletedEvent, events.FileMovedEvent, events.FileModifiedEvent),
    *(events.DirCreatedEvent, events.DirDeletedEvent, events.DirMovedEvent),
]
_SECONDS_TO_GATHER_EVENTS = 0.005
_SECONDS_BETWEEN_POLLS = 0.5


class EventHandler(events.FileSystemEventHandler):
    """A watchdog handler that passes every event to one function."""

    def __init__(self, handle: Callable[[events.FileSystemEvent], None]) -> None:
        self._handle = handle

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        self._handle(event)


class Watcher:
    """Collects changes from the first call of `watch`, and reports them from `start` until `stop`."""

    def __init__(self, lock: threading.Lock, inform: Callable[[str], None]) -> None:
        """`lock` is held during a build, so that a change is judged by what that build has read."""
        self._lock, self._inform = lock, inform
        self._changes: SimpleQueue[tuple[Change, bool]] = SimpleQueue()
        """Each change, and whether polling found it."""
        self._observers: dict[tuple[Path, bool], BaseObserver] = {}
        """The observers, by their folder and whether they poll it."""
        self._reported: dict[Path, tuple[int, ...]] = {}
        """The state in which each file of a polled folder was last reported."""
        self._stopped = threading.Event()
        self.polled: set[Path] = set()
        """Folders that are polled as well, since a system may fail to send file events and not say so."""

    def watch(self, folders: set[Path]) -> bool:
        """Watches these in place of the earlier ones, and says whether a folder has come or gone."""
        wanted = [(folder, False) for folder in folders if folders.isdisjoint(folder.parents)]
        wanted += [(folder, True) for folder in self.polled]
        old, self._observers = self._observers, {}
        for key in wanted:
            if key[0].is_dir():
                is_alive = key in old and all(emitter.is_alive() for emitter in old[key].emitters)
                self._observers[key] = old[key] if is_alive else self._observe(*key)
        for observer in set(old.values()) - set(self._observers.values()):
            observer.stop()
        return self._observers != old

    def start(self, folders: Callable[[], set[Path]], report: Callable[[set[Change], bool], None]) -> None:
        """Calls `report` in a thread, with some changes and whether one of the folders has come or gone."""
        self.watch(folders())
        threading.Thread(target=self._run, args=[folders, report], daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self.polled = set()
        self.watch(set())

    def _observe(self, folder: Path, is_polled: bool) -> BaseObserver:
        def collect(event: events.FileSystemEvent) -> None:
            is_edit = isinstance(event, events.FileModifiedEvent)
            for path in filter(None, (event.src_path, event.dest_path)):
                self._changes.put((Change(Path(os.fsdecode(path)), is_edit), is_polled))

        def started(observer: BaseObserver) -> BaseObserver:
            observer.schedule(EventHandler(collect), str(folder), recursive=True, event_filter=_CHANGES)
            observer.start()
            return observer

        if not is_polled:
            try:
                return started(Observer())
            except OSError as error:
                self._inform(
                    f"There are no file events for {folder} ({error.strerror}), "
                    "so it is polled, which is slow."
                )
        return started(PollingObserver(timeout=_SECONDS_BETWEEN_POLLS))

    def _run(self, folders: Callable[[], set[Path]], report: Callable[[set[Change], bool], None]) -> None:
        while True:
            batch = []
            # A folder that is missing raises no event when it comes, so look for it now and then.
            with suppress(Empty):
                batch.append(self._changes.get(timeout=1))
            if self._stopped.wait(_SECONDS_TO_GATHER_EVENTS):
                return
            # A folder may vanish while it is looked at. The next round sees that.
            with self._lock, suppress(OSError):
                batch += [self._changes.get() for _ in range(self._changes.qsize())]
                changes = {change for change, is_polled in batch if self._is_new(change.path, is_polled)}
                report(changes, self.watch(folders()))

    def _is_new(self, path: Path, is_polled: bool) -> bool:
        """False for a change that polling found after a file event had reported it."""
        if not any(map(path.is_relative_to, self.polled)):
            return True
        before, self._reported[path] = self._reported.get(path), _state_of(path)
        return not is_polled or before != self._reported[path]


def _state_of(path: Path) -> tuple[int, ...]:
    """Numbers that change whenever a file does. Empty if it is missing."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_mtime_ns, status.st_size
