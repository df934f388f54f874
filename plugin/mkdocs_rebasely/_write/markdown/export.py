"""The pages of an export. A forge has no navigation, so the first pages get links to the others."""

from collections.abc import Iterable, Iterator

from ..._model.notes import SitePage
from ..._pages.kinds import make_page
from ..._pages.outline import NavSection, PageEntry
from ..._pages.site import Site
from ..links import PageLinks
from .pages import PageWriter
from .source import site_page_text
from .syntax import blocks, bullets, escape, heading, link, section

_BEYOND_THE_NOTES = ("architecture", "workflows", "changes", "health")


def page_text(site: Site, entry: PageEntry) -> str:
    links = PageLinks(site, entry.address, "export")
    others = (kind for kind in _BEYOND_THE_NOTES if entry.kind == "notebook")
    keys = {(entry.base, kind): kind for kind in others if (entry.base, kind) in site.outline.addresses}
    more = (link(kind.capitalize(), links.href(key)) for key, kind in keys.items())
    return blocks(PageWriter(links).page(make_page(site, entry)), section("More", bullets(more))) + "\n"


def own_page_text(site: Site, page: SitePage, text: str) -> str:
    """One of the site's own pages, given its file's text, with our links and embeds written out."""
    links = PageLinks(site, page.uri, "export")
    return site_page_text(links, page, text, PageWriter(links).embed)


def home_text(site: Site, name: str, description: str) -> str:
    """A home page, for a site with none of its own."""
    links = PageLinks(site, "index.md", "export")
    sections = (
        section(escape(group.title), bullets(_contents(links, group.items)))
        for group in site.outline.sections
    )
    return blocks(heading(1, escape(name)), escape(description), *sections) + "\n"


def _contents(links: PageLinks, items: Iterable[PageEntry | NavSection]) -> Iterator[str]:
    for item in items:
        if isinstance(item, PageEntry):
            yield link(escape(item.label or item.title), links.to(item.address))
        elif item.is_list:
            yield link(escape(item.title), links.to(next(item.pages()).address))
        else:
            yield from _contents(links, item.items)
