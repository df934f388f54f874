"""Lists the files that a base is made from."""

from collections.abc import Iterator

from .._model.base import Base
from .._model.knowledge import Source
from .._model.resolver import FileTarget
from .._pages.site import Site


def knowledge_files(base: Base) -> Iterator[str]:
    """The notes, the map and the workflows of a base."""
    yield from (note.path for note in base.notes_with_index)
    yield from (workflow.path for workflow in base.workflows)
    if architecture := base.architecture:
        yield architecture.path
        yield from (view.path for view in architecture.views)
        yield from (flow.path for flow in architecture.flows)


def referenced_files(base: Base, site: Site) -> Iterator[str]:
    """The files that a base owns, describes, links to or shows."""
    for patterns in {tuple(note.describes) for note in base.notes}:
        yield from base.files.select(patterns)
    for component in base.components.values():
        yield from base.files.select(component.owns)
    sources: list[Source] = [*base.notes_with_index, *site.knowledge.site_pages]
    for source in sources:
        for target in site.knowledge.targets(source).values():
            if isinstance(target, FileTarget) and target.base is base and not target.is_folder:
                yield target.path
