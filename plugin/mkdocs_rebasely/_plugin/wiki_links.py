"""`[[id]]` links, embeds, and links to symbols, flows and views, on the site's ordinary pages."""

import os
import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor

from .._model.knowledge import Knowledge
from .._model.notes import SitePage
from .._model.resolver import FileTarget
from .._publish.links import STAND_IN
from .._read.markdown.syntax import WIKI_LINK, split_wiki_link
from .._write.html.templates import PageRenderer

# After code spans and backslash escapes; before Markdown's own links.
_WIKI_LINK_PRIORITY = 175
# After Markdown has made its links; before MkDocs checks them.
_FILE_LINK_PRIORITY = 10
# MkDocs takes every `a` for a link to a source file, so ours have another tag until it is done.
_RESOLVED_LINK, _RESOLVED_LINK_PRIORITY = "rebasely-link", -10


_Wanted = Literal["wiki link", "embed", "href", "plain text", "path"]


class _Request(NamedTuple):
    """One thing that a page asked us to write."""

    wanted: _Wanted
    page: str
    """The page's path in `docs_dir`."""
    address: str
    """Where it is shown."""
    target: str
    fragment: str
    label: str


class WikiLinks(Extension):
    """A Markdown extension that remembers all that it wrote, to tell which pages a save outdates."""

    def __init__(self, renderer: Callable[[], PageRenderer]) -> None:
        super().__init__()
        self._renderer = renderer
        self._written: dict[_Request, str] = {}

    def extendMarkdown(self, md: Markdown) -> None:
        md.inlinePatterns.register(_WikiLinkProcessor(self, md), "rebasely_wiki_link", _WIKI_LINK_PRIORITY)
        md.treeprocessors.register(_FileLinkProcessor(self, md), "rebasely_file_link", _FILE_LINK_PRIORITY)
        md.treeprocessors.register(_ResolvedLinkProcessor(md), _RESOLVED_LINK, _RESOLVED_LINK_PRIORITY)

    def write(self, md: Markdown, wanted: _Wanted, *link: str) -> str:
        """What is wanted for a link's target, fragment and label, or nothing if that is not ours to write."""
        if "relpath" not in md.treeprocessors:
            return ""
        # MkDocs' own links start from this file. For a post's excerpt, its URL is that of the blog's page.
        file = cast(Any, md.treeprocessors["relpath"]).file
        url = unquote(file.url).removeprefix("./")
        request = _Request(wanted, file.src_uri, url if url.endswith(".html") else f"{url}index.html", *link)
        self._written[request] = self._answer(request)
        return self._written[request]

    def take_outdated_pages(self) -> set[str]:
        """The pages with something that would now be written differently."""
        before, self._written = self._written, {request: self._answer(request) for request in self._written}
        return {request.page for request in before if before[request] != self._written[request]}

    def _answer(self, request: _Request) -> str:
        renderer = self._renderer()
        knowledge = renderer.site.knowledge
        if request.wanted == "wiki link":
            note = knowledge.resolver.note(request.target, None)
            if note:
                return renderer.wiki_link(request.address, note, request.fragment, request.label)
            return _private_text(request, knowledge)
        if not (page := renderer.site.own_pages.get(request.page)):
            return ""
        if request.wanted == "plain text":
            return _plain_text(request, page, knowledge)
        links = page.body.embeds if request.wanted == "embed" else knowledge.targets(page)
        same = [link for link in links if (link.target, link.fragment) == (request.target, request.fragment)]
        if request.wanted == "embed" and any(link in knowledge.private_links for link in same):
            return escape(request.label or STAND_IN)
        link = next((link for link in same if link.label == request.label), same[0] if same else None)
        if request.wanted == "path":
            target = knowledge.targets(page).get(link) if link else None
            return target.path if isinstance(target, FileTarget) else ""
        write = renderer.embed if request.wanted == "embed" else renderer.href
        return write(request.address, page, link) if link else ""


