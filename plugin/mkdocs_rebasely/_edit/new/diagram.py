"""Plans a new view or flow, as a small one that passes the check."""

import posixpath
from collections.abc import Sequence
from itertools import pairwise

from ..._init.rendering import render
from ..._model.base import Base
from ..._model.findings import UsageError
from ..._read.formats.rebasely.flows import MAX_FLOWS, MAX_STEPS, MAX_TITLE
from ..plan import EditPlan
from ..source_file import SourceFile
from .note import NoteRequest, find_component


def plan_diagram(plan: EditPlan, base: Base, request: NoteRequest) -> str:
    """Plans the file of a view or flow, and returns its path. Raises `UsageError`."""
    kind, architecture = request.type, base.architecture
    if request.describes or request.owner:
        raise UsageError(f"A {kind} takes only a title and `--component`.")
    if architecture and architecture.is_damaged:
        raise UsageError(f"{architecture.path} can't be read. Mend what `check` reports in it.")
    others = (architecture.flows if kind == "flow" else architecture.views) if architecture else ()
    if other := next((other for other in others if other.name.casefold() == request.name.casefold()), None):
        raise UsageError(f"{other.path} already has a {kind} `{other.name}`. Choose another title.")
    components = [find_component(base, name).name for name in dict.fromkeys(request.components)]
    title = " ".join(request.title.split())
    text = _flow(base, title, components, len(others)) if kind == "flow" else _view(base, title, components)
    folder = posixpath.dirname(others[0].path) if others else f"{_architecture_folder(base)}/{kind}s"
    path = f"{folder}/{request.name}.yaml"
    plan.create(base.root / path, SourceFile(text.encode()))
    return path


def _architecture_folder(base: Base) -> str:
    if base.architecture:
        return posixpath.dirname(base.architecture.path)
    return f"{posixpath.dirname(base.notebook.folder) if base.notebook else '.rebasely'}/architecture"


def _view(base: Base, title: str, components: Sequence[str]) -> str:
    if not base.components:
        raise UsageError("A view shows components, and there are none. Add them to system.yaml first.")
    return render("new-view.yaml", title=title, components=components or list(base.components))


def _flow(base: Base, title: str, components: Sequence[str], flow_count: int) -> str:
    if flow_count >= MAX_FLOWS:
        raise UsageError(f"There are {MAX_FLOWS} flows, which is the limit. Merge or remove some first.")
    if len(title) > MAX_TITLE:
        raise UsageError(f"A flow's title has at most {MAX_TITLE} characters. Shorten it.")
    if len(components) > MAX_STEPS:
        raise UsageError(f"A flow has at most {MAX_STEPS} steps. Name fewer components.")
    actor = "user"
    while actor in base.components:
        actor = f"outside-{actor}"
    targets = components or list(base.components)[:1] or ["system"]
    # A step between components that the map doesn't connect would be reported.
    connections = base.architecture.connections if base.architecture else ()
    connected = {(connection.source, connection.target) for connection in connections}
    steps = [
        (source if (source, target) in connected else actor, target)
        for source, target in pairwise([actor, *targets])
    ]
    actors = [actor] if base.components else [actor, *targets]
    return render("new-flow.yaml", title=title, actors=actors, steps=steps)
