"""The Workers of the wrangler configs, and the code that each runs."""

import posixpath
import re
from collections import Counter, defaultdict

from msgspec import Struct

from .._model.code import Binding, WranglerConfig
from .._read.code.files.paths import folder_of, join
from .._read.code.files.settings import texts
from .draft import DraftComponent, DraftMap
from .inventory import RepoInventory

_ENVIRONMENT = re.compile(r"(?<=.)[-_](?:production|prod|staging|preview|development|dev|local)$")
_BUILT = re.compile(r"(?:^|/)(?:dist|build|out|\.[^/.][^/]*)/")
_FRAMEWORK_FOLDERS = ("src", "app", "pages", "functions", "server")


class Worker(Struct, frozen=True, eq=False):
    """A Worker with the configs of its environments."""

    component: DraftComponent
    configs: list[WranglerConfig]
    entry: str
    """Empty where `main` is build output, or there is none."""
    home: str
    """Its package, or else the folder of its config."""

    @property
    def bindings(self) -> list[Binding]:
        return [binding for config in self.configs for binding in config.bindings]


def add_workers(repo: RepoInventory, draft: DraftMap) -> list[Worker]:
    """Adds a component for each Worker, which claims the Worker's code."""
    # Configs with one entry are environments of one Worker.
    by_entry = defaultdict(list)
    for config in repo.configs:
        by_entry[config.entries[0] if config.entries else folder_of(config.path)].append(config)
    workers = [_worker(repo, draft, configs) for configs in by_entry.values()]
    homes = Counter(worker.home for worker in workers)
    entry_folders = Counter(folder_of(worker.entry) for worker in workers if worker.entry)
    for worker in workers:
        is_alone = homes[worker.home] == 1
        worker.component.description = repo.description(worker.home) if is_alone else ""
        if is_alone and worker.home != ".":
            draft.claim(worker.component, worker.home)
        if worker.entry:
            if entry_folders[folder := folder_of(worker.entry)] == 1 and folder != worker.home:
                draft.claim(worker.component, folder)
            draft.claim(worker.component, worker.entry)
    for worker in workers:
        for folder in _framework_folders(repo, worker):
            draft.claim(worker.component, join(worker.home, folder))
    return workers


def _worker(repo: RepoInventory, draft: DraftMap, configs: list[WranglerConfig]) -> Worker:
    first = configs[0]
    entry = next((path for path in first.entries if path in repo.files and not _BUILT.search(path)), "")
    entry = "" if entry.startswith("../") else entry
    home, folder = repo.package_of(entry or first.path), folder_of(first.path)
    if len(folder) > len(home) and (not entry or entry.startswith(f"{folder}/")):
        home = folder
    name = first.names[0] if first.names else repo.name(home)
    component = draft.add("worker", _ENVIRONMENT.sub("", name), name, posixpath.basename(home))
    return Worker(component, configs, entry, home)


def _framework_folders(repo: RepoInventory, worker: Worker) -> list[str]:
    """The folders that a framework builds into the Worker, with no import that could be followed."""
    if worker.entry:
        roots = (join(worker.home, f"app/root.{suffix}") for suffix in ("tsx", "jsx"))
        return ["app"] if any(path in repo.files for path in roots) else []
    config = worker.configs[0]
    assets = [] if config.entries else repo.settings(config.path, "assets")
    return [*_FRAMEWORK_FOLDERS, *(folder for entry in assets for folder in texts(entry.get("directory")))]
