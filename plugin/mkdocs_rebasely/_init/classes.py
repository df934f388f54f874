"""Durable Objects and containers, with the files that define them."""

import re

from .._model.architecture import CLASS_KINDS
from .._model.code import Binding
from .._read.code.files.paths import folder_of, join, nearest
from .._read.code.files.settings import table, texts
from .draft import DraftComponent, DraftMap
from .inventory import RepoInventory
from .workers import Worker


def add_classes(repo: RepoInventory, draft: DraftMap, workers: list[Worker]) -> None:
    by_name = {name: each for each in workers for config in each.configs for name in config.names}

    def host(worker: Worker, binding: Binding) -> Worker | str:
        """The Worker that defines the class of a binding; only its name, if it is in another repository."""
        return by_name.get(binding.service, binding.service or worker)

    classes: dict[tuple[Worker | str, str], DraftComponent] = {}
    for worker in workers:
        listed = _class_bindings(worker)
        borrowed = {each.resource for each in listed if host(worker, each) != worker}
        kinds = dict.fromkeys((each.resource for each in listed), "durable-object")
        kinds |= {name: "container" for config in worker.configs for name in sorted(config.containers)}
        unbound = sorted({name for config in worker.configs for name in config.classes} - kinds.keys())
        for name in (each for each in (*kinds, *unbound) if each not in borrowed):
            # Old migrations name classes that are long gone.
            if (path := _defining_file(repo, worker, name)) or name in kinds:
                kind = kinds.get(name, "durable-object")
                classes[worker, name] = _add_class(repo, draft, worker, name, kind, path)
    for worker in workers:
        for each in _class_bindings(worker):
            if (key := (host(worker, each), each.resource)) not in classes:
                about = f"The class {each.resource} of the Worker {each.service}."
                classes[key] = draft.add(each.kind, each.resource, description=about)
            if each.suits(classes[key].kind):
                classes[key].binding = classes[key].binding or each.name
            classes[key].bound_in[folder_of(each.path)] = worker.component


def _class_bindings(worker: Worker) -> list[Binding]:
    return [each for each in worker.bindings if each.kind in CLASS_KINDS and each.resource]


def _add_class(
    repo: RepoInventory, draft: DraftMap, worker: Worker, name: str, kind: str, path: str
) -> DraftComponent:
    """Adds a class with the file that defines it and, for a container, the files of its image."""
    component = draft.add(kind, name, f"{worker.component.name}-{name}", description=f"The class {name}.")
    if path and not draft.claim(component, path):
        component.description = f"The class {name}, in {path}."
    for config in worker.configs if kind == "container" else ():
        attached = [table(each.get(name)).get("container") for each in repo.settings(config.path, "exports")]
        listed = repo.settings(config.path, "containers")
        ours = (each for each in listed if each.get("class_name") == name or each.get("name", "") in attached)
        for typed in (typed for each in ours for typed in texts(each.get("image"))):
            image = join(folder_of(config.path), typed)
            if image in repo.files and draft.claim(component, image):
                folder = folder_of(image)
                is_its_own = folder != "." and not (worker.entry or config.path).startswith(f"{folder}/")
                for each in (".",) if is_its_own else ("container", "container_src", "container-src"):
                    draft.claim(component, join(folder, each))
    return component


def _defining_file(repo: RepoInventory, worker: Worker, name: str) -> str:
    """The file nearest to a Worker that defines and exports a class, if there is one."""
    imports = repo.sources.scan(worker.entry).imports
    name = next((each.name for each in imports if each.exported_as == name), name)
    definition = re.compile(rf"(?:class|struct)[ \t]+{re.escape(name)}(?![\w$])")
    exporting = (path for path in repo.code if name in repo.sources.scan(path).exports)
    paths = [path for path in exporting if definition.search(repo.sources.text(path))]
    return nearest(paths, worker.entry or worker.configs[0].path)
