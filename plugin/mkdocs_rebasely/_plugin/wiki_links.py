"""`[[id]]` links on the site's ordinary pages."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from mkdocs.structure.pages import Page

from .._model.body import WIKI_LINK, Link, split_wiki_link
from .._present.body_html import BodyWriter
from .._present.pages import PageRenderer
from .._present.vantage import wiki_text

# After code spans and backslash escapes; before Markdown's own links.
_PRIORITY = 175


class WikiLinks(Extension):
    def __init__(self, renderer: PageRenderer) -> None:
        super().__init__()
        self.renderer = renderer
        self.page: Page | None = None
        """The one being rendered."""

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
        renderer, page = self._extension.renderer, self._extension.page
        written = re.sub("\x02(\\d+)\x03", lambda escaped: chr(int(escaped[1])), self.unescape(match[0]))
        target, fragment, label = split_wiki_link(WIKI_LINK.match(written) or match)
        note = renderer.site.knowledge.resolver.note(target, None)
        if not note or not page:
            return None, None, None
        writer = BodyWriter(renderer.vantage(page.file.dest_uri), renderer.look.highlight)
        html = writer.note_link(note, wiki_text(Link("wiki", target, fragment, label, 0), note), fragment)
        return self.md.htmlStash.store(str(html)), match.start(), match.end()
