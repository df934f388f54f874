"""Under `serve`, keeps our part of each note's page for as long as what it is made from is the same."""

from mkdocs.config.defaults import MkDocsConfig

from .._model.notes import Note
from .._write.html.templates import RenderedPage
from .._write.page_inputs import PageInputs
from .build import Build
from .host import settings_of


class RenderedNotes:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, dict[str, RenderedPage]]] = {}

    def reuse(self, build: Build, config: MkDocsConfig) -> None:
        previous, self._kept = self._kept, {}
        # The user's own templates may show anything, and may be what was edited.
        if config.theme.custom_dir:
            return
        site = PageInputs(build.site)
        shared = settings_of(config), site.shared()
        for ours, page in build.navigation.pages.items():
            if ours.kind == "note" and isinstance(ours.subject, Note) and ours.base:
                inputs = shared, site.of_note(ours, ours.subject, ours.base)
                made_from, parts = previous.get(ours.address, (None, {}))
                page.parts, page.keeps_parts = parts if made_from == inputs else {}, True
                self._kept[ours.address] = inputs, page.parts
