"""Durable Objects and containers, with the files that define them."""

import re
from collections.abc import Iterator

from .._model.architecture import CLASS_KINDS
from .._model.code import Binding, WranglerConfig
from .._read.code.files.paths import folder_of, join, nearest
from .._read.code.files.settings import table, texts
from .draft import DraftComponent, DraftMap
from .inventory import RepoInventory
from .workers import Worker


def add_classes(repo: RepoInventory, draft: DraftMap, workers: list[Worker]) -> None:
    """Adds a component for each class that a Worker defines or binds."""
    by_name = {name: worker for worker in workers for config in worker.configs for name in config.names}

    def host(worker: Worker, binding: Binding) -> Worker | str:
        """The Worker that defines the class of a binding; only its name, if it is in another repository."""
        return by_name.get(binding.service, binding.service or worker)

    classes: dict[tuple[Worker | str, str], DraftComponent] = {}
    for worker in workers:
        bindings = _class_bindings(worker)
        hosted_elsewhere = {binding.resource for binding in bindings if host(worker, binding) != worker}
        kinds = dict.fromkeys((binding.resource for binding in bindings), "durable-object")
        kinds |= {name: "container" for config in worker.configs for name in sorted(config.containers)}
        unbound = sorted({name for config in worker.configs for name in config.classes} - kinds.keys())
        for name in (*kinds, *unbound):
            if name in hosted_elsewhere:
                continue
            # Old migrations name classes that are long gone.
            if (path := _defining_file(repo, worker, name)) or name in kinds:
                kind = kinds.get(name, "durable-object")
                classes[worker, name] = _add_class(repo, draft, worker, name, kind, path)
    for worker in workers:
        for binding in _class_bindings(worker):
            if (key := (host(worker, binding), binding.resource)) not in classes:
                description = f"The class {binding.resource} of the Worker {binding.service}."
                classes[key] = draft.add(binding.kind, binding.resource, description=description)
            if binding.suits(classes[key].kind):
                classes[key].binding = classes[key].binding or binding.name
            classes[key].bound_in[folder_of(binding.path)] = worker.component


def _class_bindings(worker: Worker) -> list[Binding]:
    return [binding for binding in worker.bindings if binding.kind in CLASS_KINDS and binding.resource]


def _add_class(
    repo: RepoInventory, draft: DraftMap, worker: Worker, name: str, kind: str, path: str
) -> DraftComponent:
    """Adds a class with the file that defines it and, for a container, the files of its image."""
    component = draft.add(kind, name, f"{worker.component.name}-{name}", description=f"The class {name}.")
    if path and not draft.claim(component, path):
        component.description = f"The class {name}, in {path}."
    if kind == "container":
        for config in worker.configs:
            for image in _images(repo, config, name):
                if image in repo.files and draft.claim(component, image):
                    for folder in _build_folders(image, worker.entry or config.path):
                        draft.claim(component, folder)
    return component


def _images(repo: RepoInventory, config: WranglerConfig, class_name: str) -> Iterator[str]:
    """The `image` of each container of a class, as a path from the root."""
    exports = repo.settings(config.path, "exports")
    attached = [table(export.get(class_name)).get("container") for export in exports]
    for container in repo.settings(config.path, "containers"):
        if container.get("class_name") == class_name or container.get("name", "") in attached:
            yield from (join(folder_of(config.path), image) for image in texts(container.get("image")))


def _build_folders(dockerfile: str, worker_file: str) -> list[str]:
    """Where an image's code may be: its Dockerfile's folder, unless that holds the Worker too."""
    folder = folder_of(dockerfile)
    if folder != "." and not worker_file.startswith(f"{folder}/"):
        return [folder]
    return [join(folder, name) for name in ("container", "container_src", "container-src")]


def _defining_file(repo: RepoInventory, worker: Worker, name: str) -> str:
    """The file nearest to a Worker that defines and exports a class, if there is one."""
    imports = repo.sources.scan(worker.entry).imports
    name = next((imported.name for imported in imports if imported.exported_as == name), name)
    definition = re.compile(rf"(?:class|struct)[ \t]+{re.escape(name)}(?![\w$])")
    exporting = (path for path in repo.code if name in repo.sources.scan(path).exports)
    paths = [path for path in exporting if definition.search(repo.sources.text(path))]
    return nearest(paths, worker.entry or worker.configs[0].path)
