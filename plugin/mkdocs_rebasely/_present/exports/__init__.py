"""The knowledge as plain files: those that a site carries for programs, and the export as Markdown."""

import posixpath
from collections.abc import Iterator
from functools import cache

from ..addresses import UrlStyle
from ..outline import Outline
from ..site import Site
from .llms import full_text, index_text
from .model import SCHEMA, model_json
from .notes import linked_from, note_document
from .pen import Pen
from .source import title_and_text
from .text import blocks, encoded

_INDEX, _FULL, _MODEL = "llms.txt", "llms-full.txt", "rebasely.json"


def program_addresses(outline: Outline) -> Iterator[str]:
    """The destination of each of `program_files`."""
    yield from (outline.folder(None, name) for name in (_INDEX, _FULL, _MODEL, SCHEMA.name))
    yield from (outline.addresses[note] for note in outline.knowledge.base_of)


def program_files(
    site: Site, *, name: str, description: str, url: str, style: UrlStyle
) -> Iterator[tuple[str, bytes]]:
    """Each destination with its content. Without `url`, the site's own, links are relative."""
    url = f"{url.rstrip('/')}/" if url else ""
    index, full, model = (site.outline.folder(None, each) for each in (_INDEX, _FULL, _MODEL))
    # These three share a folder, and so their links.
    top = Pen(site, index, style, url)
    texts = {note: title_and_text(top, note) for note in site.knowledge.base_of}
    documents = {note: note_document(top, note, *texts[note]) for note in texts}
    yield index, encoded(index_text(top, name, description, full=full, model=model))
    yield full, encoded(full_text(top, name, description, documents))
    yield model, encoded(model_json(top, name, description, texts))
    yield site.outline.folder(None, SCHEMA.name), encoded(SCHEMA.read_text("utf-8"))
    pen_in = cache(lambda folder: Pen(site, f"{folder}/index.md", style))
    for note, document in documents.items():
        address, pen = site.outline.addresses[note], top
        if not url:
            pen = pen_in(posixpath.dirname(address))
            document = note_document(pen, note, *title_and_text(pen, note))
        yield address, encoded(blocks(document, linked_from(pen, note)) + "\n")
