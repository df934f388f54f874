"""Renders Material's sidebar once for each long list, not once for each of its pages.

The pages of a list differ there only in which of its entries they show, and the sidebar would
otherwise take a quarter of a large build. A navigation template of our own is no faster than this, and
would have to repeat each of Material's navigation features.
"""

import posixpath
import re
from collections.abc import Callable

from mkdocs.structure.nav import Link, Section
from mkdocs.structure.pages import Page

from .._pages.addresses import relative_url

# Placeholders for the parts of an entry. They are Unicode noncharacters, which no text holds.
_URL, TITLE, _CONTENTS = "rebasely:\ufdd0", "\ufdd1", "\ufdd2"
# What a hook may put into a page's `meta` for Material to show in its entry.
_DECORATIONS = {"icon", "status", "subtitle"}
_ENTRY = re.compile(f"(.*)(<li .*?){_URL}(.*?){TITLE}(.*?</li>)(.*)", re.DOTALL)


class NavFrames:
    """Keeps a frame for each list: the HTML of its sidebar, split where the entries go."""

    def __init__(self) -> None:
        self._frames: dict[tuple[int, str, str], tuple[str, ...] | None] = {}
        self._own_entry = ""

    def own_entry(self, page: Page, render: Callable[[], str], contents: str) -> str:
        """The entry of the open page. Most differ only in their title and their table of `contents`."""
        is_decorated = _DECORATIONS.intersection(page.meta) or hasattr(page, "typeset")
        # The entry links to `./` only where addresses are folders, and has no table without headings.
        if is_decorated or not page.url.endswith("/") or "<li" not in contents:
            return render()
        title = page.title
        if not self._own_entry:
            page.title = TITLE
            self._own_entry = render().replace(contents, _CONTENTS)
            page.title = title
        return self._own_entry.replace(_CONTENTS, contents).replace(TITLE, " ".join(str(title).split()))

    def sidebar(self, page: Page, section: Section, whole: Callable[[], str], own: Callable[[], str]) -> str:
        """The sidebar of a page in `section`. `whole` has the theme render it all, `own` the page's entry."""
        lead, *shown = section.children
        # Links are relative, so a page in another folder needs a frame of its own. So does one that hides it.
        key = (id(section), posixpath.dirname(page.url.rstrip("/")), repr(page.meta.get("hide")))
        if key not in self._frames:
            section.children = [lead, Link(TITLE, _URL)]
            match = _ENTRY.fullmatch(whole())
            self._frames[key] = match.groups() if match else None
            section.children = [lead, *shown]
        if not (frame := self._frames[key]):
            return whole()
        before, opening, middle, closing, after = frame
        entries = (
            own()
            if item is page
            else f"{opening}{relative_url(item.url, page.url)}{middle}{item.title}{closing}"
            for item in shown
            if isinstance(item, Page)
        )
        return f"{before}{' '.join(entries)}{after}"
