"""The one table of where things go in the site.

An address is the path that a page would have as a Markdown file, such as `kb/concepts/storage.md`.
"""

import posixpath
from collections.abc import Hashable
from enum import Enum
from functools import lru_cache
from urllib.parse import quote

from .._model.slugs import digest, slug


class UrlStyle(Enum):
    DIRECTORY = "kb/storage/"
    HTML = "kb/storage.html"
    MARKDOWN = "kb/storage.md"

    # An enum's own hash runs in Python, and each link looks up two addresses by it.
    __hash__ = object.__hash__

    def file(self, address: str) -> str:
        """The file that holds what is at an address."""
        if self is UrlStyle.MARKDOWN or not address.endswith(".md"):
            return address
        stem = address.removesuffix(".md")
        is_folder = self is UrlStyle.DIRECTORY and posixpath.basename(stem) != "index"
        return f"{stem}/index.html" if is_folder else f"{stem}.html"

    def url(self, address: str) -> str:
        """The URL of an address, from the top of the site."""
        return _url(self, address)


@lru_cache(maxsize=1 << 16)
def _url(style: UrlStyle, address: str) -> str:
    file = style.file(address)
    return quote(file.removesuffix("index.html") if style is UrlStyle.DIRECTORY else file)


def relative_url(url: str, start: str) -> str:
    folder, steps = start[: start.rfind("/") + 1], 0
    while not url.startswith(folder):
        folder, steps = folder[: folder.rfind("/", 0, -1) + 1], steps + 1
    return "../" * steps + url[len(folder) :] or "./"


class Addresses:
    """Gives no two things one address, even where the file system ignores letter case."""

    def __init__(self) -> None:
        self._addresses: dict[Hashable, str] = {}
        self._taken: set[str] = set()

    def allot(self, key: Hashable, folder: str, *names: str, is_list: bool = False) -> str:
        """Gives a key a new address. `names` may be users' text, and a list is its folder's index."""
        stem = "/".join(filter(None, (folder, *map(slug, names))))
        while stem.casefold() in self._taken:
            stem = f"{stem}-{digest(stem)}"
        self._taken.add(stem.casefold())
        self._addresses[key] = f"{stem}/index.md" if is_list else f"{stem}.md"
        return self._addresses[key]

    def share(self, key: Hashable, address: str) -> None:
        self._addresses[key] = address

    def __getitem__(self, key: Hashable) -> str:
        return self._addresses[key]

    def __contains__(self, key: Hashable) -> bool:
        return key in self._addresses
