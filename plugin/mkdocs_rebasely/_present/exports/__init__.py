"""The knowledge as plain files: those that a site carries for programs, and the export as Markdown."""

from collections.abc import Iterator

from ..addresses import UrlStyle
from ..outline import Outline
from ..site import Site
from .llms import full_text, index_text
from .model import SCHEMA, model_json
from .notes import twin
from .pen import Pen
from .source import title_and_text
from .text import encoded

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
    pen = Pen(site, index, style, url)
    texts = {note: title_and_text(pen, note) for note in site.knowledge.base_of}
    yield index, encoded(index_text(pen, name, description, full=full, model=model))
    yield full, encoded(full_text(pen, name, description, texts))
    yield model, encoded(model_json(pen, name, description, texts))
    yield site.outline.folder(None, SCHEMA.name), encoded(SCHEMA.read_text("utf-8"))
    for note in texts:
        address = site.outline.addresses[note]
        yield address, encoded(twin(Pen(site, address, style, url), note))
