"""The files that a site carries for programs: llms.txt, the notes' Markdown copies and rebasely.json."""

import posixpath
from collections.abc import Callable
from functools import cache, partial

from ..._model.notes import Note
from ..._pages.addresses import UrlStyle
from ..._pages.outline import LLMS_FULL, LLMS_INDEX, MODEL, MODEL_SCHEMA
from ..._pages.site import Site
from ..links import PageLinks
from ..markdown.pages import PageWriter
from ..markdown.syntax import encoded
from .llms import full_text, index_text, note_page_for_programs
from .model import SCHEMA, model_json


def machine_readable_files(
    site: Site, *, name: str, description: str, url: str, style: UrlStyle
) -> dict[str, Callable[[], bytes]]:
    """A function that writes each file, by its destination. Links are relative without the site's `url`."""
    if not site.knowledge.bases:
        return {}
    index, full, model = (site.outline.folder(None, file) for file in (LLMS_INDEX, LLMS_FULL, MODEL))

    @cache
    def links_in(folder: str) -> PageLinks:
        return PageLinks(
            site, posixpath.join(folder, "index.md"), "copy", style, url and f"{url.rstrip('/')}/"
        )

    def links(address: str) -> PageLinks:
        return links_in(posixpath.dirname(address))

    def copy(note: Note) -> bytes:
        writer = PageWriter(links(site.outline.addresses[note]))
        return encoded(f"{writer.page(note_page_for_programs(site, note))}\n")

    return {
        index: lambda: encoded(index_text(links(index), name, description, full=full, model=model)),
        full: lambda: encoded(full_text(links(full), name, description)),
        model: lambda: encoded(model_json(links(model), name, description)),
        site.outline.folder(None, MODEL_SCHEMA): SCHEMA.read_bytes,
        **{site.outline.addresses[note]: partial(copy, note) for note in site.knowledge.base_of},
    }
