"""`[[id]]` links on the site's ordinary pages."""

import re
from typing import Any, cast
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor

from .._read.markdown.syntax import WIKI_LINK, split_wiki_link
from .build import Build

# After code spans and backslash escapes; before Markdown's own links.
_PRIORITY = 175


class WikiLinks(Extension):
    def __init__(self, build: Build) -> None:
        super().__init__()
        self.build = build

    def extendMarkdown(self, md: Markdown) -> None:
        md.inlinePatterns.register(_Processor(self, md), "rebasely_wiki_link", _PRIORITY)


class _Processor(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def __init__(self, extension: WikiLinks, md: Markdown) -> None:
        super().__init__(WIKI_LINK.pattern, md)
        self._extension = extension

    def handleMatch(  # type: ignore[override]
        self, match: re.Match[str], data: str
    ) -> tuple[Element | str | None, int | None, int | None]:
        renderer = self._extension.build.renderer
        written = re.sub("\x02(\\d+)\x03", lambda escaped: chr(int(escaped[1])), self.unescape(match[0]))
        target, fragment, label = split_wiki_link(WIKI_LINK.match(written) or match)
        note = renderer.site.knowledge.resolver.note(target, None)
        if not note or "relpath" not in self.md.treeprocessors:
            return None, None, None
        # MkDocs' own links start from this file. For a post's excerpt, its URL is that of the blog's page.
        url = unquote(cast(Any, self.md.treeprocessors["relpath"]).file.url).removeprefix("./")
        address = url if url.endswith(".html") else f"{url}index.html"
        html = renderer.wiki_link(address, note, fragment, label)
        return self.md.htmlStash.store(str(html)), match.start(), match.end()
