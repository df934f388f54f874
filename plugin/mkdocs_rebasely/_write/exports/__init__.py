"""The knowledge as plain files: those that a site carries for programs, and the export as Markdown."""

import posixpath
from collections.abc import Callable
from functools import cache, partial
from urllib.parse import quote

from ..._model.notes import Note
from ..._pages.addresses import UrlStyle
from ..._pages.outline import LLMS_FULL, LLMS_INDEX, MODEL, MODEL_SCHEMA
from ..._pages.site import Site
from .llms import full_text, index_text
from .model import SCHEMA, model_json
from .notes import linked_from, note_document
from .pen import Pen
from .source import title_and_text
from .text import TOP, blocks, encoded


def machine_readable_files(
    site: Site, *, name: str, description: str, url: str, style: UrlStyle
) -> dict[str, Callable[[], bytes]]:
    """A function that writes each file for programs, by its destination.

    Without `url`, the site's own, links are relative.
    """
    url = f"{url.rstrip('/')}/" if url else ""
    index, full, model = (site.outline.folder(None, each) for each in (LLMS_INDEX, LLMS_FULL, MODEL))
    here = Pen(site, index, style, url)
    anywhere = Pen(site, index, style, url or TOP)
    notes = site.knowledge.base_of

    def document(note: Note) -> str:
        return note_document(anywhere, note, *title_and_text(anywhere, note))

    def copy(note: Note) -> bytes:
        text = blocks(document(note), linked_from(anywhere, note))
        return encoded(_placed(text, site.outline.addresses[note]) + "\n")

    return {
        index: lambda: encoded(index_text(here, name, description, full=full, model=model)),
        full: lambda: encoded(
            _placed(full_text(anywhere, name, description, {n: document(n) for n in notes}), full)
        ),
        model: lambda: encoded(
            model_json(here, name, description, {n: title_and_text(here, n)[1] for n in notes})
        ),
        site.outline.folder(None, MODEL_SCHEMA): SCHEMA.read_bytes,
        **{site.outline.addresses[note]: partial(copy, note) for note in notes},
    }


def _placed(markdown: str, address: str) -> str:
    """With its links from `TOP` made relative to the file at an address."""
    for start, way_up in _ways_up(posixpath.dirname(address)):
        markdown = markdown.replace(start, way_up)
    return markdown


@cache
def _ways_up(folder: str) -> list[tuple[str, str]]:
    """A folder and each above it, as a link from `TOP` starts and as one from the folder does."""
    names = [f"{name}/" for name in quote(folder).split("/") if name]
    return [(TOP + "".join(names[: len(names) - up]), "../" * up) for up in range(len(names) + 1)]
