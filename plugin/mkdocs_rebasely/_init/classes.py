"""Durable Objects and containers, with the files that define them."""

import posixpath
import re
from collections import defaultdict

from .._read.code.jsonc import texts
from .._read.code.paths import folder_of, join
from .sketch import Part, Sketch
from .survey import Survey
from .workers import Worker

_CLASS = re.compile(r"class[ \t]+([\w$]+)")


def add_classes(survey: Survey, sketch: Sketch, workers: list[Worker]) -> None:
    if not any(config.classes for config in survey.configs):
        return
    definitions = _definitions(survey)
    by_name = {name: each for each in workers for config in each.configs for name in config.names}
    parts: dict[tuple[Worker | str, str], Part] = {}
    for worker in workers:
        bindings = [each for each in worker.bindings if each.kind in ("durable-object", "container")]
        borrowed = {
            each.resource for each in bindings if by_name.get(each.service, each.service or worker) != worker
        }
        containers = {each.resource for each in bindings if each.kind == "container"}
        bound = [each.resource for each in bindings]
        unbound = sorted({name for config in worker.configs for name in config.classes})
        for name in (each for each in dict.fromkeys((*bound, *unbound)) if each and each not in borrowed):
            path = _defining_file(survey, worker, name, definitions)
            # Old migrations name classes that are long gone.
            if path or name in bound:
                kind = "container" if name in containers else "durable-object"
                parts[worker, name] = _add_class(survey, sketch, worker, name, kind, path)
    for worker in workers:
        for each in worker.bindings:
            if each.kind in ("durable-object", "container") and each.resource:
                key = (by_name.get(each.service, each.service or worker), each.resource)
                if key not in parts:
                    about = f"The class {each.resource} of the Worker {each.service}."
                    parts[key] = sketch.add(each.kind, each.resource, description=about)
                if each.suits(parts[key].kind):
                    parts[key].binding = parts[key].binding or each.name
                parts[key].bound_in[folder_of(each.path)] = worker.part


def _add_class(survey: Survey, sketch: Sketch, worker: Worker, name: str, kind: str, path: str) -> Part:
    part = sketch.add(kind, name, f"{worker.part.name}-{name}", description=f"The class {name}.")
    if path and not sketch.claim(part, path):
        part.description = f"The class {name}, in {path}."
    for config in worker.configs if kind == "container" else ():
        entries = (
            each for each in survey.settings(config.path, "containers") if each.get("class_name") == name
        )
        for image in (
            join(folder_of(config.path), typed) for each in entries for typed in texts(each.get("image"))
        ):
            if image in survey.files and sketch.claim(part, image):
                folder = folder_of(image)
                is_its_own = not f"{worker.entry or config.path}".startswith(f"{folder}/") and folder != "."
                for each in (".",) if is_its_own else ("container", "container_src", "container-src"):
                    sketch.claim(part, join(folder, each))
    return part


def _definitions(survey: Survey) -> dict[str, list[str]]:
    """The files that may define each class."""
    found = defaultdict(list)
    for path in survey.code:
        for name in set(_CLASS.findall(survey.sources.text(path))):
            found[name].append(path)
    return dict(found)


def _defining_file(survey: Survey, worker: Worker, name: str, definitions: dict[str, list[str]]) -> str:
    entry = survey.sources.scan(worker.entry) if worker.entry else None
    renamed = (each.name for each in (entry.imports if entry else ()) if each.exported_as == name)
    name = next(renamed, name)
    # The text of a prompt or of a template may hold a class too.
    scans = ((path, survey.sources.scan(path)) for path in definitions.get(name, ()))
    paths = [path for path, scan in scans if scan and (name in scan.exports or path.endswith(".py"))]
    near = worker.entry or worker.configs[0].path
    return max(paths, key=lambda path: len(posixpath.commonprefix([path, near])), default="")
