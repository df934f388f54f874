"""Renders Material's sidebar once for each long list, not once for each of its pages.

The pages of a list differ there only in which of its entries they show, and the sidebar would
otherwise take a third of a large build.
"""

import posixpath
import re
from collections.abc import Callable

from mkdocs.structure.nav import Link, Section
from mkdocs.structure.pages import Page

from .._pages.addresses import relative_url

# No text holds a noncharacter.
_URL, _TITLE = "rebasely:\ufdd0", "\ufdd1"
_ENTRY = re.compile(f"(.*)(<li .*?){_URL}(.*?){_TITLE}(.*?</li>)(.*)", re.DOTALL)


class NavFrames:
    def __init__(self) -> None:
        self._frames: dict[tuple[int, str], tuple[str, ...] | None] = {}

    def sidebar(self, page: Page, section: Section, whole: Callable[[], str], own: Callable[[], str]) -> str:
        """`section` is the page's list. The theme renders its `whole` sidebar, or the page's `own` entry."""
        lead, *shown = section.children
        # Links are relative, so pages in another folder need a frame of their own.
        key = (id(section), posixpath.dirname(page.url.rstrip("/")))
        if key not in self._frames:
            section.children = [lead, Link(_TITLE, _URL)]
            match = _ENTRY.fullmatch(whole())
            self._frames[key] = match.groups() if match else None
            section.children = [lead, *shown]
        if not (frame := self._frames[key]):
            return whole()
        before, opening, middle, closing, after = frame
        entries = (
            own()
            if each is page
            else f"{opening}{relative_url(each.url, page.url)}{middle}{each.title}{closing}"
            for each in shown
            if isinstance(each, Page)
        )
        return f"{before}{' '.join(entries)}{after}"
