"""The Workers of the wrangler configs, and the code that each runs."""

import posixpath
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from .._model.code import Binding, WranglerConfig
from .._read.code.jsonc import texts
from .._read.code.paths import ancestors, folder_of, join
from .sketch import Part, Sketch
from .survey import Survey

_ENVIRONMENT = re.compile(r"(?<=.)[-_](?:production|prod|staging|preview|development|dev|local)$")
_BUILT = re.compile(r"(?:^|/)(?:dist|build|out|\.[^/.][^/]*)/")
_FRAMEWORK_FOLDERS = ("src", "app", "pages", "functions", "server")


@dataclass(frozen=True, eq=False)
class Worker:
    part: Part
    configs: list[WranglerConfig]
    entry: str
    """Empty where `main` is build output, or there is none."""
    home: str
    """Its package, or else the folder of its config."""

    @property
    def bindings(self) -> list[Binding]:
        return [binding for config in self.configs for binding in config.bindings]


def add_workers(survey: Survey, sketch: Sketch) -> list[Worker]:
    # Configs with one entry are environments of one Worker.
    by_entry = defaultdict(list)
    for config in survey.configs:
        by_entry[config.entries[0] if config.entries else folder_of(config.path)].append(config)
    workers = [_worker(survey, sketch, configs) for configs in by_entry.values()]
    homes = Counter(each.home for each in workers)
    entry_folders = Counter(folder_of(each.entry) for each in workers if each.entry)
    for worker in workers:
        is_alone = homes[worker.home] == 1
        worker.part.description = survey.description(worker.home) if is_alone else ""
        if is_alone and worker.home != ".":
            sketch.claim(worker.part, worker.home)
        if worker.entry:
            if entry_folders[folder := folder_of(worker.entry)] == 1 and folder != worker.home:
                sketch.claim(worker.part, folder)
            sketch.claim(worker.part, worker.entry)
    for worker in workers:
        for folder in _framework_folders(survey, worker):
            sketch.claim(worker.part, join(worker.home, folder))
    return workers


def _worker(survey: Survey, sketch: Sketch, configs: list[WranglerConfig]) -> Worker:
    first = configs[0]
    entry = next((each for each in first.entries if each in survey.files and not _BUILT.search(each)), "")
    entry = "" if entry.startswith("../") else entry
    homes = (each for each in ancestors(entry or first.path) if each in survey.packages or each == ".")
    home, folder = next(homes), folder_of(first.path)
    if len(folder) > len(home) and (not entry or entry.startswith(f"{folder}/")):
        home = folder
    name = first.names[0] if first.names else survey.name(home)
    part = sketch.add("worker", _ENVIRONMENT.sub("", name), name, posixpath.basename(home))
    return Worker(part, configs, entry, home)


def _framework_folders(survey: Survey, worker: Worker) -> list[str]:
    """What a framework builds into the Worker, with no import that could be followed."""
    if worker.entry:
        roots = (join(worker.home, f"app/root.{suffix}") for suffix in ("tsx", "jsx"))
        return ["app"] if any(each in survey.files for each in roots) else []
    config = worker.configs[0]
    assets = [] if config.entries else survey.settings(config.path, "assets")
    return [*_FRAMEWORK_FOLDERS, *(folder for each in assets for folder in texts(each.get("directory")))]
