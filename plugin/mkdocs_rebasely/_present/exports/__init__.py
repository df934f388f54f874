"""The knowledge as plain files: those that a site carries for programs, and the export as Markdown."""

import posixpath
from collections.abc import Iterator
from functools import cache
from urllib.parse import quote

from ..addresses import UrlStyle
from ..outline import Outline
from ..site import Site
from .llms import full_text, index_text
from .model import SCHEMA, model_json
from .notes import linked_from, note_document
from .pen import Pen
from .source import title_and_text
from .text import TOP, blocks, encoded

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
    here = Pen(site, index, style, url)
    # A note goes into files in two folders, but is written once.
    anywhere = Pen(site, index, style, url or TOP)
    texts, documents = {}, {}
    for note in site.knowledge.base_of:
        title, text = title_and_text(anywhere, note)
        texts[note] = _placed(text, index)
        documents[note] = note_document(anywhere, note, title, text)
    yield index, encoded(index_text(here, name, description, full=full, model=model))
    yield full, encoded(_placed(full_text(anywhere, name, description, documents), full))
    yield model, encoded(model_json(here, name, description, texts))
    yield site.outline.folder(None, SCHEMA.name), encoded(SCHEMA.read_text("utf-8"))
    for note, document in documents.items():
        address = site.outline.addresses[note]
        yield address, encoded(_placed(blocks(document, linked_from(anywhere, note)), address) + "\n")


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
