"""Makes the nodes of links and images, and of what a vault embeds in either form."""

import posixpath
import re
from typing import Any, Literal
from urllib.parse import unquote

from msgspec.structs import replace

from ..._model.nodes import IMAGE_SUFFIXES, Link
from ..._model.span import Span
from ..._repo.text import MARKDOWN_SUFFIXES

URL_START = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
"""How an address starts that leads out of the repository: with a scheme, or with `//`."""
_SIZE = re.compile(r"(?:^|\|)\s*(\d{1,4})(?:x\d{1,4})?$")
# What Obsidian shows or plays besides notes and images.
_MEDIA = re.compile(r"\.(?:pdf|canvas|base|flac|m4a|mp3|ogg|wav|3gp|webm|mkv|mov|mp4|ogv)", re.IGNORECASE)


def make_link(kind: Literal["link", "image"], address: str, label: str, span: Span, **more: Any) -> Link:
    url = address if URL_START.match(address) else ""
    path, _, fragment = ("" if url else address).partition("#")
    target = unquote(path.partition("?")[0]).replace("\\", "/")
    return Link(kind, target, unquote(fragment), label, span.line, url=url, span=span, **more)


def transclusion(link: Link) -> Link:
    """`![[name]]`."""
    link = replace(link, is_transclusion=True)
    return (
        _sized(replace(link, kind="image", fragment=""))
        if link.target.lower().endswith(IMAGE_SUFFIXES)
        else link
    )


def vault_image(image: Link, *, is_in_link: bool) -> Link:
    """`![text](path)` in a vault, where the path may also name a note or another attachment."""
    name, suffix = posixpath.splitext(posixpath.basename(image.target))
    # A path with no suffix may be an image's too, but that has no headings.
    is_note = suffix.lower() in MARKDOWN_SUFFIXES or bool(image.fragment and not suffix)
    if image.url or is_in_link or not (is_note or _MEDIA.fullmatch(suffix)):
        return _sized(image)
    shown = " › ".join(filter(None, (name, image.fragment))) if is_note else name + suffix
    return replace(
        image, kind="link", children=(image.label or shown,), image_form="note" if is_note else "file"
    )


def _sized(image: Link) -> Link:
    """The image with the width that its label ends in, as a vault writes it: `|300`."""
    size = _SIZE.search(image.label)
    return (
        replace(image, label=image.label[: size.start()], attributes=(("width", size[1]),)) if size else image
    )