def _plain_text(request: _Request, page: SitePage, knowledge: Knowledge) -> str:
    """What stands for a Markdown link to a private note, or nothing if it is none."""
    if not knowledge.private_files:
        return ""
    same = [link for link in page.body.links if link.target == request.target and link.kind == "link"]
    if any(knowledge.private_links.get(link) == STAND_IN and link.label == request.label for link in same):
        return STAND_IN
    # Another extension may have brought the link into the page.
    file = Path(os.path.normpath(page.file.parent / request.target))
    is_private = file.as_posix() in knowledge.private_files or not knowledge.private_links.keys().isdisjoint(
        same
    )
    return (request.label or STAND_IN) if is_private else ""


def _private_text(request: _Request, knowledge: Knowledge) -> str:
    """What stands for a `[[link]]` to a private note, or nothing if it is none."""
    for link, text in knowledge.private_links.items():
        if (link.kind, link.target, link.label) == ("wiki", request.target, request.label):
            return escape(text)
    return ""


class _WikiLinkProcessor(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def __init__(self, extension: WikiLinks, md: Markdown) -> None:
        super().__init__(WIKI_LINK.pattern, md)
        self._extension = extension

    def handleMatch(  # type: ignore[override]
        self, match: re.Match[str], data: str
    ) -> tuple[Element | str | None, int | None, int | None]:
        link = split_wiki_link(WIKI_LINK.match(_unescaped(self.unescape(match[0]))) or match)
        is_embed = data.strip() == f"!{match[0]}"
        html = self._extension.write(self.md, "embed", *link) if is_embed else ""
        html = html or self._extension.write(self.md, "wiki link", *link)
        start, end = (0, len(data)) if is_embed else match.span()
        return (self.md.htmlStash.store(html), start, end) if html else (None, None, None)


class _FileLinkProcessor(Treeprocessor):
    def __init__(self, extension: WikiLinks, md: Markdown) -> None:
        super().__init__(md)
        self._extension = extension

    def run(self, root: Element) -> None:
        for parent, anchor in [
            (element, child) for element in root.iter() for child in element.findall("a[@href]")
        ]:
            path, _, fragment = _unescaped(anchor.attrib["href"]).partition("#")
            link = unquote(path), unquote(fragment), "".join(anchor.itertext())
            is_alone = anchor is parent[0] and not f"{parent.text or ''}{anchor.tail or ''}".strip()
            is_embed = anchor.get("title") == "embed"
            if is_embed and is_alone and (html := self._extension.write(self.md, "embed", *link)):
                parent.remove(anchor)
                parent.text = self.md.htmlStash.store(html)
            elif path and "://" not in path and (text := self._extension.write(self.md, "plain text", *link)):
                anchor.tag, anchor.attrib = "span", {}
                if text == STAND_IN:
                    anchor.text, anchor[:] = text, []
            elif is_embed or path.startswith("../"):
                self._resolve(anchor, link)

    def _resolve(self, anchor: Element, link: tuple[str, str, str]) -> None:
        if href := self._extension.write(self.md, "href", *link):
            anchor.tag, anchor.attrib["href"] = _RESOLVED_LINK, href
        elif path := self._extension.write(self.md, "path", *link):
            # The file exists, but no forge shows it. MkDocs would take the link for a broken one.
            anchor.tag, anchor.attrib = "span", {}
            if path not in link[2]:
                code = self.md.htmlStash.store(f" (<code>{escape(path)}</code>)")
                anchor.tail = code + (anchor.tail or "")


class _ResolvedLinkProcessor(Treeprocessor):
    def run(self, root: Element) -> None:
        for anchor in root.iter(_RESOLVED_LINK):
            anchor.tag = "a"


def _unescaped(text: str) -> str:
    """Markdown hides each character after a backslash as its number."""
    return re.sub("\x02(\\d+)\x03", lambda escaped: chr(int(escaped[1])), text)
