"""`[[id]]` links on the site's ordinary pages."""

import re
from collections.abc import Callable
from typing import Any, cast
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor

from .._read.markdown.syntax import WIKI_LINK, split_wiki_link
from .._write.html.templates import PageRenderer

# After code spans and backslash escapes; before Markdown's own links.
_PRIORITY = 175
_Link = tuple[str, str, str, str]
"""The address of the page that shows a link, and the link's target, fragment and label."""


class WikiLinks(Extension):
    """A Markdown extension that remembers each link that it wrote, to tell which pages a save outdates."""

    def __init__(self, renderer: Callable[[], PageRenderer]) -> None:
        super().__init__()
        self._renderer = renderer
        self._written: dict[tuple[str, _Link], str] = {}

    def extendMarkdown(self, md: Markdown) -> None:
        md.inlinePatterns.register(_Processor(self, md), "rebasely_wiki_link", _PRIORITY)

    def write(self, page: str, link: _Link) -> str:
        """The link as HTML, or nothing if it names no note. `page` is the page's path in `docs_dir`."""
        self._written[page, link] = self._html(*link)
        return self._written[page, link]

    def take_outdated_pages(self) -> set[str]:
        """The pages with a link that would now be written differently."""
        return {page for (page, link), html in list(self._written.items()) if self.write(page, link) != html}

    def _html(self, address: str, target: str, fragment: str, label: str) -> str:
        renderer = self._renderer()
        note = renderer.site.knowledge.resolver.note(target, None)
        return renderer.wiki_link(address, note, fragment, label) if note else ""


class _Processor(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def __init__(self, extension: WikiLinks, md: Markdown) -> None:
        super().__init__(WIKI_LINK.pattern, md)
        self._extension = extension

    def handleMatch(  # type: ignore[override]
        self, match: re.Match[str], data: str
    ) -> tuple[Element | str | None, int | None, int | None]:
        if "relpath" not in self.md.treeprocessors:
            return None, None, None
        written = re.sub("\x02(\\d+)\x03", lambda escaped: chr(int(escaped[1])), self.unescape(match[0]))
        # MkDocs' own links start from this file. For a post's excerpt, its URL is that of the blog's page.
        file = cast(Any, self.md.treeprocessors["relpath"]).file
        url = unquote(file.url).removeprefix("./")
        address = url if url.endswith(".html") else f"{url}index.html"
        html = self._extension.write(
            file.src_uri, (address, *split_wiki_link(WIKI_LINK.match(written) or match))
        )
        return (self.md.htmlStash.store(html), match.start(), match.end()) if html else (None, None, None)
